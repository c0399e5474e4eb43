// The container is written here. libwebp's animation encoder merges equal frames, encodes each
// several times over, and cannot use more than one core; its muxer walks all frames to add one.
#include "codec/animation_write.h"
#include "codec/webp/webp_encode.h"

#include <math.h>
#include <webp/decode.h>
#include <webp/mux_types.h>

enum { RIFF_HEAD = 12, CHUNK_HEAD = 8, VP8X_BYTES = 10, ANIM_BYTES = 6, ANMF_BYTES = 16 };
enum { MAX_MILLISECONDS = (1 << 24) - 1, ANMF_REPLACES = 2 };

// Stores a little-endian number of `size` bytes, and returns the address after it.
static uint8_t *put_number(uint8_t *bytes, size_t value, int size) {
    for (int i = 0; i < size; i++)
        *bytes++ = (uint8_t)(value >> 8 * i);
    return bytes;
}

// Appends a chunk whose data is `start` followed by `rest`. A chunk without data is left out.
static bool add_chunk(Blob *file, const char *type, Bytes start, Bytes rest, Error *error) {
    size_t size = start.size + rest.size;
    uint8_t head[CHUNK_HEAD];
    put_number(mempcpy(head, type, 4), size, 4);
    return size == 0 || (blob_append(file, (Bytes){head, sizeof head}, error) &&
                         blob_append(file, start, error) && blob_append(file, rest, error) &&
                         blob_append(file, (Bytes){(const uint8_t *)"", size % 2}, error));
}

// A stream may turn out to have one image, which decoders of stills should be able to read.
static bool is_still(const AnimationFile *file) {
    return file->frames_done == 1;
}

// Builds all that comes before the frames, except for the file's length.
static bool build_start(const AnimationFile *file, Blob *start, Error *error) {
    const ImageInfo *info = file->info;
    uint8_t features[VP8X_BYTES] = {(is_still(file) ? 0 : ANIMATION_FLAG) |
                                    (file->has_alpha ? ALPHA_FLAG : 0) |
                                    (info->color.icc.size > 0 ? ICCP_FLAG : 0) |
                                    (info->metadata.exif.size > 0 ? EXIF_FLAG : 0) |
                                    (info->metadata.xmp.size > 0 ? XMP_FLAG : 0)};
    put_number(put_number(features + 4, info->width - 1, 3), info->height - 1, 3);
    uint8_t animation[ANIM_BYTES] = {0}; // it starts with a background, which is transparent
    put_number(animation + 4, MIN(info->plays, UINT16_MAX), 2);
    return blob_append(start, LITERAL("RIFF\0\0\0\0WEBP"), error) &&
           add_chunk(start, "VP8X", (Bytes){features, sizeof features}, (Bytes){0}, error) &&
           add_chunk(start, "ICCP", blob_bytes(&info->color.icc), (Bytes){0}, error) &&
           add_chunk(start, "ANIM", (Bytes){animation, is_still(file) ? 0 : sizeof animation},
                     (Bytes){0}, error);
}

static bool check_size(size_t size, Error *error) {
    return size < UINT32_MAX - CHUNK_HEAD ||
           FAIL(error, ERROR_IMAGE, "a WebP ends at 4 GiB; use png, or {frame} for numbered files");
}

static bool write_file(AnimationFile *file, Error *error) {
    const Metadata *metadata = &file->info->metadata;
    Blob start = {0};
    bool ok = build_start(file, &start, error) &&
              add_chunk(&file->held, "EXIF", blob_bytes(&metadata->exif), (Bytes){0}, error) &&
              add_chunk(&file->held, "XMP ", blob_bytes(&metadata->xmp), (Bytes){0}, error);
    Bytes rest = bytes_after(blob_bytes(&file->held), is_still(file) ? CHUNK_HEAD + ANMF_BYTES : 0);
    ok = ok && check_size(start.size + rest.size, error);
    if (ok)
        put_number(start.data + 4, start.size + rest.size - CHUNK_HEAD, 4);
    ok = ok && sink_write(file->sink, start.data, start.size, error) &&
         sink_write(file->sink, rest.data, rest.size, error);
    blob_free(&start);
    return ok;
}

static bool append_frame(AnimationFile *file, Frame *frame, Bytes encoded, Error *error) {
    WebPBitstreamFeatures features;
    file->has_alpha |= WebPGetFeatures(encoded.data, encoded.size, &features) == VP8_STATUS_OK &&
                       features.has_alpha;
    encoded = bytes_after(encoded, RIFF_HEAD);
    if (bytes_start_with(encoded, LITERAL("VP8X")))
        encoded = bytes_after(encoded, CHUNK_HEAD + VP8X_BYTES);

    int milliseconds = (int)lround(frame->delay * 1000);
    frame->delay = milliseconds / 1000.0;
    Rectangle patch = frame->patch;
    int numbers[] = {patch.left / 2, patch.top / 2, rectangle_width(patch) - 1,
                     rectangle_height(patch) - 1, milliseconds};
    uint8_t control[ANMF_BYTES] = {[ANMF_BYTES - 1] = ANMF_REPLACES};
    for (int i = 0; i < COUNT(numbers); i++)
        put_number(control + 3 * i, numbers[i], 3);
    return check_size(file->held.size + encoded.size, error) &&
           add_chunk(&file->held, "ANMF", (Bytes){control, sizeof control}, encoded, error);
}

const AnimationEncoder webp_animation_encoder = {
    .grid = 2,
    .copies = WEBP_LOSSLESS_COPIES,
    .max_delay = MAX_MILLISECONDS / 1000.0,
    .drops_opaque_alpha = true,
    .encode = webp_encode,
    .append = append_frame,
    .finish = write_file,
};
