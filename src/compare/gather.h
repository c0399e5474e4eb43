#pragma once

#include "compare/suite.h"

// Checks the request, and finds its pairs; there is always one, if only to say that there are no
// images. Nothing is written. Call suite_free() even after a failure.
bool suite_gather(Suite *suite, const Request *request, Error *error);
