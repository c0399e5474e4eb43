#include "codec/png_inflate.h"

#include "base/memory.h"
#include "codec/png_chunk.h"
#include "codec/png_filter.h"

#include <ctype.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

struct PngInflater {
    Source *source;
    size_t row_bytes;
    int pixel_bytes;
    int rows_left;
    int batch_rows;
    uint8_t *filtered; // a batch of rows
    uint8_t *above;    // the last row that was read
    uint8_t head[CHUNK_HEAD];
    uint32_t chunk_left;
    uint32_t crc;
    struct inflate_state state;
};

static void begin_chunk(PngInflater *inflater) {
    inflater->chunk_left = load_be32(inflater->head);
    inflater->crc = crc32_gzip_refl(0, inflater->head + 4, 4);
}

PngInflater *png_inflater_create(Source *source, const ImageInfo *info, const uint8_t *head,
                                 Error *error) {
    PngInflater *inflater = allocate(1, sizeof *inflater, error);
    if (!inflater)
        return NULL;
    inflater->source = source;
    inflater->row_bytes = row_bytes(info->format, info->width);
    inflater->pixel_bytes = pixel_bytes(info->format);
    inflater->rows_left = info->height;
    // ISA-L copies its window around every call, so calls should be long, yet fit the cache.
    int batches = (int)MAX(256 * KIB / (inflater->row_bytes * UNFILTER_ROWS), 1);
    inflater->batch_rows = MIN(batches * UNFILTER_ROWS, info->height);
    inflater->filtered = allocate_raw(inflater->batch_rows, inflater->row_bytes + 1, error);
    inflater->above = allocate(1, inflater->row_bytes, error);
    memcpy(inflater->head, head, CHUNK_HEAD);
    begin_chunk(inflater);
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_ZLIB;
    if (inflater->filtered && inflater->above)
        return inflater;
    png_inflater_destroy(inflater);
    return NULL;
}

void png_inflater_destroy(PngInflater *inflater) {
    if (!inflater)
        return;
    free(inflater->filtered);
    free(inflater->above);
    free(inflater);
}

// The next bytes of the chunk's data, valid until the source is used again.
static bool take_data(PngInflater *inflater, Bytes *data, Error *error) {
    *data = source_peek(inflater->source, 1);
    data->size = MIN(data->size, inflater->chunk_left);
    source_skip(inflater->source, data->size);
    inflater->chunk_left -= (uint32_t)data->size;
    inflater->crc = crc32_gzip_refl(inflater->crc, data->data, data->size);
    return data->size > 0 || source_fail(inflater->source, error);
}

static bool end_chunk(PngInflater *inflater, Error *error) {
    for (Bytes data; inflater->chunk_left > 0;)
        if (!take_data(inflater, &data, error))
            return false;
    uint8_t tail[CHUNK_TAIL];
    if (!source_read(inflater->source, tail, sizeof tail, error))
        return false;
    // As libpng does, forgive a chunk that the pixels do not depend on.
    return load_be32(tail) == inflater->crc || islower(inflater->head[4]) ||
           PNG_DAMAGED(error, "%.4s: CRC error", (const char *)inflater->head + 4);
}

static bool next_chunk(PngInflater *inflater, Error *error) {
    if (!end_chunk(inflater, error) ||
        !source_read(inflater->source, inflater->head, CHUNK_HEAD, error))
        return false;
    begin_chunk(inflater);
    return chunk_type_is_valid(inflater->head) || PNG_DAMAGED(error, "invalid chunk type");
}

static bool refill(PngInflater *inflater, Error *error) {
    while (inflater->chunk_left == 0) {
        if (!next_chunk(inflater, error))
            return false;
        if (!chunk_is(inflater->head, "IDAT"))
            return PNG_DAMAGED(error, "not enough image data");
    }
    Bytes data;
    if (!take_data(inflater, &data, error))
        return false;
    inflater->state.next_in = (uint8_t *)data.data;
    inflater->state.avail_in = (uint32_t)data.size;
    return true;
}

// Fills `size` bytes, unless the stream ends first.
static bool inflate_some(PngInflater *inflater, uint8_t *out, size_t size, Error *error) {
    struct inflate_state *state = &inflater->state;
    state->next_out = out;
    state->avail_out = (uint32_t)size;
    for (;;) {
        int status = isal_inflate(state);
        if (status != ISAL_DECOMP_OK)
            return PNG_DAMAGED(error, "IDAT: %s",
                               status == ISAL_INCORRECT_CHECKSUM ? "incorrect data check"
                                                                 : "invalid compressed data");
        if (state->avail_out == 0 || state->block_state == ISAL_BLOCK_FINISH)
            return true;
        if (state->avail_in == 0 && !refill(inflater, error))
            return false;
    }
}

static bool finish_image(PngInflater *inflater, Error *error) {
    // Viewers ignore data after the last row, but the checksum comes after that.
    for (uint8_t surplus[4096]; inflater->state.block_state != ISAL_BLOCK_FINISH;)
        if (!inflate_some(inflater, surplus, sizeof surplus, error))
            return false;
    while (!chunk_is(inflater->head, "IEND"))
        if (!next_chunk(inflater, error))
            return false;
    return end_chunk(inflater, error);
}

bool png_inflater_read(PngInflater *inflater, uint8_t *rows, int count, Error *error) {
    size_t size = inflater->row_bytes;
    while (count > 0) {
        int batch = MIN(count, inflater->batch_rows);
        if (!inflate_some(inflater, inflater->filtered, batch * (size + 1), error))
            return false;
        if (inflater->state.avail_out > 0)
            return PNG_DAMAGED(error, "not enough image data");
        for (int y = 0; y < batch; y++)
            if (inflater->filtered[y * (size + 1)] > FILTER_PAETH)
                return PNG_DAMAGED(error, "bad adaptive filter value");
        png_unfilter_rows(inflater->filtered, batch, inflater->above, size, inflater->pixel_bytes,
                          rows);
        rows += batch * size;
        memcpy(inflater->above, rows - size, size);
        count -= batch;
        inflater->rows_left -= batch;
    }
    return inflater->rows_left > 0 || finish_image(inflater, error);
}
