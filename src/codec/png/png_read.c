// Reads a still PNG, or one frame of an animation. Plain rows are unfiltered here, and libpng
// expands all others.
#include "codec/png/png_read.h"

#include "codec/formats.h"
#include "codec/png/png_copy.h"
#include "codec/png/png_expand.h"
#include "codec/png/png_filter.h"

#include <libdeflate.h>
#include <stdlib.h>

typedef struct {
    Reader base;
    ChunkReader chunks; // a frame has no source
    Bytes frame_data;
    PngLayout layout;
    size_t row_bytes;
    PngExpander *expander;
    PngInflater *inflater;
    uint8_t *filtered; // of a plain image: a batch of rows
    uint8_t *above;    // likewise: the last row that was read
    uint8_t *whole;    // of an interlaced image
    int next_row;
    bool has_lost_rest; // to damage that was forgiven
} PngReader;

// Returns how many of the rows come before the first one with an invalid filter.
static int unfilter(const PngReader *reader, const uint8_t *filtered, int count, uint8_t *rows) {
    size_t size = reader->row_bytes;
    int valid = 0;
    while (valid < count && filtered[valid * (size + 1)] <= FILTER_PAETH)
        valid++;
    if (valid > 0) {
        png_unfilter_rows(filtered, valid, reader->above, size,
                          pixel_bytes(reader->base.info.format), rows);
        memcpy(reader->above, rows + (valid - 1) * size, size);
    }
    return valid;
}

static bool read_plain(PngReader *reader, uint8_t *rows, int count, int *done, Error *error) {
    size_t size = reader->row_bytes;
    // ISA-L copies its window around every call, so calls should be long, yet fit the cache.
    int batches = (int)MAX(256 * KIB / (size * UNFILTER_ROWS), 1);
    int batch_rows = MIN(batches * UNFILTER_ROWS, reader->base.info.height);
    if (!reader->filtered)
        reader->filtered = allocate_raw(batch_rows, size + 1, error);
    while (reader->filtered && *done < count) {
        int batch = MIN(count - *done, batch_rows);
        size_t got =
            png_inflater_read(reader->inflater, reader->filtered, batch * (size + 1), error);
        int inflated = (int)(got / (size + 1));
        int valid = unfilter(reader, reader->filtered, inflated, rows + *done * size);
        *done += valid;
        if (valid < batch)
            return valid < inflated && PNG_DAMAGED(error, "bad adaptive filter value");
    }
    return *done == count;
}

