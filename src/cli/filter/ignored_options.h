// Warns of encoding options that had no effect.
#pragma once

#include "cli/filter/filter_options.h"

// Call this after a run. It warns of each option that none of the run's output formats uses.
void ignored_options_warn(const FilterCommand *command);
