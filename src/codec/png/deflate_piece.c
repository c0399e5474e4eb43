#include "codec/png/deflate_piece.h"

#include "base/memory.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

size_t deflate_piece_bound(size_t size) {
    // Noise grows by a little: the headers of its blocks, and at worst a bit a byte.
    return size + size / 7 + 512;
}

static bool compress_with_isal(Bytes input, bool is_last, uint8_t *output, size_t *size,
                               Error *error) {
    struct {
        struct isal_zstream stream;
        uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
    } *state = allocate_raw(1, sizeof *state, error);
    if (!state)
        return false;
    struct isal_zstream *stream = &state->stream;
    isal_deflate_init(stream);
    stream->level = 2;
    stream->level_buf = state->tables;
    stream->level_buf_size = sizeof state->tables;
    stream->next_in = (uint8_t *)input.data;
    stream->next_out = output;
    stream->avail_out = (uint32_t)deflate_piece_bound(input.size);
    // The first bytes go alone. Started on more, ISA-L's main loop hashes the address of its own
    // state, and the output then varies now and again from run to run.
    uint32_t lead = (uint32_t)MIN(input.size, 8);
    stream->avail_in = lead;
    stream->flush = SYNC_FLUSH;
    int status = isal_deflate(stream);
    stream->avail_in += (uint32_t)input.size - lead;
    stream->end_of_stream = is_last;
    stream->flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    if (status == COMP_OK)
        status = isal_deflate(stream);
    bool ok = status == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0;
    *size = stream->total_out;
    free(state);
    return ok || FAIL(error, ERROR_IMAGE, "cannot compress (ISA-L error %d)", status);
}

// libdeflate can only write whole streams. This finds the last block by decoding, clears its
// "final" bit, and reaches a byte boundary with an empty stored block.
static bool leave_stream_open(uint8_t *data, size_t *size, Error *error) {
    enum { UNUSED_BITS = 63, IN_LAST_BLOCK = 64, AFTER_BLOCK = 128 }; // of z_stream.data_type
    z_stream stream = {.next_in = data, .avail_in = (uInt)*size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    size_t block_start = 0; // in bits
    size_t block_end = 0;
    for (bool at_end = false; status == Z_OK && !at_end;) {
        uint8_t discarded[128 * KIB];
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = inflate(&stream, Z_BLOCK);
        if (stream.data_type & AFTER_BLOCK) {
            block_start = block_end;
            block_end = stream.total_in * 8 - (stream.data_type & UNUSED_BITS);
            at_end = stream.data_type & IN_LAST_BLOCK;
        }
    }
    inflateEnd(&stream);
    if (status != Z_OK)
        return FAIL(error, ERROR_IMAGE, "cannot compress: %s", zError(status));

    static const uint8_t empty_block[] = {0, 0, 0xFF, 0xFF};
    data[block_start / 8] &= (uint8_t) ~(1U << block_start % 8);
    data[block_end / 8] &= (uint8_t)((1U << block_end % 8) - 1);
    data[block_end / 8 + 1] = 0;
    *size = (block_end + 3 + 7) / 8; // its header is three zero bits
    memcpy(data + *size, empty_block, sizeof empty_block);
    *size += sizeof empty_block;
    return true;
}

bool deflate_piece(Bytes input, int level, bool is_last, uint8_t *output, size_t *size,
                   Error *error) {
    if (level == DEFLATE_QUICKEST)
        return compress_with_isal(input, is_last, output, size, error);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor)
        return FAIL_MEMORY(error);
    *size = libdeflate_deflate_compress(compressor, input.data, input.size, output,
                                        deflate_piece_bound(input.size) - 8);
    libdeflate_free_compressor(compressor);
    if (*size == 0)
        return FAIL(error, ERROR_IMAGE, "cannot compress: no room");
    return is_last || leave_stream_open(output, size, error);
}
