// Images of kinds that we cannot read, known by their first bytes.
#pragma once

#include "base/bytes.h"

enum { FOREIGN_SIGNATURE_BYTES = 256 };

// The name of the format whose signature `start` begins with, or NULL.
const char *foreign_kind(Bytes start);
