// Refuses, before anything is written, outputs that would replace an input or each other.
#pragma once

#include "compare/suite.h"

// Decides whether --diff is a file or a folder, and makes the checks that do not need the list of
// pairs.
bool outputs_settle(Suite *suite, Error *error);

bool outputs_spare_inputs(const Suite *suite, Error *error);
