#include "image/pixels.h"

#include <string.h>

void swap_sample_bytes(const uint8_t *from, uint8_t *to, size_t size) {
    for (size_t i = 0; i < size; i += 2) {
        uint16_t sample = 0;
        memcpy(&sample, from + i, 2);
        sample = __builtin_bswap16(sample);
        memcpy(to + i, &sample, 2);
    }
}
