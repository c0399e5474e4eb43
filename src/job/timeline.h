// The frames that one input gives: how many, how long each lasts, and what the chain is in each.
// A single image is a timeline of one frame.
#pragma once

#include "job/settings.h"
#include "pipeline/measure.h"
#include "plan/plan.h"

typedef struct {
    const Settings *settings;
    int count;
    int plays;           // 0 for ever
    bool is_still;       // it makes several frames from one image
    const Frame *frames; // the reader's, if their timing is kept
    // Set once the steps that measure have done so. Frames then start from its images.
    const MeasuredChain *measured;
} Timeline;

// Refuses what the settings cannot do with this input.
bool timeline_make(Timeline *timeline, const Settings *settings, const Reader *reader,
                   Error *error);

// The number of frames that a file will give, found before its job runs. It is 0 if the file cannot
// be read, or can be read only once.
int timeline_count_of_file(const Settings *settings, const char *path);

// Fails with an ERROR_USAGE if a step has FROM..TO. Call it when there is only one frame.
bool timeline_refuse_animated(const Settings *settings, Error *error);

// How long the frame is shown, in seconds.
double timeline_delay(const Timeline *timeline, int frame);

FrameTime timeline_time(const Timeline *timeline, int frame);

// Gives the steps that remain to be run, as they are in this frame. Call chain_free_evaluated()
// even after a failure.
bool timeline_evaluate(const Timeline *timeline, int frame, Chain *evaluated, Error *error);

// Like plan_result(), but gives the size and the channels that hold every frame. It checks each
// frame, so that none is written if a later one cannot be made. While a step has yet to measure the
// image, the size is 0 and the channels are a prediction.
bool timeline_result(const Timeline *timeline, PlanRequest request, Shape *result, Error *error);
