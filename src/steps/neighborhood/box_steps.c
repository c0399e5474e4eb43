// --box-blur and --pixelate: plain means over squares.
#include "effect/separable.h"
#include "steps/steps.h"

#include <math.h>

// The line, with its margins, is cut into blocks. A first pass gives each pixel the mean from its
// block's start up to itself; a box is then a few whole blocks and two such parts.
typedef struct {
    int radius, block;
} Box;

static void weigh_start_of_block(const void *self, int at, TapList *tap_list) {
    const Box *box = self;
    for (int i = at - at % box->block; i <= at; i++)
        tap_list_add(tap_list, i - box->radius, 1);
}

static void weigh_box(const void *self, int first, TapList *tap_list) {
    const Box *box = self;
    int last = first + 2 * box->radius;
    tap_list_add(tap_list, first - 1, -(first % box->block));
    for (int end = round_up(first + 1, box->block) - 1; end < last; end += box->block)
        tap_list_add(tap_list, end, box->block);
    tap_list_add(tap_list, last, last % box->block + 1);
}

static bool add_box(EffectBuilder *builder, bool of_columns, int radius, Edge edge, Error *error) {
    if (radius <= MAX_LINE_RADIUS) {
        double weights[MAX_LINE_RADIUS + 1];
        for (int i = 0; i <= radius; i++)
            weights[i] = 1;
        return builder_add_line(builder, of_columns, weights, radius, edge, error);
    }
    int length = builder_length(builder, of_columns);
    Box box = {radius, round_up((int)sqrt(3 * radius), 4)};
    SeparableRule parts = {of_columns, length + 2 * radius, edge, true, weigh_start_of_block, &box,
                           false};
    SeparableRule whole = {of_columns, length, EDGE_REPEAT, true, weigh_box, &box, false};
    return builder_add_separable(builder, parts, error) &&
           builder_add_separable(builder, whole, error);
}

static bool box_blur_effects(const Step *step, const EffectInput *input, Effect *effects,
                             Error *error) {
    EffectBuilder builder = builder_start(input, effects);
    int radius = (int)step->arguments[0].number;
    Edge edge = (Edge)step->arguments[1].number;
    // A window along columns is the cheaper last pass, but a separable pass along columns cannot
    // end a step.
    bool columns_first = radius > MAX_LINE_RADIUS;
    bool ok = radius == 0 || (add_box(&builder, columns_first, radius, edge, error) &&
                              add_box(&builder, !columns_first, radius, edge, error));
    effects->obscures = true;
    return ok;
}

const StepKind step_box_blur = {
    .name = "box-blur",
    .usage = "R",
    .summary = "The mean of a square of side 2R+1",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "5",
    .can_redact = true,
    .parameters = {RADIUS_PARAMETER(1000), EDGE_PARAMETER},
    .positional = 1,
    .effects = box_blur_effects,
};

typedef struct {
    int side, length;
} Blocks;

static void weigh_block(const void *self, int block, TapList *tap_list) {
    const Blocks *blocks = self;
    for (int i = block * blocks->side; i < MIN((block + 1) * blocks->side, blocks->length); i++)
        tap_list_add(tap_list, i, 1);
}

static void weigh_copy(const void *self, int at, TapList *tap_list) {
    tap_list_add(tap_list, at / ((const Blocks *)self)->side, 1);
}

static bool pixelate_effects(const Step *step, const EffectInput *input, Effect *effects,
                             Error *error) {
    int side = (int)step->arguments[0].number;
    if (side == 1)
        return true;
    EffectBuilder builder = builder_start(input, effects);
    const Blocks blocks[] = {{side, input->height}, {side, input->width}};
    for (int axis = 0; axis < 2; axis++) {
        SeparableRule means = {axis, divide_up(blocks[axis].length, side), .weigh = weigh_block,
                               .self = &blocks[axis]};
        if (!builder_add_separable(&builder, means, error))
            return false;
    }
    builder_settle(&builder);
    builder.blending = BLEND_STRAIGHT;
    for (int axis = 1; axis >= 0; axis--) {
        SeparableRule copies = {axis, blocks[axis].length, .weigh = weigh_copy,
                                .self = &blocks[axis], .may_be_coarse = true};
        if (!builder_add_separable(&builder, copies, error))
            return false;
    }
    effects->obscures = true;
    return true;
}

const StepKind step_pixelate = {
    .name = "pixelate",
    .usage = "N",
    .summary = "The mean of each N by N block",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "12",
    .can_redact = true,
    .parameters = {{.name = "side",
                    .type = PARAMETER_WHOLE,
                    .help = "in pixels; blocks start at the image's top left",
                    .min = 1,
                    .max = 100000}},
    .positional = 1,
    .effects = pixelate_effects,
};
