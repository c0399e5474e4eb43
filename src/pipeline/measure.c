#include "pipeline/measure.h"

#include "pipeline/memory_image.h"

#include <stdlib.h>

bool chain_measures(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind->measure)
            return true;
    return false;
}

// The steps from `first` up to `end`, as a chain that owns nothing. Their regions stay in force.
static Chain slice(Chain chain, int first, int end) {
    chain.ends_with_region &= end == chain.count;
    chain.steps += first;
    chain.animated_values += first;
    chain.count = end - first;
    return chain;
}

PixelFormat measure_predict_format(PlanRequest request) {
    const Chain *chain = request.chain;
    for (int i = 0; i < chain->count; i++) {
        const Step *step = &chain->steps[i];
        Chain single = slice(*chain, i, i + 1);
        PlanRequest part = request;
        part.chain = &single;
        // Sizes are not known yet, so a step that refuses this one may well accept the real one.
        Shape result;
        Error ignored;
        if (!step->kind->measure && plan_result(&part, &result, &ignored))
            request.input = result;
        else if (step->kind->makes_gray && chain_regions(chain, step).count == 0)
            request.input.format.colors = 1;
    }
    return request.input.format;
}

static bool copy_steps(MeasuredChain *measured, const Chain *chain, Error *error) {
    measured->steps = allocate(chain->count, sizeof *measured->steps, error);
    if (!measured->steps)
        return false;
    for (int i = 0; i < chain->count; i++) {
        Step *step = &measured->steps[measured->step_count++];
        *step = chain->steps[i];
        if (!step->kind->measure)
            continue;
        step->measurement = allocate(1, step->kind->measurement_size, error);
        if (!step->measurement)
            return false;
    }
    return true;
}

static void free_frames(MemoryImage *frames, int count) {
    for (int i = 0; frames && i < count; i++)
        free(frames[i].pixels);
    free(frames);
}

static bool changes_with_time(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind->follows_clock)
            return true;
    return chain_first_animated(chain) != NULL;
}

static void release_sequence(void *sequence) {
    sequence_free(sequence);
}

// The steps before each barrier have a sequence of their own, because a sequence keeps things by
// the number of a step, and each slice counts from 0. It lasts as long as the `outer` one.
static Sequence *sequence_before(Sequence *outer, int barrier, Error *error) {
    Sequence *sequence = sequence_keep(outer, barrier, sizeof *sequence, release_sequence, error);
    if (sequence) {
        sequence->frame = outer->frame;
        sequence->seconds = outer->seconds;
    }
    return sequence;
}

// Runs `pipeline` into a new image of 16 bits.
static bool make_frame(ImagePipeline pipeline, int64_t max_pixels, MemoryImage *frame,
                       Error *error) {
    const ImageInfo *input = pipeline.pixels ? &pipeline.pixels->info : &pipeline.reader->info;
    PlanRequest request = {
        .chain = pipeline.chain,
        .input = {upright_width(input), upright_height(input),
                  pipeline.to_srgb ? to_srgb_format(pipeline.to_srgb) : input->format},
        .background = pipeline.background,
        .max_pixels = max_pixels,
    };
    Shape shape;
    if (!plan_result(&request, &shape, error))
        return false;
    shape.format.depth = 16;
    frame->info = (ImageInfo){.width = shape.width, .height = shape.height, .format = shape.format};
    return memory_image_receive(pipeline, frame, error);
}

// Takes one frame through all steps of pipeline.chain but the last, and shows it to that one.
static bool measure_frame(const MeasureRequest *request, ImagePipeline pipeline, int index,
                          MemoryImage *frame, Error *error) {
    FrameTiming timing = request->timing_of(request->self, index);
    Sequence *sequence = pipeline.sequence;
    sequence->interval = timing.delay;
    Chain evaluated;
    bool ok = chain_evaluate(pipeline.chain, timing.time, &evaluated, error);
    if (ok) {
        Chain before = evaluated;
        const Step *step = &evaluated.steps[--before.count];
        before.ends_with_region = false;
        pipeline.chain = &before;
        ok = make_frame(pipeline, request->max_pixels, frame, error);
        if (ok)
            step->kind->measure(step, frame, (void *)step->measurement);
    }
    chain_free_evaluated(&evaluated);
    sequence->frame++;
    sequence->seconds += timing.delay;
    return ok;
}

// Replaces the frames in memory, or at first the reader's, by those that reach step `barrier`.
// They are now at step `first`.
static bool advance_to(MeasuredChain *measured, const MeasureRequest *request, const Chain *chain,
                       int first, int barrier, Error *error) {
    Chain steps = slice(*chain, first, barrier + 1);
    ImagePipeline pipeline = request->pipeline;
    bool has_one_input = measured->frames
                             ? measured->frame_count == 1
                             : pipeline.sequence->is_still || request->frame_count == 1;
    int count = has_one_input && !changes_with_time(&steps) ? 1 : request->frame_count;
    pipeline.chain = &steps;
    pipeline.sequence = sequence_before(pipeline.sequence, barrier, error);
    MemoryImage *frames = pipeline.sequence ? allocate(count, sizeof *frames, error) : NULL;
    if (!frames)
        return false;
    pipeline.sequence->is_still = has_one_input && count > 1;
    if (measured->frames) {
        pipeline.reader = NULL;
        pipeline.to_srgb = NULL;
    }
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        pipeline.pixels = measured->frames ? measured_frame(measured, i) : NULL;
        ok = measure_frame(request, pipeline, i, &frames[i], error) ||
             (count > 1 && FAIL_IN(error, "frame %d", i + 1));
        if (measured->frames && !has_one_input) {
            free(measured->frames[i].pixels);
            measured->frames[i].pixels = NULL;
        }
    }
    free_frames(measured->frames, measured->frame_count);
    measured->frames = frames;
    measured->frame_count = count;
    return ok;
}

bool measure_chain(MeasuredChain *measured, const MeasureRequest *request, Error *error) {
    Chain chain = *request->pipeline.chain;
    if (!copy_steps(measured, &chain, error))
        return false;
    chain.steps = measured->steps;
    int first = 0;
    for (int i = 0; i < chain.count; i++) {
        if (!chain.steps[i].kind->measure)
            continue;
        if (!advance_to(measured, request, &chain, first, i, error))
            return false;
        first = i;
    }
    measured->rest = slice(chain, first, chain.count);
    return true;
}

void measured_chain_free(MeasuredChain *measured) {
    for (int i = 0; i < measured->step_count; i++)
        free((void *)measured->steps[i].measurement);
    free(measured->steps);
    free_frames(measured->frames, measured->frame_count);
}
