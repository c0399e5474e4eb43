#include "codec/formats.h"

#include "codec/salvage.h"
#include "codec/webp/webp_chunks.h"
#include "codec/webp/webp_quality.h"
#include "image/convert.h"

#include <errno.h>
#include <stdlib.h>
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/mux.h>

enum { RIFF_HEAD = 8, HEADER_BYTES = 30 };

// Fed this much at a time, the decoder hands over rows while later ones are still to come.
#define FEED_BYTES (64 * KIB)

typedef struct {
    Reader base;
    Blob file;
    bool is_animated;
    bool salvages;
    bool has_stopped;      // at damage that was salvaged
    WebPIDecoder *decoder; // for a still
    size_t fed;
    WebPAnimDecoder *animation;
    uint8_t *pixels; // the decoder's for an animation, else ours
    int rows_decoded, next_row;
} WebpReader;

#define DAMAGED(error) FAIL(error, ERROR_IMAGE, "damaged WebP")

// Reads until `file` has `size` bytes. It grows only with the bytes that arrive, whatever the
// header claims.
static bool read_up_to(Source *source, Blob *file, size_t size, Error *error) {
    while (file->size < size) {
        Bytes part = source_peek(source, 1);
        part.size = MIN(part.size, size - file->size);
        if (part.size == 0)
            return source_fail(source, error);
        if (!blob_append(file, part, error))
            return false;
        source_skip(source, part.size);
    }
    return true;
}

static bool read_file(WebpReader *reader, Source *source, const ReadOptions *options,
                      Error *error) {
    Blob *file = &reader->file;
    ImageInfo *info = &reader->base.info;
    if (!read_up_to(source, file, RIFF_HEAD, error))
        return false;
    size_t size = RIFF_HEAD + (size_t)__builtin_bswap32(load_be32(file->data + 4));
    if (!read_up_to(source, file, MIN(size, HEADER_BYTES), error) ||
        (WebPGetInfo(file->data, file->size, &info->width, &info->height) &&
         !reader_check_size(info, options, error)))
        return false;
    if (read_up_to(source, file, size, error))
        return true;
    if (source_has_failed(source) || errno == ENOMEM ||
        !salvage_damage(&reader->base, reader->salvages, error))
        return false;
    webp_close_truncated(file);
    return true;
}

static Bytes find_chunk(const WebPDemuxer *demuxer, const char *type) {
    WebPChunkIterator chunk;
    return WebPDemuxGetChunk(demuxer, type, 1, &chunk)
               ? (Bytes){chunk.chunk.bytes, chunk.chunk.size}
               : (Bytes){0};
}

static bool list_frames(Reader *reader, WebPIterator *next, Error *error) {
    bool ok = frames_check_count(next->num_frames, error);
    for (bool is_there = true; ok && is_there; is_there = WebPDemuxNextFrame(next)) {
        Frame frame = {
            .patch = {next->x_offset, next->y_offset, next->x_offset + next->width,
                      next->y_offset + next->height},
            .delay = next->duration / 1000.0,
            .disposal =
                next->dispose_method == WEBP_MUX_DISPOSE_NONE ? DISPOSE_KEEP : DISPOSE_CLEAR,
            .blends = next->blend_method == WEBP_MUX_BLEND,
        };
        ok = BLOB_PUSH(&reader->frames, frame, error);
    }
    ImageInfo *info = &reader->info;
    info->format.alpha |= frames_leave_gaps(&reader->frames, info->width, info->height);
    return ok;
}

static bool read_chunks(WebpReader *reader, const ReadOptions *options, Error *error) {
    enum { LOSSLESS = 2 };
    ImageInfo *info = &reader->base.info;
    Metadata *metadata = &info->metadata;
    WebPBitstreamFeatures features;
    WebPIterator frame;
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){reader->file.data, reader->file.size});
    if (!demuxer ||
        WebPGetFeatures(reader->file.data, reader->file.size, &features) != VP8_STATUS_OK ||
        !WebPDemuxGetFrame(demuxer, 1, &frame)) {
        WebPDemuxDelete(demuxer);
        return errno == ENOMEM ? FAIL_MEMORY(error) : DAMAGED(error);
    }
    // An animation has two canvases, and the lossless decoder one of its own.
    reader->base.held_bytes = (size_t)features.width * features.height * 8;
    reader->is_animated = features.has_animation;
    info->width = features.width;
    info->height = features.height;
    info->frames = frame.num_frames;
    info->plays = reader->is_animated ? (int)WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT) : 0;
    info->format = (PixelFormat){3, features.has_alpha, 8};
    info->is_lossless_webp =
        WebPGetFeatures(frame.fragment.bytes, frame.fragment.size, &features) == VP8_STATUS_OK &&
        features.format == LOSSLESS;
    info->coding.quality =
        webp_estimate_quality((Bytes){frame.fragment.bytes, frame.fragment.size});
    bool ok = (!reader->is_animated || list_frames(&reader->base, &frame, error)) &&
              metadata_append(metadata, &info->color.icc, find_chunk(demuxer, "ICCP"), error) &&
              metadata_set_exif(metadata, find_chunk(demuxer, "EXIF"), error) &&
              (!(options->wants_all_metadata || options->wants_credits) ||
               metadata_append(metadata, &metadata->xmp, find_chunk(demuxer, "XMP "), error));
    WebPDemuxDelete(demuxer);
    return ok;
}

// Handles a failure of libwebp. After damage that is salvaged, nothing more is decoded.
static bool stop_at_damage(WebpReader *reader, bool has_pixels, Error *error) {
    if (errno == ENOMEM)
        return FAIL_MEMORY(error);
    (void)DAMAGED(error);
    reader->has_stopped = has_pixels && salvage_damage(&reader->base, reader->salvages, error);
    return reader->has_stopped;
}

