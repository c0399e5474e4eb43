// The JUnit XML report, which CI servers read.
#pragma once

#include "compare/suite.h"

// Writes one test case for each pair.
void junit_write(FILE *out, const Suite *suite);
