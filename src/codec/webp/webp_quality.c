// A WebP does not store its quality, and libwebp does not tell the quantizers. They are in the
// frame's header, as RFC 6386 gives it in sections 7.3, 9.2 to 9.6 and 19.2.
#include "codec/webp/webp_quality.h"

#include "base/util.h"

#include <math.h>

enum { CHUNK_HEAD = 8, KEY_FRAME_HEAD = 10, SEGMENTS = 4, MAX_QUANTIZER = 127 };

// VP8's boolean decoder, for bits whose values are equally likely.
typedef struct {
    Bytes data;
    size_t next_bit;
    unsigned range, value;
} BoolDecoder;

static void shift_in(BoolDecoder *decoder) {
    size_t bit = decoder->next_bit++;
    unsigned byte = bit / 8 < decoder->data.size ? decoder->data.data[bit / 8] : 0;
    decoder->value = decoder->value << 1 | (byte >> (7 - bit % 8) & 1);
}

static int read_bits(BoolDecoder *decoder, int count) {
    int number = 0;
    while (count-- > 0) {
        unsigned split = (decoder->range + 1) / 2;
        bool bit = decoder->value >= split;
        decoder->value -= bit ? split : 0;
        decoder->range = bit ? decoder->range - split : split;
        for (; decoder->range < 128; decoder->range *= 2)
            shift_in(decoder);
        number = number * 2 + bit;
    }
    return number;
}

// The sum of `count` signed numbers, each of which may be left out.
static int sum_optional(BoolDecoder *decoder, int count, int bits) {
    int sum = 0;
    while (count-- > 0) {
        if (!read_bits(decoder, 1))
            continue;
        int magnitude = read_bits(decoder, bits);
        sum += read_bits(decoder, 1) ? -magnitude : magnitude;
    }
    return sum;
}

static double read_mean_quantizer(BoolDecoder *decoder) {
    double of_segments = 0;
    bool is_absolute = false;
    read_bits(decoder, 2); // colour space and clamping
    if (read_bits(decoder, 1)) {
        bool has_map = read_bits(decoder, 1);
        if (read_bits(decoder, 1)) {
            is_absolute = read_bits(decoder, 1);
            of_segments = (double)sum_optional(decoder, SEGMENTS, 7) / SEGMENTS;
            sum_optional(decoder, SEGMENTS, 6); // their loop filters
        }
        if (has_map)
            sum_optional(decoder, SEGMENTS - 1, 7); // probabilities, which have 8 bits in all
    }
    read_bits(decoder, 10); // the loop filter
    bool adjusts_filter = read_bits(decoder, 1);
    if (adjusts_filter && read_bits(decoder, 1))
        sum_optional(decoder, 8, 6);
    read_bits(decoder, 2); // partitions
    return of_segments + (is_absolute ? 0 : read_bits(decoder, 7));
}

int webp_estimate_quality(Bytes frame) {
    if (frame.size >= CHUNK_HEAD && bytes_start_with(frame, LITERAL("ALPH")))
        frame = bytes_after(
            frame, CHUNK_HEAD + roundup((size_t)__builtin_bswap32(load_be32(frame.data + 4)), 2));
    if (!bytes_start_with(frame, LITERAL("VP8 ")))
        return 0;
    BoolDecoder decoder = {bytes_after(frame, CHUNK_HEAD + KEY_FRAME_HEAD), .range = 255};
    while (decoder.next_bit < 8)
        shift_in(&decoder);
    // The inverse of libwebp's QualityToCompression(). Its segments spread around that quantizer.
    double linear = pow(1 - read_mean_quantizer(&decoder) / MAX_QUANTIZER, 3);
    return (int)CLAMP(lround(100 * (linear < 0.5 ? linear * 1.5 : (linear + 1) / 2)), 1, 100);
}
