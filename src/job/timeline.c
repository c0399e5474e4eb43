#include "job/timeline.h"

#include <sys/stat.h>

static int count_frames(const Settings *settings, const ImageInfo *info) {
    return settings->frames ? settings->frames : settings->first_frame ? 1 : info->frames;
}

int timeline_count_of_file(const Settings *settings, const char *path) {
    struct stat status;
    if (settings->frames || settings->first_frame)
        return MAX(settings->frames, 1);
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    Error ignored;
    ReadOptions options = {.max_pixels = settings->max_pixels};
    Source *source = source_open(path, &ignored);
    Reader *reader = source ? reader_open(source, &options, &ignored) : NULL;
    int count = reader ? count_frames(settings, &reader->info) : 0;
    reader_close(reader);
    source_close(source);
    return count;
}

bool timeline_refuse_animated(const Settings *settings, Error *error) {
    const AnimatedValue *animated = chain_first_animated(&settings->chain);
    return !animated ||
           FAIL(error, ERROR_USAGE, "--%s %s: FROM..TO needs --frames N, or an animation to filter",
                animated->kind->name, animated->value);
}

bool timeline_make(Timeline *timeline, const Settings *settings, const Reader *reader,
                   Error *error) {
    const ImageInfo *info = &reader->info;
    bool is_filtered = info->frames > 1 && !settings->first_frame;
    *timeline = (Timeline){
        .settings = settings,
        .count = count_frames(settings, info),
        .plays = is_filtered ? info->plays : 0,
        .is_still = settings->frames > 1,
        .frames = is_filtered && !settings->fps ? BLOB_ITEMS(&reader->frames, Frame) : NULL,
    };
    if (info->frames > 1 && settings->first_frame && settings->in_place)
        return FAIL(error, ERROR_IMAGE,
                    "it is an animation, whose %d frames --first-frame --in-place would lose",
                    info->frames);
    if (is_filtered && settings->frames)
        return FAIL(error, ERROR_USAGE,
                    "it is an animation already; leave out --frames, or add --first-frame");
    return is_filtered || settings->frames || timeline_refuse_animated(settings, error);
}

double timeline_delay(const Timeline *timeline, int frame) {
    double fps = timeline->settings->fps;
    return timeline->frames ? timeline->frames[frame].delay : 1 / (fps ? fps : DEFAULT_FPS);
}

FrameTime timeline_time(const Timeline *timeline, int frame) {
    int last = timeline->settings->loops ? timeline->count : MAX(timeline->count - 1, 1);
    return (FrameTime){frame, last};
}

bool timeline_evaluate(const Timeline *timeline, int frame, Chain *evaluated, Error *error) {
    const Chain *chain =
        timeline->measured ? &timeline->measured->rest : &timeline->settings->chain;
    return chain_evaluate(chain, timeline_time(timeline, frame), evaluated, error);
}

// After measuring, a frame starts from its image in memory. The output's depth still follows the
// input's.
static PlanRequest request_for(const Timeline *timeline, int frame, PlanRequest request) {
    if (!timeline->measured)
        return request;
    const ImageInfo *info = &measured_frame(timeline->measured, frame)->info;
    int depth = request.input.format.depth;
    request.chain = &timeline->measured->rest;
    request.input = (Shape){info->width, info->height, info->format};
    request.input.format.depth = depth;
    return request;
}

// Checks one frame's shape. Building a plan is too costly to do twice for every frame, so only the
// last frame's is built here. Errors that only a plan finds, such as too much gain, show at one end
// of a range, and the first frame is planned before anything is written.
static bool check_frame(const Timeline *timeline, int frame, PlanRequest request, Shape *result,
                        Error *error) {
    Chain evaluated;
    Plan plan = {0};
    request = request_for(timeline, frame, request);
    request.chain = &evaluated;
    request.output_depth = 8;
    bool ok = timeline_evaluate(timeline, frame, &evaluated, error) &&
              plan_result(&request, result, error) &&
              (frame < timeline->count - 1 || plan_build(&plan, &request, error));
    plan_free(&plan);
    chain_free_evaluated(&evaluated);
    return ok || FAIL_IN(error, "frame %d", frame + 1);
}

bool timeline_result(const Timeline *timeline, PlanRequest request, Shape *result, Error *error) {
    if (!timeline->measured && chain_measures(request.chain)) {
        *result = (Shape){.format = measure_predict_format(request)};
        return true;
    }
    if (!chain_first_animated(request.chain)) {
        request = request_for(timeline, 0, request);
        return plan_result(&request, result, error);
    }
    // The result is that of centring the smallest frame, with the channels of all frames, on a
    // canvas of the largest width and height.
    PlanRequest centring = request;
    Shape *least = &centring.input;
    centring.chain = &(Chain){0};
    *least = (Shape){MAX_SIDE, MAX_SIDE, {1, false, request.input.format.depth}};
    for (int frame = 0; frame < timeline->count; frame++) {
        Shape shape;
        if (!check_frame(timeline, frame, request, &shape, error))
            return false;
        least->width = MIN(least->width, shape.width);
        least->height = MIN(least->height, shape.height);
        least->format.colors = MAX(least->format.colors, shape.format.colors);
        least->format.alpha |= shape.format.alpha;
        centring.canvas[0] = MAX(centring.canvas[0], shape.width);
        centring.canvas[1] = MAX(centring.canvas[1], shape.height);
    }
    return plan_result(&centring, result, error);
}
