#include "codec/png/png_inflate.h"

#include "base/memory.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

struct PngInflater {
    ChunkReader *chunks;
    bool has_failed;
    Error failure;
    struct inflate_state state;
};

PngInflater *png_inflater_create(ChunkReader *chunks, Bytes data, Error *error) {
    PngInflater *inflater = allocate(1, sizeof *inflater, error);
    if (!inflater)
        return NULL;
    inflater->chunks = chunks;
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_ZLIB;
    inflater->state.next_in = (uint8_t *)data.data;
    inflater->state.avail_in = (uint32_t)data.size;
    return inflater;
}

void png_inflater_destroy(PngInflater *inflater) {
    free(inflater);
}

#define FAIL_SHORT(error) PNG_DAMAGED(error, "not enough image data")

static bool refill(PngInflater *inflater, Error *error) {
    ChunkReader *chunks = inflater->chunks;
    if (!chunks)
        return FAIL_SHORT(error);
    while (chunks->left == 0) {
        if (!chunk_reader_next(chunks, error))
            return false;
        if (!chunk_is(chunks->head, "IDAT"))
            return FAIL_SHORT(error);
    }
    Bytes data;
    if (!chunk_reader_take(chunks, &data, error))
        return false;
    inflater->state.next_in = (uint8_t *)data.data;
    inflater->state.avail_in = (uint32_t)data.size;
    return true;
}

static bool fill_output(PngInflater *inflater, Error *error) {
    struct inflate_state *state = &inflater->state;
    for (;;) {
        int status = isal_inflate(state);
        bool has_ended = state->block_state == ISAL_BLOCK_FINISH;
        if (status != ISAL_DECOMP_OK && !(has_ended && status == ISAL_INCORRECT_CHECKSUM))
            return PNG_DAMAGED(error, "IDAT: invalid compressed data");
        if (state->avail_out == 0)
            return true;
        if (has_ended)
            return FAIL_SHORT(error);
        if (state->avail_in == 0 && !refill(inflater, error))
            return false;
    }
}

// ISA-L decodes ahead, so a failure counts only once bytes beyond it are wanted.
size_t png_inflater_read(PngInflater *inflater, uint8_t *out, size_t size, Error *error) {
    inflater->state.next_out = out;
    inflater->state.avail_out = (uint32_t)size;
    inflater->has_failed = inflater->has_failed || !fill_output(inflater, &inflater->failure);
    if (inflater->state.avail_out > 0)
        *error = inflater->failure;
    return size - inflater->state.avail_out;
}
