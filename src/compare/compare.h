// Runs a comparison. Call suite_gather(), then compare_judge() and compare_conclude(), and then
// suite_free().
#pragma once

#include "compare/gather.h"

// Gives every pair its status. `on_judged` is called after each, by one thread at a time.
void compare_judge(Suite *suite, void (*on_judged)(void *self), void *self);

// Writes the HTML report, updates the goldens and writes the JUnit file, in that order and as far
// as each was asked for. It stops if the report fails, because the report is the only record of the
// goldens that an update replaces.
bool compare_conclude(Suite *suite, Error *error);
