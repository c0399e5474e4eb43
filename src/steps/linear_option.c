// --linear, which loads the chain's table for shaders/common/blend.glsl.
#include "effect/weights.h"
#include "steps/steps.h"

#include <math.h>

static double light_of(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double value_of(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static bool load_light(Step *step, const char *beside, Error *error) {
    (void)beside;
    Table *table = step->loaded = table_create(4 * (SAMPLE_ONE + 1), error);
    if (!table)
        return false;
    for (int i = 0; i <= SAMPLE_ONE; i++) {
        int32_t *entry = &table->values[4 * i];
        entry[0] = (int32_t)lround(light_of((double)i / SAMPLE_ONE) * EXTENDED_ONE);
        entry[1] = (int32_t)lround(value_of((double)i / SAMPLE_ONE) * SAMPLE_ONE * 16);
        if (i > 0)
            entry[-2] = entry[1] - entry[-3];
    }
    table_seal(table);
    return true;
}

const StepKind step_linear_option = {
    .name = "linear",
    .summary = "Blur and resample in linear light, in the whole chain",
    .family = FAMILY_NEIGHBORHOOD,
    .example = " --blur 3",
    .sets = SETS_LINEAR,
    .load = load_light,
};
