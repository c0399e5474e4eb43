// Writes over a file that no rename can replace, because it is a mount point.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Returns whether the file is a mount point; false if the kernel is too old to tell.
bool path_is_mount_point(const char *path);

typedef enum { OVERWRITE_DONE, OVERWRITE_NOT_BEGUN, OVERWRITE_PARTIAL } Overwrite;

// Copies all of the file `from` over `path`, and waits for the disk. Room is reserved first, so
// that a full disk leaves the old content. A `fingerprint` that is not 0 is stamped on the result.
// A failure sets errno.
Overwrite overwrite_file(const char *path, int from, uint64_t fingerprint);