// Rows are copied by the header's size, so the decoder's must be the same.
static bool check_decoded_size(const WebpReader *reader, int width, int height, Error *error) {
    return (width == reader->base.info.width && height == reader->base.info.height) ||
           DAMAGED(error);
}

// After a damaged frame the canvas stays as it is, as in a viewer.
static bool decode_frame(WebpReader *reader, Error *error) {
    int time = 0;
    WebPAnimInfo canvas;
    if (!reader->animation)
        reader->animation =
            WebPAnimDecoderNew(&(WebPData){reader->file.data, reader->file.size}, NULL);
    if (!WebPAnimDecoderGetInfo(reader->animation, &canvas))
        return stop_at_damage(reader, false, error);
    reader->rows_decoded = reader->base.info.height;
    return check_decoded_size(reader, (int)canvas.canvas_width, (int)canvas.canvas_height, error) &&
           (reader->has_stopped ||
            WebPAnimDecoderGetNext(reader->animation, &reader->pixels, &time) ||
            stop_at_damage(reader, reader->pixels != NULL, error));
}

static bool decode_until(WebpReader *reader, int rows, Error *error) {
    const ImageInfo *info = &reader->base.info;
    size_t stride = row_bytes(info->format, info->width);
    if (!reader->pixels) {
        reader->pixels = allocate_raw(info->height, stride, error);
        if (reader->pixels)
            reader->decoder = WebPINewRGB(info->format.alpha ? MODE_RGBA : MODE_RGB, reader->pixels,
                                          stride * info->height, (int)stride);
        if (!reader->decoder)
            return FAIL_MEMORY(error);
    }
    for (bool can_go_on = true; can_go_on;) {
        // The lossless decoder reports no rows from a part in which it fails, so salvaging feeds
        // small parts, down to a byte at the end.
        size_t left = reader->file.size - reader->fed;
        reader->fed += reader->salvages ? MIN((left + 1) / 2, KIB) : MIN(left, FEED_BYTES);
        VP8StatusCode status = WebPIUpdate(reader->decoder, reader->file.data, reader->fed);
        int width = 0;
        int height = 0;
        if (WebPIDecGetRGB(reader->decoder, &reader->rows_decoded, &width, &height, NULL) &&
            reader->rows_decoded > 0 && !check_decoded_size(reader, width, height, error))
            return false;
        can_go_on = status == VP8_STATUS_SUSPENDED && reader->fed < reader->file.size;
        if (reader->rows_decoded >= rows && (can_go_on || status == VP8_STATUS_OK))
            return true;
    }
    if (!stop_at_damage(reader, reader->rows_decoded > 0, error))
        return false;
    salvage_fill_rows(info, reader->pixels + stride * reader->rows_decoded,
                      info->height - reader->rows_decoded);
    reader->rows_decoded = info->height;
    return true;
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    WebpReader *reader = (WebpReader *)base;
    if (reader->next_row == base->info.height)
        reader->next_row = reader->rows_decoded = 0;
    int end = reader->next_row + count;
    errno = 0;
    if (end > reader->rows_decoded &&
        !(reader->is_animated ? decode_frame(reader, error) : decode_until(reader, end, error)))
        return false;
    int width = base->info.width;
    PixelFormat decoded = {3, base->info.format.alpha || reader->is_animated, 8};
    for (; reader->next_row < end; reader->next_row++, rows += row_bytes(base->info.format, width))
        convert_row(reader->pixels + reader->next_row * row_bytes(decoded, width), decoded, rows,
                    base->info.format, width, (Color){0});
    return true;
}

static bool strip_file(const Reader *base, Blob *file, Error *error) {
    if (!blob_append(file, blob_bytes(&((const WebpReader *)base)->file), error))
        return false;
    webp_strip(file);
    return true;
}

// The muxer is stricter about the container than the decoder is.
static bool can_copy(const Reader *base, View view) {
    Error ignored;
    Blob file = {0};
    WebPMux *mux = view_equals(view, view_whole(base->info.width, base->info.height)) &&
                           strip_file(base, &file, &ignored)
                       ? WebPMuxCreate(&(WebPData){file.data, file.size}, false)
                       : NULL;
    WebPData assembled = {0};
    bool is_sound = mux && WebPMuxAssemble(mux, &assembled) == WEBP_MUX_OK;
    WebPDataClear(&assembled);
    WebPMuxDelete(mux);
    blob_free(&file);
    return is_sound;
}

static bool copy(Reader *base, View view, Blob *file, Error *error) {
    (void)view;
    return reader_verify(base, error) && strip_file(base, file, error);
}

static void destroy(Reader *base) {
    WebpReader *reader = (WebpReader *)base;
    WebPIDelete(reader->decoder);
    WebPAnimDecoderDelete(reader->animation);
    if (!reader->is_animated)
        free(reader->pixels);
    blob_free(&reader->file);
    free(reader);
}

Reader *webp_reader_open(Source *source, const ReadOptions *options, Error *error) {
    WebpReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    reader->base =
        (Reader){.read = read_rows, .can_copy = can_copy, .copy = copy, .destroy = destroy};
    reader->salvages = options->salvages;
    errno = 0;
    if (read_file(reader, source, options, error) && read_chunks(reader, options, error) &&
        (!options->wants_extras ||
         webp_find_extras(blob_bytes(&reader->file), &reader->base.extras, error)))
        return &reader->base;
    reader_close(&reader->base);
    return NULL;
}
