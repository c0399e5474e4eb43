// libwebp wants the whole picture, so rows are gathered and encoded after the last.
#include "codec/formats.h"
#include "codec/webp/webp_chunks.h"
#include "codec/webp/webp_encode.h"

#include <stdlib.h>
#include <webp/mux.h>

typedef struct {
    Writer base;
    Sink *sink;
    const ImageInfo *info;
    EncodeOptions options;
    uint8_t *pixels;
} WebpWriter;

static bool add_chunk(WebPMux *mux, const char *type, const Blob *data) {
    return data->size == 0 ||
           WebPMuxSetChunk(mux, type, &(WebPData){data->data, data->size}, false) == WEBP_MUX_OK;
}

// `file` has no profile or metadata. The muxer would keep one chunk of each type, so extras go
// after its output.
bool webp_remux(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink, Error *error) {
    WebPData output = {0};
    WebPMux *mux = WebPMuxCreate(&(WebPData){file.data, file.size}, false);
    bool ok = (mux && add_chunk(mux, "ICCP", &info->color.icc) &&
               add_chunk(mux, "EXIF", &info->metadata.exif) &&
               add_chunk(mux, "XMP ", &info->metadata.xmp) &&
               WebPMuxAssemble(mux, &output) == WEBP_MUX_OK) ||
              FAIL_MEMORY(error);
    const Blob *chunks = &extras->segments;
    if (ok)
        webp_extend((uint8_t *)output.bytes, chunks->size);
    ok = ok && sink_write(sink, output.bytes, output.size, error) &&
         (chunks->size == 0 || sink_write(sink, chunks->data, chunks->size, error));
    WebPDataClear(&output);
    WebPMuxDelete(mux);
    return ok;
}

static bool write_file(const WebpWriter *writer, Error *error) {
    Blob encoded = {0};
    bool ok = webp_encode(writer->info, &writer->options, writer->pixels, &encoded, error) &&
              webp_remux(blob_bytes(&encoded), writer->info, &(Extras){0}, writer->sink, error);
    blob_free(&encoded);
    return ok;
}

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    WebpWriter *writer = (WebpWriter *)base;
    if (!writer->pixels)
        writer->pixels = allocate_raw(writer->info->height, input->row_bytes, error);
    if (!writer->pixels)
        return false;
    rows_copy(input, rows, writer->pixels + rows.first * input->row_bytes);
    return rows.end < writer->info->height || write_file(writer, error);
}

static void destroy(Writer *base) {
    free(((WebpWriter *)base)->pixels);
    free(base);
}

Writer *webp_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error) {
    WebpWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    int copies = webp_is_lossless(info, options) ? WEBP_LOSSLESS_COPIES : WEBP_LOSSY_COPIES;
    *writer = (WebpWriter){
        .base = {.held_bytes = image_bytes(info) * copies, .write = write_rows, .destroy = destroy},
        .sink = sink,
        .info = info,
        .options = *options,
    };
    return &writer->base;
}