// This is the fast path for a frame that needs no expanding. If it fails, the general path runs and
// either forgives or reports the damage.
static bool inflate_frame(const PngReader *reader, uint8_t *rows) {
    int height = reader->base.info.height;
    size_t size = height * (reader->row_bytes + 1);
    uint8_t *filtered = malloc(size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = filtered && inflater &&
              libdeflate_zlib_decompress(inflater, reader->frame_data.data, reader->frame_data.size,
                                         filtered, size, NULL) == LIBDEFLATE_SUCCESS &&
              unfilter(reader, filtered, height, rows) == height;
    memset(reader->above, 0, reader->row_bytes);
    libdeflate_free_decompressor(inflater);
    free(filtered);
    return ok;
}

// `done` counts the rows that were written, even after a failure.
static bool decode(PngReader *reader, uint8_t *rows, int count, int *done, Error *error) {
    bool is_frame = !reader->chunks.source;
    if (reader->layout.is_plain && !reader->above)
        reader->above = allocate(1, reader->row_bytes, error);
    if (reader->layout.is_plain && !reader->above)
        return false;
    if (reader->layout.is_plain && is_frame && inflate_frame(reader, rows))
        return true;
    if (!reader->inflater)
        reader->inflater =
            png_inflater_create(is_frame ? NULL : &reader->chunks, reader->frame_data, error);
    return reader->inflater &&
           (reader->layout.is_plain
                ? read_plain(reader, rows, count, done, error)
                : png_expander_read(reader->expander, reader->inflater, rows, count, done, error));
}

// The rows that damage has taken are transparent, or black without alpha. A still of which not one
// row is left has nothing to salvage.
static bool decode_or_salvage(PngReader *reader, uint8_t *rows, int count, Error *error) {
    int done = 0;
    if (!reader->has_lost_rest && decode(reader, rows, count, &done, error))
        return true;
    bool is_empty = reader->chunks.source && reader->next_row + done == 0;
    if (!reader->has_lost_rest && (is_empty || !png_salvage(reader->chunks.warning, error)))
        return false;
    reader->has_lost_rest = true;
    memset(rows + done * reader->row_bytes, 0, (count - done) * reader->row_bytes);
    return true;
}

static bool read_interlaced(PngReader *reader, uint8_t *rows, int count, Error *error) {
    int height = reader->base.info.height;
    if (!reader->whole) {
        reader->whole = allocate(height, reader->row_bytes, error);
        if (!reader->whole || !decode_or_salvage(reader, reader->whole, height, error))
            return false;
    }
    memcpy(rows, reader->whole + reader->next_row * reader->row_bytes, count * reader->row_bytes);
    return true;
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    PngReader *reader = (PngReader *)base;
    if (!(reader->layout.is_interlaced ? read_interlaced : decode_or_salvage)(reader, rows, count,
                                                                              error))
        return false;
    if (base->info.format.depth == 16)
        swap_sample_bytes(rows, rows, reader->row_bytes * count);
    reader->next_row += count;
    return reader->next_row < base->info.height || !reader->chunks.source ||
           chunk_reader_finish(&reader->chunks, error) ||
           png_salvage(reader->chunks.warning, error);
}

static void destroy(Reader *base) {
    PngReader *reader = (PngReader *)base;
    png_expander_destroy(reader->expander);
    png_inflater_destroy(reader->inflater);
    free(reader->filtered);
    free(reader->above);
    free(reader->whole);
    free(reader);
}

static PngReader *create_reader(Error *error) {
    PngReader *reader = allocate(1, sizeof *reader, error);
    if (reader)
        reader->base = (Reader){
            .read = read_rows, .can_copy = png_can_copy, .copy = png_copy, .destroy = destroy};
    return reader;
}

static bool take_header(PngReader *reader, Bytes header, Error *error) {
    reader->expander = png_expander_create(header, &reader->layout, error);
    if (!reader->expander)
        return false;
    ImageInfo *info = &reader->base.info;
    info->width = reader->layout.shape.width;
    info->height = reader->layout.shape.height;
    info->format = reader->layout.shape.format;
    reader->row_bytes = row_bytes(info->format, info->width);
    reader->base.held_bytes = reader->layout.is_interlaced ? image_bytes(info) : 0;
    return true;
}

Reader *png_reader_of_frame(Bytes header, Bytes data, Error *warning, Error *error) {
    PngReader *reader = create_reader(error);
    if (!reader)
        return NULL;
    reader->chunks.warning = warning;
    reader->frame_data = data;
    if (take_header(reader, header, error))
        return &reader->base;
    reader_close(&reader->base);
    return NULL;
}

static bool start_still(PngReader *reader, Source *source, bool salvages, Error *error) {
    reader->chunks =
        (ChunkReader){.source = source, .warning = salvages ? &reader->base.warning : NULL};
    Blob header = {0};
    bool ok = chunk_reader_start(&reader->chunks, &header, error) &&
              take_header(reader, blob_bytes(&header), error);
    blob_free(&header);
    return ok;
}

Reader *png_reader_open(Source *source, const ReadOptions *options, Error *error) {
    PngReader *reader = create_reader(error);
    if (!reader)
        return NULL;
    Reader *frames = NULL;
    PngAnimation animation = ANIMATION_NONE;
    if (png_scan(source, options, &reader->base, &animation, error)) {
        if (animation != ANIMATION_NONE)
            frames = apng_reader_open(source, &reader->base, animation, options->salvages, error);
        else if (start_still(reader, source, options->salvages, error))
            return &reader->base;
    }
    reader_close(&reader->base);
    return frames;
}
