#pragma once

#include "compare/suite.h"

// A test case for each pair, in the XML that CI servers read.
void junit_write(FILE *out, const Suite *suite);
