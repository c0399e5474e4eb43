// --in-place works on the only copy, so it refuses a file of which it would lose or leak a part.
#pragma once

#include "job/passthrough.h"

// Makes the checks that are possible before any pixel is read. `metadata` is the input's, with no
// policy applied yet.
bool in_place_check_start(const Settings *settings, const Reader *reader, const Metadata *metadata,
                          const Passthrough *passthrough, Error *error);

// Checks what follows the picture in the source, and copies it to `sink` if it is to stay. Call it
// after the last pixel is read, and before the file is replaced.
bool in_place_finish(const Settings *settings, const Reader *reader, const Passthrough *passthrough,
                     Sink *sink, Error *error);

// Whether a redaction will leave the original under another hard link. Call it before the file is
// replaced.
bool in_place_leaves_original(const Settings *settings, const char *path);
