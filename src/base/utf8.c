// mbrtowc() would need a UTF-8 locale, which a bare system lacks.
#include "base/utf8.h"

size_t utf8_next(Bytes text, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t first = text.data[0];
    size_t size = first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    *character = size > 1 ? first & (0xFFU >> size) : first;
    if (size > text.size)
        return 0;
    for (size_t i = 1; i < size; i++) {
        if ((text.data[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (text.data[i] & 0x3F);
    }
    bool is_surrogate = *character >= 0xD800 && *character < 0xE000;
    return *character >= least[size] && *character <= 0x10FFFF && !is_surrogate ? size : 0;
}
