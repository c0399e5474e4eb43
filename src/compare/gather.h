// Turns the operands of a comparison, which are files or folders, into pairs of images.
#pragma once

#include "compare/suite.h"

// Checks the request and finds its pairs. If there are no images, it makes one pair that reports
// this. Nothing is written. Call suite_free() even after a failure.
bool suite_gather(Suite *suite, const Request *request, Error *error);
