// Filters pixels that are already in memory.
#pragma once

#include "pipeline/image_pipeline.h"

// Allocates the pixels of `output`, whose info is set, and runs `how` into them. Free the pixels
// even after a failure.
bool memory_image_receive(ImagePipeline how, MemoryImage *output, Error *error);

// `how` gives the chain, engine, workers and tuning, and in output_format only the depth.
// Free the output's pixels even after a failure.
bool memory_image_filter(const MemoryImage *input, ImagePipeline how, MemoryImage *output,
                         Error *error);
