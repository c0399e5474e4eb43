// Jobs whose steps change no pixel, or only crop, flip and turn: a JPEG's or WebP's coded picture,
// and in place a PNG's, then passes through without being encoded again, and a file's extras may
// stay.
#pragma once

#include "job/job_spec.h"
#include "job/output_spec.h"

// Before the input is opened: false if passthrough_decide() is sure not to copy.
bool passthrough_may_copy(const Settings *settings);

// Between output_spec_decide() and output_spec_settle(). `passthrough` starts zeroed.
bool passthrough_decide(Passthrough *passthrough, const Job *job, const Reader *reader,
                        const Format *format, const OutputSpec *output_spec, Error *error);

// In the place of image_pipeline_run(), for all frames at once, if it copies or keeps extras.
bool passthrough_run(const Passthrough *passthrough, const ImagePipeline *pipeline,
                     const ImageInfo *info, const EncodeOptions *options, Sink *sink,
                     Timings *timings, Error *error);
