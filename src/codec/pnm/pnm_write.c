// Writes PBM, PGM, PPM and PAM.
#include "codec/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { KIND_PBM = 1, KIND_PGM, KIND_PPM, KIND_PAM } Kind;

// A plain sample has up to five digits and a space. Lines must end within 70 characters.
enum { PLAIN_SAMPLE_BYTES = 6, PLAIN_SAMPLES_A_LINE = 9 };

typedef struct {
    Writer base;
    Sink *sink;
    const ImageInfo *info;
    Kind kind;
    bool is_plain;
    uint32_t maxval;
    char header[128];
    uint8_t *encoded; // a row, unless rows are written as they are
} PnmWriter;

// Returns a sample as the file stores it: scaled to the maximum value, and in a PBM with 1 for
// black.
static uint32_t stored_sample(const PnmWriter *writer, const uint8_t *row, size_t index) {
    uint32_t sample = sample_load(row, writer->info->format.depth, index);
    return ((sample * writer->maxval + 32767) / 65535) ^ (writer->kind == KIND_PBM);
}

// Encodes one row, and returns its size in bytes.
static size_t encode_row(const PnmWriter *writer, const uint8_t *row) {
    size_t count = (size_t)writer->info->width * pixel_channels(writer->info->format);
    uint8_t *end = writer->encoded;
    if (writer->maxval == 65535 && !writer->is_plain) {
        swap_sample_bytes(row, end, 2 * count);
        return 2 * count;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t sample = stored_sample(writer, row, i);
        if (writer->is_plain) {
            bool ends_line = (i + 1) % PLAIN_SAMPLES_A_LINE == 0 || i + 1 == count;
            end += snprintf((char *)end, PLAIN_SAMPLE_BYTES + 1, "%u%c", (uint16_t)sample,
                            ends_line ? '\n' : ' ');
        } else if (writer->kind == KIND_PBM) {
            if (i % 8 == 0)
                *end++ = 0;
            end[-1] |= sample << (7 - i % 8);
        } else {
            if (writer->maxval > 255)
                *end++ = (uint8_t)(sample >> 8);
            *end++ = (uint8_t)sample;
        }
    }
    return end - writer->encoded;
}

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    PnmWriter *writer = (PnmWriter *)base;
    if (rows.first == 0 && !sink_write(writer->sink, writer->header, strlen(writer->header), error))
        return false;
    for (int y = rows.first, count = 0; y < rows.end; y += count) {
        const uint8_t *row = row_at(input, y);
        count = writer->encoded ? 1 : rows_together(input, (Span){y, rows.end});
        if (writer->encoded
                ? !sink_write(writer->sink, writer->encoded, encode_row(writer, row), error)
                : !sink_write(writer->sink, row, input->row_bytes * count, error))
            return false;
    }
    return true;
}

static void destroy(Writer *base) {
    free(((PnmWriter *)base)->encoded);
    free(base);
}

static void write_header(PnmWriter *writer) {
    const ImageInfo *info = writer->info;
    int magic = (int)writer->kind + (writer->is_plain ? 0 : 3);
    const char *gray = writer->maxval == 1 ? "BLACKANDWHITE" : "GRAYSCALE";
    if (writer->kind == KIND_PAM)
        snprintf(writer->header, sizeof writer->header,
                 "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %u\nTUPLTYPE %s%s\nENDHDR\n",
                 info->width, info->height, pixel_channels(info->format), writer->maxval,
                 info->format.colors == 1 ? gray : "RGB", info->format.alpha ? "_ALPHA" : "");
    else if (writer->kind == KIND_PBM)
        snprintf(writer->header, sizeof writer->header, "P%d\n%d %d\n", magic, info->width,
                 info->height);
    else
        snprintf(writer->header, sizeof writer->header, "P%d\n%d %d\n%u\n", magic, info->width,
                 info->height, writer->maxval);
}

static Writer *open_writer(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                           Kind kind, Error *error) {
    PnmWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    Coding own = options->keeps_coding ? info->coding : (Coding){0};
    *writer = (PnmWriter){
        .base = {.write = write_rows, .destroy = destroy},
        .sink = sink,
        .info = info,
        .kind = kind,
        .is_plain = own.is_plain && kind != KIND_PAM,
        .maxval = kind == KIND_PBM ? 1
                  : own.maxval     ? own.maxval
                                   : (1 << info->format.depth) - 1,
    };
    write_header(writer);
    if (writer->maxval == 255 && !writer->is_plain)
        return &writer->base;
    writer->encoded = allocate_raw((size_t)info->width * pixel_channels(info->format) + 1,
                                   writer->is_plain ? PLAIN_SAMPLE_BYTES : 2, error);
    if (writer->encoded)
        return &writer->base;
    free(writer);
    return NULL;
}

Writer *pnm_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    return open_writer(sink, info, options, info->format.colors == 1 ? KIND_PGM : KIND_PPM, error);
}

Writer *pbm_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    return open_writer(sink, info, options, KIND_PBM, error);
}

Writer *pam_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                        Error *error) {
    return open_writer(sink, info, options, KIND_PAM, error);
}
