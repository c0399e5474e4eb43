// libwebp wants the whole picture, so rows are gathered and encoded after the last.
#include "codec/formats.h"

#include <stdlib.h>
#include <webp/encode.h>
#include <webp/mux.h>

// libwebp's default method, 4, takes nearly twice as long, for a file of much the same size.
enum { LOSSY_METHOD = 2, LOSSLESS_LEVEL = 4, LOSSLESS_LEVEL_SMALL = 7, LOSSY_METHOD_SMALL = 6 };

typedef struct {
    Writer base;
    Sink *sink;
    const ImageInfo *info;
    WebPConfig config;
    uint8_t *pixels;
} WebpWriter;

static bool encode(const WebpWriter *writer, WebPMemoryWriter *encoded, Error *error) {
    const ImageInfo *info = writer->info;
    WebPPicture picture;
    if (!WebPPictureInit(&picture))
        return FAIL(error, ERROR_IMAGE, "cannot encode WebP: the library is of another version");
    picture.width = info->width;
    picture.height = info->height;
    picture.use_argb = writer->config.lossless;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = encoded;
    int stride = (int)row_bytes(info->format, info->width);
    bool ok = (info->format.alpha ? WebPPictureImportRGBA
                                  : WebPPictureImportRGB)(&picture, writer->pixels, stride) &&
              WebPEncode(&writer->config, &picture);
    WebPEncodingError code = picture.error_code;
    WebPPictureFree(&picture);
    if (code == VP8_ENC_ERROR_PARTITION0_OVERFLOW || code == VP8_ENC_ERROR_PARTITION_OVERFLOW)
        return FAIL(error, ERROR_IMAGE, "too much detail for a lossy WebP; lower --quality");
    return ok || FAIL_MEMORY(error);
}

static bool add_chunk(WebPMux *mux, const char *type, const Blob *data) {
    return data->size == 0 ||
           WebPMuxSetChunk(mux, type, &(WebPData){data->data, data->size}, false) == WEBP_MUX_OK;
}

static bool write_file(const WebpWriter *writer, Error *error) {
    const ImageInfo *info = writer->info;
    WebPMemoryWriter encoded;
    WebPMemoryWriterInit(&encoded);
    WebPMux *mux = NULL;
    WebPData file = {0};
    bool ok = encode(writer, &encoded, error);
    if (ok) {
        mux = WebPMuxCreate(&(WebPData){encoded.mem, encoded.size}, false);
        ok = (mux && add_chunk(mux, "ICCP", &info->color.icc) &&
              add_chunk(mux, "EXIF", &info->metadata.exif) &&
              add_chunk(mux, "XMP ", &info->metadata.xmp) &&
              WebPMuxAssemble(mux, &file) == WEBP_MUX_OK) ||
             FAIL_MEMORY(error);
    }
    ok = ok && sink_write(writer->sink, file.bytes, file.size, error);
    WebPDataClear(&file);
    WebPMuxDelete(mux);
    WebPMemoryWriterClear(&encoded);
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

static bool configure(WebPConfig *config, const ImageInfo *info, const EncodeOptions *options) {
    bool is_small = options->compression == COMPRESSION_SMALL;
    if (!WebPConfigInit(config))
        return false;
    config->quality = (float)encode_quality(options);
    config->method = is_small ? LOSSY_METHOD_SMALL : LOSSY_METHOD;
    config->thread_level = 1;
    config->exact = options->lossless || (info->is_lossless_webp && !options->quality);
    return !config->exact ||
           WebPConfigLosslessPreset(config, is_small ? LOSSLESS_LEVEL_SMALL : LOSSLESS_LEVEL);
}

Writer *webp_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error) {
    WebpWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    *writer =
        (WebpWriter){.base = {.write = write_rows, .destroy = destroy}, .sink = sink, .info = info};
    if (configure(&writer->config, info, options)) {
        writer->base.held_bytes = image_bytes(info) * (writer->config.lossless ? 10 : 2);
        return &writer->base;
    }
    error_set(error, ERROR_IMAGE, "cannot encode WebP: the library is of another version");
    free(writer);
    return NULL;
}
