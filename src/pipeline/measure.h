// Carries out the steps that must see the image before they can be planned (StepKind.measure).
//
// Such a step is a barrier. Every frame is taken through the steps before it, held in memory at 16
// bits, and shown to the step. The rest of the chain is then planned with what the step found, and
// starts from the frames in memory, so nothing is decoded or drawn twice.
#pragma once

#include "pipeline/image_pipeline.h"
#include "plan/shapes.h"

// One input's copy of a chain. The command's own chain is shared between threads, and never holds a
// measurement. Starts zeroed.
typedef struct {
    Chain rest;          // from the last step that measures to the end
    MemoryImage *frames; // as they reach that step, upright
    int frame_count;     // 1 if all frames are the same there
    Step *steps;         // copies of all steps; they own only their measurements
    int step_count;
} MeasuredChain;

typedef struct {
    FrameTime time; // for FROM..TO
    double delay;   // in seconds
} FrameTiming;

typedef struct {
    // Set as for filtering the first frame with the whole chain, but without a writer, an output
    // format or a canvas. It must have a reader and a sequence.
    ImagePipeline pipeline;
    int64_t max_pixels;
    int frame_count;
    FrameTiming (*timing_of)(const void *self, int frame);
    const void *self;
} MeasureRequest;

bool chain_measures(const Chain *chain);

// Predicts the channels of the chain's result before anything is measured, as if the steps that
// measure added none. The colour space of the pixels to measure depends on them.
PixelFormat measure_predict_format(PlanRequest request);

// Reads all frames, and has every step that measures do so, for a chain that has such a step. Call
// measured_chain_free() even after a failure.
bool measure_chain(MeasuredChain *measured, const MeasureRequest *request, Error *error);

// The image from which `rest` makes this frame.
static inline const MemoryImage *measured_frame(const MeasuredChain *measured, int frame) {
    return &measured->frames[measured->frame_count > 1 ? frame : 0];
}

void measured_chain_free(MeasuredChain *measured);
