// Handles jobs whose steps change no pixel, or only crop, flip and turn. The compressed picture of
// a JPEG or a WebP, or with --in-place of a PNG, then passes through without being encoded again,
// and the file's extras may stay.
#pragma once

#include "job/job_spec.h"
#include "job/output_spec.h"

// Returns false if the settings alone rule out copying. It may be called before the input is
// opened.
bool passthrough_may_copy(const Settings *settings);

// Decides what passes through. Call it between output_spec_decide() and output_spec_settle(), with
// `passthrough` zeroed.
bool passthrough_decide(Passthrough *passthrough, const Job *job, const Reader *reader,
                        const Format *format, const OutputSpec *output_spec, Error *error);

// Writes all frames at once. Call it instead of image_pipeline_run() if `passthrough` copies or
// keeps extras.
bool passthrough_run(const Passthrough *passthrough, const ImagePipeline *pipeline,
                     const ImageInfo *info, const EncodeOptions *options, Sink *sink,
                     Timings *timings, Error *error);
