#include "image/pixels.h"

#include "base/cpu.h"

#include <string.h>

// Alpha is the last sample of pixels that are 2, 4, 8 or 16 bytes long.
VECTORISED static bool share_alpha(const uint8_t *pixels, size_t size, PixelFormat format,
                                   uint64_t alpha) {
    uint64_t mask = ~0ULL << (64 - format.depth);
    alpha <<= 64 - format.depth;
    for (int shift = 32; shift >= 8 * pixel_bytes(format); shift /= 2) {
        mask |= mask >> shift;
        alpha |= alpha >> shift;
    }
    uint64_t differences[2] = {0};
    size_t whole = size / sizeof differences * sizeof differences;
    uint64_t words[2] = {alpha, alpha};
    for (size_t i = 0; i < whole; i += sizeof words) {
        uint64_t next[2];
        memcpy(next, pixels + i, sizeof next);
        differences[0] |= next[0] ^ alpha;
        differences[1] |= next[1] ^ alpha;
    }
    memcpy(words, pixels + whole, size - whole);
    uint64_t first = pixel_bytes(format) == sizeof words ? 0 : differences[0] | (words[0] ^ alpha);
    return ((first | differences[1] | (words[1] ^ alpha)) & mask) == 0;
}

bool pixels_share_alpha(const uint8_t *pixels, int count, PixelFormat format, const uint8_t *like) {
    uint64_t alpha = format.depth == 32 ? EXTENDED_ONE : (1U << format.depth) - 1;
    if (like)
        memcpy(&alpha, like + format.colors * format.depth / 8, format.depth / 8);
    return share_alpha(pixels, row_bytes(format, count), format, alpha);
}

void swap_sample_bytes(const uint8_t *from, uint8_t *to, size_t size) {
    for (size_t i = 0; i < size; i += 2) {
        uint16_t sample = 0;
        memcpy(&sample, from + i, 2);
        sample = __builtin_bswap16(sample);
        memcpy(to + i, &sample, 2);
    }
}
