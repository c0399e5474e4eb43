// --resize
#include "base/number.h"
#include "effect/resample.h"
#include "steps/steps.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { SIZE, FIT, FILTER, ENLARGE };
enum { FIT_INSIDE, FIT_COVER, FIT_PAD, FIT_FILL };

// A JPEG is decoded at no less than this many times the target, so that the resampling filter still
// decides the quality.
#define LEAST_OVERSIZE 1.5

typedef struct {
    double factor; // for N%, else 0
    int sides[2];  // 0 where one is left out
} Target;

static const char *scan_side(const char *text, int *side) {
    if (!isdigit((unsigned char)*text))
        return text;
    char *end = NULL;
    long value = strtol(text, &end, 10);
    *side = (int)value;
    return value >= 1 && value <= MAX_SIDE ? end : "?";
}

static bool parse_target(const char *text, Target *target) {
    double percent = 0;
    const char *end = number_scan(text, &percent);
    if (end && strcmp(end, "%") == 0) {
        target->factor = percent / 100;
        return percent > 0 && percent <= 1e6;
    }
    end = scan_side(text, &target->sides[0]);
    if (*end == 'x' || *end == 'X')
        end = scan_side(end + 1, &target->sides[1]);
    return !*end && (target->sides[0] || target->sides[1]);
}

static bool load_target(Step *step, const char *beside, Error *error) {
    (void)beside;
    Target *target = step->loaded = allocate(1, sizeof *target, error);
    if (!target)
        return false;
    if (!parse_target(step->arguments[SIZE].text, target))
        return FAIL(
            error, ERROR_USAGE,
            "--resize: '%s' is not W, xH or WxH with sides from 1 to %d, or N%% up to 1000000%%",
            step->arguments[SIZE].text, MAX_SIDE);
    return step->arguments[FIT].number == FIT_INSIDE || (target->sides[0] && target->sides[1]) ||
           FAIL(error, ERROR_USAGE, "--resize: fit=%s needs both sides, as in 800x600",
                step->arguments[FIT].text);
}

// The whole image is scaled, and the middle of that is shown on the canvas. The sizes are doubles,
// as they may be beyond any limit.
typedef struct {
    double scaled[2], canvas[2];
} Sizes;

static Sizes sizes_of(const Step *step, int width, int height) {
    const Target *target = step->loaded;
    int fit = (int)step->arguments[FIT].number;
    const double sides[2] = {width, height};
    const double factors[2] = {target->sides[0] / sides[0], target->sides[1] / sides[1]};
    // One side settles the factor. Multiplying before dividing keeps an exact half exact.
    int leading =
        factors[0] == 0 || (factors[1] > 0 && (factors[1] > factors[0]) == (fit == FIT_COVER));
    Sizes sizes;
    for (int i = 0; i < 2; i++) {
        int by = fit == FIT_FILL ? i : leading;
        double side = target->factor > 0 ? sides[i] * target->factor * (1 + 1e-14)
                                         : sides[i] * target->sides[by] / sides[by];
        sizes.scaled[i] =
            fmax(round(step->arguments[ENLARGE].number > 0 ? side : fmin(side, sides[i])), 1);
        sizes.canvas[i] = fit == FIT_PAD     ? target->sides[i]
                          : fit == FIT_COVER ? fmin(target->sides[i], sizes.scaled[i])
                                             : sizes.scaled[i];
    }
    return sizes;
}

static int resize_eighths(const Step *step, int width, int height) {
    Sizes sizes = sizes_of(step, width, height);
    double least = LEAST_OVERSIZE * fmax(sizes.scaled[0] / width, sizes.scaled[1] / height);
    // Only these scales have fast code in libjpeg-turbo.
    int eighths = least <= 0.125 ? 1 : least <= 0.25 ? 2 : least <= 0.5 ? 4 : 0;
    return step->arguments[FILTER].number == FILTER_NEAREST ? 0 : eighths;
}

static bool resize_reshape(const Step *step, EffectInput *image, Error *error) {
    Sizes sizes = sizes_of(step, image->width, image->height);
    if (sizes.canvas[0] > sizes.scaled[0] || sizes.canvas[1] > sizes.scaled[1])
        image->format = format_with_background(image->format, image->background);
    return image_set_size(image, sizes.canvas[0], sizes.canvas[1], error);
}

static bool resize_effects(const Step *step, const EffectInput *input, Effect *effects,
                           Error *error) {
    Sizes sizes = sizes_of(step, input->width, input->height);
    EffectBuilder builder = builder_start(input, effects);
    const Reduction *reduction = &input->reduction;
    double scale = reduction->eighths ? reduction->eighths / 8.0 : 1;
    if (reduction->eighths) {
        builder.shape.width = reduction->width;
        builder.shape.height = reduction->height;
    }
    Scaling axes[2];
    int margins[2];
    for (int i = 0; i < 2; i++) {
        int length = (int)fmin(sizes.scaled[i], sizes.canvas[i]);
        double pitch = (i ? input->height : input->width) * scale / sizes.scaled[i];
        double cut = floor((sizes.scaled[i] - length) / 2);
        axes[i] = (Scaling){length, (i ? reduction->top : reduction->left) + cut * pitch, pitch};
        margins[i] = ((int)sizes.canvas[i] - length) / 2;
    }
    if (!builder_add_scaling(&builder, (Filter)step->arguments[FILTER].number, axes[0], axes[1],
                             error))
        return false;
    builder_add_place(&builder, (int)sizes.canvas[0], (int)sizes.canvas[1], margins[0], margins[1],
                      input->background);
    return true;
}

const StepKind step_resize = {
    .name = "resize",
    .usage = "SIZE",
    .summary = "Scale to W, xH, WxH or N%",
    .family = FAMILY_GEOMETRY,
    .example = "120x120,fit=cover",
    .decoding_eighths = resize_eighths,
    .parameters =
        {
            [SIZE] = {.name = "size",
                      .type = PARAMETER_PIXELS,
                      .help = "as in 800, x600, 800x600 or 50%"},
            [FIT] = {.name = "fit",
                     .type = PARAMETER_CHOICE,
                     .help = "within WxH; cropped to it; centred on it; or stretched to it",
                     .choices = (const char *const[]){"inside", "cover", "pad", "fill", NULL},
                     .fallback = "inside"},
            [FILTER] = {.name = "filter",
                        .type = PARAMETER_CHOICE,
                        .help = "from the sharpest to the plainest",
                        .choices = (const char *const[]){"lanczos3", "mitchell", "bilinear", "box",
                                                         "nearest", NULL},
                        .fallback = "lanczos3"},
            [ENLARGE] = {.name = "enlarge",
                         .type = PARAMETER_CHOICE,
                         .help = "whether a smaller image is scaled up",
                         .choices = (const char *const[]){"no", "yes", NULL},
                         .fallback = "yes"},
        },
    .positional = 1,
    .is_geometry = true,
    .load = load_target,
    .reshape = resize_reshape,
    .effects = resize_effects,
};
