// Filters one image or animation into another.
#pragma once

#include "job/job_spec.h"

// `timings` may be NULL.
bool job_run(const Job *job, Timings *timings, Error *error);
