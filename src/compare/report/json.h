#pragma once

#include "compare/suite.h"

// One object, without a line end.
void json_write_pair(FILE *out, const Suite *suite, const ImagePair *pair);
