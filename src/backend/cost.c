#include "backend/cost.h"

#include <math.h>

// Sending a pixel to a GPU and reading it back, which the workers do in turn. This is an estimate,
// as is GPU_START_SECONDS; tests/bench/devices measures both where there is a GPU.
#define GPU_TRANSFER_NANOSECONDS 4.0

// The rough cost of one tap, on an opaque image and on a translucent one.
static const PassCost tap_costs[][2] = {
    [KIND_PIXEL] = {{0.5, 60}, {0.5, 60}},    [KIND_SUM] = {{0.07, 30}, {0.25, 60}},
    [KIND_SQUARE] = {{0.15, 20}, {0.3, 50}},  [KIND_PICK_OF_SQUARE] = {{0.03, 20}, {0.2, 50}},
    [KIND_PICK] = {{0.01, 15}, {0.15, 45}},   [KIND_RANK] = {{0.1, 8 * 20}, {0.5, 16 * 50}},
    [KIND_WEIGHT] = {{0.5, 150}, {0.7, 180}}, [KIND_COLOR_SUMS] = {{0.3, 110}, {0.3, 110}},
    [KIND_MEAN] = {{0.1, 40}, {0.3, 100}},    [KIND_WARP] = {{0.6, 120}, {1.2, 180}},
};

PassCost pass_cost(const Pass *pass) {
    Variant variant = pass_variant(pass, true);
    PassCost tap = tap_costs[shader_infos[variant.shader].kind][variant.is_translucent];
    PassCost effect = tap_costs[KIND_PIXEL][0];
    int taps = pass_taps(pass);
    return (PassCost){taps * tap.cpu_nanoseconds + pass->effect_count * effect.cpu_nanoseconds,
                      taps * tap.gpu_instructions + pass->effect_count * effect.gpu_instructions};
}

double gpu_seconds_saved(const Pass *pass, int workers) {
    const Effect *first = pass->effects[0];
    // A perspective's pixels depend on the device, so they must not depend on when a GPU is ready.
    if (first->kind == EFFECT_WARP && !matrix_is_affine(&first->warp.to_source))
        return 0;
    double saved = pass_cost(pass).cpu_nanoseconds / workers - GPU_TRANSFER_NANOSECONDS;
    return fmax(saved, 0) * 1e-9 * pass->output.width * pass->output.height;
}
