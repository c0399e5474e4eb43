#pragma once

#include "cli/filter_options.h"

// After a run: warns of each option that none of its output formats heeds.
void ignored_options_warn(const FilterCommand *command);
