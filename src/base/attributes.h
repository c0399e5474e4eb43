// The extended attributes of an output: those that it takes over from the file that it replaces,
// and the stamp that says what made it. A file system without them just refuses, which is no error.
#pragma once

#include <stdint.h>

// Gives `fd` the attributes of `path`, access control lists among them, but for those that describe
// the old content.
void attributes_copy(const char *path, int fd);

// Removes the attributes that describe the content, before that is overwritten.
void attributes_drop_stale(int fd);

// Stamps a finished file. The stamp covers its size and mtime too, so any later write voids it.
void attributes_stamp(int fd, uint64_t fingerprint);

typedef enum { STAMP_MATCHES, STAMP_DIFFERS, STAMP_UNSUPPORTED } StampCheck;

// A missing file or stamp differs.
StampCheck attributes_check_stamp(const char *path, uint64_t fingerprint);
