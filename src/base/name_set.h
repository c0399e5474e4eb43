// Turns a set of flags into words for a message.
#pragma once

#include <stddef.h>

// Writes "a, b and c" for a set of bits. `names` has one for each bit that may be set, from bit 0.
void name_set(unsigned set, const char *const *names, char *text, size_t size);
