// 64-bit hashes that tell whether something is still what it was. They are the same on every
// machine, and are no defence against forgery.
#pragma once

#include "base/util.h"

uint64_t fingerprint_add_text(uint64_t fingerprint, const char *text);
uint64_t fingerprint_add_number(uint64_t fingerprint, uint64_t number);

// Changes when the file is written or replaced, or a link to it is. It is 0 if there is no such
// file, and new each time for a pipe or a device, whose content cannot be known.
uint64_t fingerprint_of_file(const char *path);
