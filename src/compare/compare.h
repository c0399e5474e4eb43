// A whole comparison: `suite_gather()`, then these two, then `suite_free()`.
#pragma once

#include "compare/gather.h"

// Gives every pair its status. `on_judged` is called after each, by one thread at a time.
void compare_judge(Suite *suite, void (*on_judged)(void *self), void *self);

// Writes the report, then updates the goldens, then writes the JUnit file, as far as each is asked
// for. It stops if the report fails, which would have been the last sight of the old goldens.
bool compare_conclude(Suite *suite, Error *error);
