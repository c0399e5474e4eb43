// The extended attributes of an output file: those that it inherits from the file that it replaces,
// and a stamp that records which command made it. It is not an error if the file system has no
// extended attributes.
#pragma once

#include <stdint.h>

// Copies the attributes of `path`, including access control lists, to `fd`. Attributes that
// describe the old content are left out.
void attributes_copy(const char *path, int fd);

// Removes the attributes that describe the content, before that is overwritten.
void attributes_drop_stale(int fd);

// Stamps a finished file. The stamp covers its size and mtime too, so any later write voids it.
void attributes_stamp(int fd, uint64_t fingerprint);

typedef enum { STAMP_MATCHES, STAMP_DIFFERS, STAMP_UNSUPPORTED } StampCheck;

// Compares the file's stamp with `fingerprint`. A missing file or a missing stamp counts as
// different.
StampCheck attributes_check_stamp(const char *path, uint64_t fingerprint);
