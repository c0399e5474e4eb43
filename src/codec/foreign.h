// Images of kinds that we cannot read, known by their first bytes.
#pragma once

#include "base/bytes.h"

enum { FOREIGN_SIGNATURE_BYTES = 256 };

// The kind's name, or NULL.
const char *foreign_kind(Bytes start);
