// The filter command over many files.
#pragma once

#include "cli/filter/filter_options.h"
#include "job/destination.h"

// Finds the input files, and refuses outputs that would clash. Nothing is written. Free `inputs`
// even after a failure.
bool filter_batch_gather(const FilterCommand *command, const Destination *destination,
                         Inputs *inputs, Error *error);

// Runs the batch, shows its progress, and names each file that fails. If any did, `error` gives
// their count.
bool filter_batch_run(const FilterCommand *command, const Destination *destination,
                      const Inputs *inputs, Engine *engine, Timings *timings, Error *error);
