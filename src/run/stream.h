// Filters image after image from one input, and writes each as soon as it is done.
#pragma once

#include "run/destination.h"
#include "run/job.h"

// The frames go to numbered files if `numbered` is given, else one after the other to job.output.
// The first bad frame ends it.
bool stream_run(Job job, const Destination *numbered, Timings *timings, Error *error);
