// The hash by which a later run recognises outputs that are up to date.
#pragma once

#include "cli/filter/filter_options.h"

// The fingerprint covers everything that decides what an input becomes: the release, the steps, the
// files that they read, and the options. Which inputs are taken, where they go and how the run is
// shown do not count.
uint64_t filter_fingerprint(const FilterCommand *command);
