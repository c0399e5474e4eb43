#pragma once

#include "base/bytes.h"

// The size of the character that `text` starts with, or 0 if it is not valid UTF-8.
size_t utf8_next(Bytes text, uint32_t *character);
