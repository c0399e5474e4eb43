#include "codec/webp/webp_encode.h"

#include "codec/formats.h"

#include <webp/encode.h>

// libwebp's default method, 4, takes nearly twice as long, for a file of much the same size.
enum { LOSSY_METHOD = 2, LOSSLESS_LEVEL = 4, LOSSLESS_LEVEL_SMALL = 7, LOSSY_METHOD_SMALL = 6 };

bool webp_is_lossless(const ImageInfo *info, const EncodeOptions *options) {
    return options->lossless || (info->is_lossless_webp && !options->quality);
}

static bool configure(WebPConfig *config, const ImageInfo *info, const EncodeOptions *options) {
    bool is_small = options->compression == COMPRESSION_SMALL;
    if (!WebPConfigInit(config))
        return false;
    config->quality = (float)encode_quality(info, options);
    config->method = is_small ? LOSSY_METHOD_SMALL : LOSSY_METHOD;
    config->thread_level = 1;
    config->exact = webp_is_lossless(info, options);
    return !config->exact ||
           WebPConfigLosslessPreset(config, is_small ? LOSSLESS_LEVEL_SMALL : LOSSLESS_LEVEL);
}

static int take_bytes(const uint8_t *data, size_t size, const WebPPicture *picture) {
    Error ignored;
    return blob_append(picture->custom_ptr, (Bytes){data, size}, &ignored);
}

bool webp_encode(const ImageInfo *info, const EncodeOptions *options, const uint8_t *pixels,
                 Blob *encoded, Error *error) {
    WebPConfig config;
    WebPPicture picture;
    if (!configure(&config, info, options) || !WebPPictureInit(&picture))
        return FAIL(error, ERROR_IMAGE, "cannot encode WebP: the library is of another version");
    picture.width = info->width;
    picture.height = info->height;
    picture.use_argb = config.lossless;
    picture.writer = take_bytes;
    picture.custom_ptr = encoded;
    int stride = (int)row_bytes(info->format, info->width);
    bool ok = (info->format.alpha ? WebPPictureImportRGBA : WebPPictureImportRGB)(&picture, pixels,
                                                                                  stride) &&
              WebPEncode(&config, &picture);
    WebPEncodingError code = picture.error_code;
    WebPPictureFree(&picture);
    if (code == VP8_ENC_ERROR_PARTITION0_OVERFLOW || code == VP8_ENC_ERROR_PARTITION_OVERFLOW)
        return FAIL(error, ERROR_IMAGE, "too much detail for a lossy WebP; lower --quality");
    return ok || FAIL_MEMORY(error);
}
