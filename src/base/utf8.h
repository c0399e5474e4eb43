// Decodes UTF-8, whatever the locale.
#pragma once

#include "base/bytes.h"

// The size of the character that `text` starts with, or 0 if it is not valid UTF-8.
size_t utf8_next(Bytes text, uint32_t *character);

// False for control characters, and for U+FFFE and U+FFFF, which XML has no way to write.
static inline bool utf8_is_printable(uint32_t character) {
    return character >= ' ' && (character < 0x7F || character >= 0xA0) && (character | 1) != 0xFFFF;
}
