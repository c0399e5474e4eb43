#include "plan/tiling.h"

enum {
    TEXEL_BYTES = 16,
    MAX_TARGETS = 4,
    // Samples times taps that a shader may spell out. Compile time grows faster than this does.
    UNROLL_BUDGET = 640,
    // Taps times pixels from which a texel is packed, and from which several rows are. Without a
    // cache, as on a fresh CI runner, each of those doubles the time to compile.
    PACKING_WORK = 4 * 1000 * 1000,
    TARGETS_WORK = 40 * 1000 * 1000,
    // Taps times pixels in one draw: far below any watchdog's patience.
    MAX_DRAW_WORK = 64 * 1000 * 1000,
};

static int words_for(int bytes) {
    return bytes <= 4 ? 1 : bytes <= 8 ? 2 : 4;
}

static void choose_packing(Tiling *tiling, const Pass *pass, int max_targets) {
    Window window = pass_window(pass);
    // Weighing by alpha takes more code, and so do taps too far apart to share their loads.
    int tap_cost = pixel_channels(pass->input) * (pass->input.alpha || window.step > 1 ? 2 : 1);
    tiling->pack = TEXEL_BYTES / MAX(pixel_bytes(pass->input), pixel_bytes(pass->output));
    int texel_cost = tap_cost * window.width * window.height * tiling->pack;
    tiling->unroll_rows = texel_cost <= UNROLL_BUDGET;
    // Rows share their fetches, and llvmpipe's large fixed cost for a fragment.
    for (int i = 0; i < pass->effect_count; i++)
        texel_cost +=
            (pass->effects[i].code_size + (pass->effects[i].rectangles > 0)) * 3 * tiling->pack;
    if (tiling->unroll_rows)
        tiling->targets = CLAMP(UNROLL_BUDGET / texel_cost, 1, max_targets);
}

// The longest tile, up to `wanted`, that fits `room` pixels of texture.
static Axis fit_axis(int taps, int step, int wanted, int room, int multiple) {
    int64_t reach = (int64_t)(taps - 1) * step;
    int longest = (int)MAX(room - reach, room / taps);
    int length = MIN(round_up(MAX(wanted, 1), multiple), longest / multiple * multiple);
    return (Axis){length, taps, step, MIN(step, length)};
}

// Equal tiles, so that the last is no sliver.
static int even_share(int total, int most) {
    return divide_up(total, divide_up(total, MAX(most, 1)));
}

Tiling tiling_choose(const Pass *pass, TilingJob job, DeviceLimits limits) {
    Window window = pass_window(pass);
    int taps = window.width * window.height;
    Tiling tiling = {.pack = 1, .targets = 1, .unroll_rows = taps <= 49};
    double work = (double)job.width * job.height * (taps + PASS_WORK) * (double)MAX(job.images, 1);
    if (job.packing == PACKING_ALWAYS)
        work = TARGETS_WORK;
    else if (job.packing == PACKING_NEVER || !limits.is_software)
        work = 0;
    if (work >= PACKING_WORK)
        choose_packing(&tiling, pass,
                       work >= TARGETS_WORK ? MIN(MAX_TARGETS, limits.max_targets) : 1);
    tiling.input_words = words_for(tiling.pack * pixel_bytes(pass->input));
    tiling.output_words =
        limits.reads_only_rgba ? 4 : words_for(tiling.pack * pixel_bytes(pass->output));

    // The viewport is twice a tile's size.
    int side = MIN(limits.max_texture_side / 2, MAX_TILE_SIDE);
    tiling.targets = MIN(tiling.targets, MAX(side / window.height, 1));
    tiling.y = fit_axis(window.height, window.step, job.strip_rows, side, tiling.targets);
    int pixels = MAX_DRAW_WORK / taps;
    tiling.x = fit_axis(window.width, window.step, even_share(job.width, pixels / tiling.y.length),
                        side * tiling.pack, tiling.pack);
    return tiling;
}

Span tiling_rows_needed(const Pass *pass, Span rows, int height) {
    Window window = pass_window(pass);
    int reach = window.height / 2 * window.step;
    // The top needs the last rows, and the bottom needs the first.
    if (window.edge == EDGE_WRAP && reach > 0)
        return (Span){0, height};
    return (Span){MAX(rows.first - reach, 0), MIN(rows.end + reach, height)};
}

int axis_margin(Axis axis) {
    return axis.taps / 2 * axis.texture_step;
}

int axis_extent(Axis axis, int length) {
    return length + 2 * axis_margin(axis);
}

static int apply_edge(int at, int length, Edge edge) {
    if (at >= 0 && at < length)
        return at;
    if (edge == EDGE_REPEAT)
        return at < 0 ? 0 : length - 1;
    int period = edge == EDGE_MIRROR ? 2 * length : length;
    int phase = (at % period + period) % period;
    return phase < length ? phase : period - 1 - phase;
}

int axis_source(Axis axis, Span tile, int index, int image_length, Edge edge) {
    int tap = MIN(index / axis.texture_step, axis.taps - 1);
    int within = index - tap * axis.texture_step;
    if (within >= span_length(tile))
        return -1;
    return apply_edge(tile.first + within + (tap - axis.taps / 2) * axis.step, image_length, edge);
}
