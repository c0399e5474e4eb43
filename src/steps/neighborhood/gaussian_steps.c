// --blur and --sharpen
#include "effect/convolution.h"
#include "effect/separable.h"
#include "steps/steps.h"

#include <math.h>
#include <stdlib.h>

#include "effect/glsl_in_c.h"
#include "shaders/neighborhood/sharpen.glsl"

enum { SIGMA, BLUR_EDGE, AMOUNT = 1, SHARPEN_EDGE };

// From this sigma on, the image is blurred down to a coarse grid and up again, each time by sigma
// over root 2, which costs the same for any sigma. With the grid's pitch and the reach below, no
// picture can be more than 1.3 levels of 255 from the plain Gaussian.
#define COARSE_SIGMA 4
#define PITCH_IN_SIGMAS 0.9
#define REACH_IN_SIGMAS 3.3

static double gaussian(double distance, double sigma) {
    return exp(-distance * distance / (2 * sigma * sigma));
}

static int radius_of(double sigma) {
    return (int)ceil(3 * sigma);
}

static int coarse_reach(double sigma) {
    return (int)(sigma / M_SQRT2 * REACH_IN_SIGMAS);
}

// Point 0 of the grid lies at -reach.
typedef struct {
    int pitch, reach;
    double *weights; // from the centre outward
} Coarsening;

static void weigh_down(const void *self, int point, TapList *tap_list) {
    const Coarsening *grid = self;
    for (int away = -grid->reach; away <= grid->reach; away++)
        tap_list_add(tap_list, point * grid->pitch - grid->reach + away, grid->weights[abs(away)]);
}

static void weigh_up(const void *self, int at, TapList *tap_list) {
    const Coarsening *grid = self;
    for (int point = divide_up(at, grid->pitch); point * grid->pitch <= at + 2 * grid->reach;
         point++)
        tap_list_add(tap_list, point, grid->weights[abs(point * grid->pitch - grid->reach - at)]);
}

// The passes that weigh whole rows come first and last, as those that weigh columns cost more.
static bool add_coarse_blur(EffectBuilder *builder, double sigma, Edge edge, Error *error) {
    Coarsening grid = {(int)(sigma * PITCH_IN_SIGMAS), coarse_reach(sigma), NULL};
    grid.weights = allocate(grid.reach + 1, sizeof *grid.weights, error);
    for (int i = 0; grid.weights && i <= grid.reach; i++)
        grid.weights[i] = gaussian(i, sigma / M_SQRT2);
    const int lengths[] = {builder->shape.height, builder->shape.width};
    bool ok = grid.weights;
    for (int axis = 0; ok && axis < 2; axis++) {
        int points = (lengths[axis] - 1 + 2 * grid.reach) / grid.pitch + 1;
        ok = builder_add_separable(
            builder, (SeparableRule){axis, points, edge, false, weigh_down, &grid, false}, error);
    }
    for (int axis = 1; ok && axis >= 0; axis--)
        ok = builder_add_separable(
            builder, (SeparableRule){axis, lengths[axis], edge, false, weigh_up, &grid, true},
            error);
    free(grid.weights);
    return ok;
}

static bool add_blur(EffectBuilder *builder, double sigma, Edge edge, Error *error) {
    if (sigma >= COARSE_SIGMA)
        return add_coarse_blur(builder, sigma, edge, error);
    double weights[MAX_LINE_RADIUS + 1] = {1};
    for (int i = 1; i <= radius_of(sigma); i++)
        weights[i] = gaussian(i, sigma);
    return builder_add_line(builder, false, weights, radius_of(sigma), edge, error) &&
           builder_add_line(builder, true, weights, radius_of(sigma), edge, error);
}

static bool blur_effects(const Step *step, const EffectInput *input, Effect *effects,
                         Error *error) {
    EffectBuilder builder = builder_start(input, effects);
    double sigma = step->arguments[SIGMA].number;
    bool ok =
        sigma == 0 || add_blur(&builder, sigma, (Edge)step->arguments[BLUR_EDGE].number, error);
    effects->obscures = true;
    return ok;
}

const StepKind step_blur = {
    .name = "blur",
    .usage = "SIGMA",
    .summary = "Gaussian blur",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "3",
    .can_redact = true,
    .parameters = {[SIGMA] = {.name = "sigma", .help = "in pixels", .min = 0, .max = 500},
                   [BLUR_EDGE] = EDGE_PARAMETER},
    .positional = 1,
    .effects = blur_effects,
};

// A neighbour counts by its alpha over the centre's, which is not separable, so that takes a
// fallback pass.
static bool add_whole_gaussian(EffectBuilder *builder, double sigma, Edge edge, Error *error) {
    int radius = radius_of(sigma);
    int side = 2 * radius + 1;
    double *weights = allocate(side * side, sizeof *weights, error);
    if (!weights)
        return false;
    Convolution convolution = {{side, side, 1, edge}, weights, .keeps_alpha = true};
    for (int y = -radius, i = 0; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            convolution.divisor += weights[i++] = x || y ? gaussian(hypot(x, y), sigma) : 1;
    bool ok = convolution_effect(&convolution, true, builder->next, error);
    builder->next++->fallback_reach = sigma >= COARSE_SIGMA ? 2 * coarse_reach(sigma) : radius;
    free(weights);
    return ok;
}

static bool sharpen_effects(const Step *step, const EffectInput *input, Effect *effects,
                            Error *error) {
    double sigma = step->arguments[SIGMA].number;
    Edge edge = (Edge)step->arguments[SHARPEN_EDGE].number;
    if (sigma == 0)
        return true;
    EffectBuilder builder = builder_start(input, effects);
    builder_ignore_alpha(&builder);
    if (!add_blur(&builder, sigma, edge, error))
        return false;
    builder.next[-1].reads_centre = true;
    if (input->format.alpha && !add_whole_gaussian(&builder, sigma, edge, error))
        return false;
    *builder.next = (Effect){.shader = SHADER_sharpen, .reads_centre = true};
    EFFECT_SET_UNIFORMS(builder.next,
                        (SharpenUniforms){(int)lround(step->arguments[AMOUNT].number * 65536)});
    return true;
}

const StepKind step_sharpen = {
    .name = "sharpen",
    .usage = "SIGMA",
    .summary = "Unsharp mask: add the difference from a blur",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "2,amount=3",
    .parameters =
        {[SIGMA] = {.name = "sigma", .help = "of the blur, in pixels", .min = 0, .max = 20},
         [AMOUNT] = {.name = "amount",
                     .help = "what the difference is multiplied by",
                     .min = 0,
                     .max = 100,
                     .fallback = "1"},
         [SHARPEN_EDGE] = EDGE_PARAMETER},
    .positional = 1,
    .effects = sharpen_effects,
};
