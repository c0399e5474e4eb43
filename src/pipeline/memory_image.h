// Filters pixels that are already in memory.
#pragma once

#include "pipeline/image_pipeline.h"

// Allocates the pixels of `output`, whose info must be set, and runs the pipeline `how` into them.
// Free the pixels even after a failure.
bool memory_image_receive(ImagePipeline how, MemoryImage *output, Error *error);

// Filters an image in memory. `how` gives the chain, the engine, the workers and the tuning; of its
// output_format, only the depth is used. Free the output's pixels even after a failure.
bool memory_image_filter(const MemoryImage *input, ImagePipeline how, MemoryImage *output,
                         Error *error);
