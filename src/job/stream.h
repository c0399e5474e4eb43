// Filters image after image from one input, and writes each as soon as it is done.
#pragma once

#include "job/job.h"

// Unless the outputs are numbered, all images go to job.output: into one animation if that is a
// file that can hold one, else one after the other. The first image that fails ends the stream.
bool stream_run(Job job, Timings *timings, Error *error);
