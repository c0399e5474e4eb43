#pragma once

#include "compare/suite.h"

// The report for people: one page that holds the results, the images of the failures, and the
// viewer of compare/page/.
bool html_write(FILE *out, Suite *suite, Error *error);
