// The result of comparing a pair, as --json prints it and the HTML report embeds it.
#pragma once

#include "base/json_output.h"
#include "compare/suite.h"

// Returns a new object, or NULL if memory runs out.
json_t *pair_as_json(const Suite *suite, const ImagePair *pair);
