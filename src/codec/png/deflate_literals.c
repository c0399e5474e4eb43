#include "codec/png/deflate_literals.h"

#include "base/cpu.h"

#include <isa-l/igzip_lib.h>

enum { END_OF_BLOCK = 256 };

// The Huffman codes are built from a sample: the first of every so many runs of bytes.
enum { RUN = 96, RUNS_PER_SAMPLE = 11 };

typedef struct {
    uint8_t *next;
    uint64_t bits;
    uint32_t count; // below 8, between calls
} BitWriter;

// Appends up to 56 bits. It always stores 8 bytes, of which later calls overwrite the unused ones.
INLINE void put_bits(BitWriter *writer, uint64_t bits, uint32_t count) {
    writer->bits |= bits << writer->count;
    writer->count += count;
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & 56;
    writer->count %= 8;
}

// Three codes of at most 15 bits go at once.
VECTORISED static BitWriter put_run(BitWriter writer, const struct isal_hufftables *codes,
                                    const uint8_t *bytes) {
#pragma GCC unroll 4
    for (const uint8_t *b = bytes; b < bytes + RUN; b += 3) {
        uint32_t first = codes->lit_table_sizes[b[0]];
        uint32_t second = first + codes->lit_table_sizes[b[1]];
        put_bits(&writer,
                 codes->lit_table[b[0]] | (uint64_t)codes->lit_table[b[1]] << first |
                     (uint64_t)codes->lit_table[b[2]] << second,
                 second + codes->lit_table_sizes[b[2]]);
    }
    return writer;
}

// Every symbol gets a code. Returns about how many bytes the input will take.
static size_t make_codes(Bytes input, struct isal_hufftables *codes) {
    struct isal_huff_histogram histogram = {.lit_len_histogram = {0}};
    uint64_t *counts = histogram.lit_len_histogram;
    for (size_t at = 0; at + RUN <= input.size; at += RUN * RUNS_PER_SAMPLE)
        for (int i = 0; i < RUN; i++)
            counts[input.data[at + i]] += RUNS_PER_SAMPLE;
    if (isal_create_hufftables(codes, &histogram) != 0)
        return SIZE_MAX;
    size_t bits = 0;
    for (int symbol = 0; symbol < END_OF_BLOCK; symbol++)
        bits += counts[symbol] * codes->lit_table_sizes[symbol];
    return codes->deflate_hdr_count + bits / 8;
}

bool deflate_literals(Bytes input, size_t most, bool is_last, uint8_t *output, size_t *size) {
    struct isal_hufftables codes;
    if (make_codes(input, &codes) > most)
        return false;
    uint32_t head = codes.deflate_hdr_count;
    BitWriter writer = {mempcpy(output, codes.deflate_hdr, head), 0, 0};
    put_bits(&writer, codes.deflate_hdr[head] & ((1U << codes.deflate_hdr_extra_bits) - 1),
             codes.deflate_hdr_extra_bits);
    output[0] = (output[0] & ~1) | is_last;
    size_t at = 0;
    for (; at + RUN <= input.size; at += RUN) {
        writer = put_run(writer, &codes, input.data + at);
        if (writer.next > output + most)
            return false;
    }
    for (; at <= input.size; at++) {
        int symbol = at < input.size ? input.data[at] : END_OF_BLOCK;
        put_bits(&writer, codes.lit_table[symbol], codes.lit_table_sizes[symbol]);
    }
    // An empty stored block, whose header is three zero bits, ends on a byte.
    put_bits(&writer, 0, is_last ? 0 : 3);
    put_bits(&writer, 0, -writer.count % 8);
    put_bits(&writer, is_last ? 0 : 0xFFFF0000, is_last ? 0 : 32);
    *size = writer.next - output;
    return true;
}
