// --in-place works on the only copy, so it refuses a file of which it would lose or leak a part.
#pragma once

#include "job/passthrough.h"

// Before any work. `metadata` is the input's, with no policy applied yet.
bool in_place_check_start(const Settings *settings, const Reader *reader, const Metadata *metadata,
                          const Passthrough *passthrough, Error *error);

// After the last pixel is read, and before the file is replaced. It reads on in the source, and
// gives `sink` what follows the picture if that is to stay.
bool in_place_finish(const Settings *settings, const Reader *reader, const Passthrough *passthrough,
                     Sink *sink, Error *error);

// Before the file is replaced: whether a redaction will leave the original under another name.
bool in_place_leaves_original(const Settings *settings, const char *path);
