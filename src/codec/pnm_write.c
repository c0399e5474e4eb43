// Raw PGM and PPM, and PAM.
#include "codec/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Writer base;
    Sink *sink;
    char header[128];
    uint8_t *swapped; // a row, for 16-bit images
} PnmWriter;

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    PnmWriter *writer = (PnmWriter *)base;
    if (rows.first == 0 && !sink_write(writer->sink, writer->header, strlen(writer->header), error))
        return false;
    for (int y = rows.first, count = 0; y < rows.end; y += count) {
        const uint8_t *data = row_at(input, y);
        count = writer->swapped ? 1 : rows_together(input, (Span){y, rows.end});
        if (writer->swapped) {
            swap_sample_bytes(data, writer->swapped, input->row_bytes);
            data = writer->swapped;
        }
        if (!sink_write(writer->sink, data, input->row_bytes * count, error))
            return false;
    }
    return true;
}

static void destroy(Writer *base) {
    free(((PnmWriter *)base)->swapped);
    free(base);
}

static Writer *open_writer(Sink *sink, const ImageInfo *info, bool is_pam, Error *error) {
    PnmWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    *writer = (PnmWriter){.base = {.write = write_rows, .destroy = destroy}, .sink = sink};
    PixelFormat format = info->format;
    int maxval = (1 << format.depth) - 1;
    if (is_pam)
        snprintf(writer->header, sizeof writer->header,
                 "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %d\nTUPLTYPE %s%s\nENDHDR\n",
                 info->width, info->height, pixel_channels(format), maxval,
                 format.colors == 1 ? "GRAYSCALE" : "RGB", format.alpha ? "_ALPHA" : "");
    else
        snprintf(writer->header, sizeof writer->header, "P%d\n%d %d\n%d\n",
                 format.colors == 1 ? 5 : 6, info->width, info->height, maxval);
    if (format.depth == 8)
        return &writer->base;
    writer->swapped = allocate_raw(info->width, pixel_bytes(format), error);
    if (writer->swapped)
        return &writer->base;
    free(writer);
    return NULL;
}

Writer *pnm_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    (void)options;
    return open_writer(sink, info, false, error);
}

Writer *pam_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    (void)options;
    return open_writer(sink, info, true, error);
}
