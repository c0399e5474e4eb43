// 64-bit hashes that tell whether data or a file has changed. They are the same on every machine,
// and are no defence against forgery.
#pragma once

#include "base/util.h"

uint64_t fingerprint_add_text(uint64_t fingerprint, const char *text);
uint64_t fingerprint_add_number(uint64_t fingerprint, uint64_t number);

// A file's fingerprint changes when the file, or a link to it, is written or replaced. It is 0 if
// there is no such file, and new each time for a pipe or a device, whose content cannot be known.
uint64_t fingerprint_of_file(const char *path);
