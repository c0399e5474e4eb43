#include "plan/tiling.h"

enum {
    TEXEL_BYTES = 16,
    MAX_TARGETS = 4,
    // Samples times taps that a shader may spell out. Compile time grows faster than this does.
    UNROLL_BUDGET = 640,
    // Taps times pixels from which a texel is packed, and from which a fragment makes two rows or
    // four. Without a cache, as on a fresh CI runner, each of those doubles the time to compile.
    PACKING_WORK = 4 * 1000 * 1000,
    TWO_ROWS_WORK = 40 * 1000 * 1000,
    FOUR_ROWS_WORK = 250 * 1000 * 1000,
    // A sweep's rows share nearly all of their fetches, so it has two at once, and four from here.
    FULL_SWEEP_WORK = 10 * 1000 * 1000,
    // An unpacked window is spelled out up to so many taps, and its rows up to so many.
    MOST_UNROLLED = 49,
    WIDEST_UNROLLED = 31,
    // One that is read again and again is loaded only once up to so many.
    MOST_HELD = 11 * 11,
    MOST_LOOPS = 4,
    LONG_TAP = 5, // the code of a tap that is READ_AT_LENGTH, in plain ones
    MOST_LONG_PIXELS = 4,
};

static Layout layout_of(PixelFormat format, int pack) {
    int bytes = pack * pixel_bytes(format);
    return (Layout){format, pack, bytes <= 4 ? 1 : bytes <= 8 ? 2 : 4};
}

static Unrolling plain_unrolling(Window window) {
    if (window.width > WIDEST_UNROLLED)
        return UNROLL_NOTHING;
    if (window.reading == READ_AT_LENGTH)
        return UNROLL_COLUMNS;
    int taps = window.width * window.height;
    if (window.reading == READ_AT_WILL)
        return taps <= MOST_HELD ? UNROLL_ALL : UNROLL_NOTHING;
    return taps <= MOST_UNROLLED ? UNROLL_ALL : UNROLL_COLUMNS;
}

// Of one pixel's window, in samples times taps.
static int window_cost(const Pass *pass) {
    Window window = pass_window(pass);
    PixelFormat format = pass->input.format;
    // Weighing by alpha takes more code, and so do taps too far apart to share their loads.
    bool is_long = format.alpha || format.depth == 32 ||
                   pass->effects[0]->blending == BLEND_LINEAR || window.step > 1;
    return pixel_channels(format) * (is_long ? 2 : 1) * window.width * window.height;
}

static int targets_worth(EffectKind kind, double work) {
    if (kind == EFFECT_SWEEP)
        return work >= FULL_SWEEP_WORK ? MAX_TARGETS : 2;
    return work >= FOUR_ROWS_WORK ? MAX_TARGETS : work >= TWO_ROWS_WORK ? 2 : 1;
}

static void choose_packing(Tiling *tiling, const Pass *pass, int max_targets) {
    const Effect *first = pass->effects[0];
    if (tiling->unrolling == UNROLL_NOTHING ||
        (first->kind == EFFECT_WARP && warp_shrinks(&first->warp)))
        return;
    int room = TEXEL_BYTES / MAX(pixel_bytes(pass->output.format), pixel_bytes(pass->aside.format));
    if (first->kind == EFFECT_WARP) {
        tiling->pack = room;
        return;
    }
    int cost = window_cost(pass);
    int pack = MIN(room, TEXEL_BYTES / pixel_bytes(pass->input.format));
    // Such pixels share the fetches of a row, which alone is spelled out.
    if (pass_window(pass).reading == READ_AT_LENGTH) {
        int row_cost = LONG_TAP * cost / pass_window(pass).height;
        tiling->pack = tiling->input.pack =
            CLAMP(UNROLL_BUDGET / row_cost, 1, MIN(pack, MOST_LONG_PIXELS));
        return;
    }
    // Such a pixel may have a loop, and the time to compile grows steeply with their number.
    if (pass_window(pass).reading == READ_AT_WILL && pass_taps(pass) > 3 * 3) {
        tiling->pack = tiling->input.pack = CLAMP(UNROLL_BUDGET / cost, 1, MIN(pack, MOST_LOOPS));
        return;
    }
    tiling->input.pack = pack;
    // Where two texels of input fit one of output, a fragment takes both.
    bool takes_two =
        pass->input.format.depth == 16 && 2 * pack <= room && cost * 2 * pack <= UNROLL_BUDGET;
    tiling->pack = takes_two ? 2 * pack : pack;
    if (cost * tiling->pack > UNROLL_BUDGET) {
        tiling->unrolling = UNROLL_COLUMNS;
        return;
    }
    // Rows share their fetches, and llvmpipe's large fixed cost for a fragment.
    tiling->unrolling = UNROLL_ALL;
    for (int i = 0; i < pass->effect_count; i++)
        cost += (pass->effects[i]->code_size + (pass->effects[i]->rectangles > 0)) * 3;
    tiling->targets = CLAMP(UNROLL_BUDGET / (cost * tiling->pack), 1, max_targets);
}

// Equal parts, so that the last is no sliver.
static int even_share(int total, int most) {
    return divide_up(total, divide_up(total, MAX(most, 1)));
}

// The sources of a fragment's outputs together. The taps of each are in order.
static int count_sources(const Sweep *sweep, Span outputs) {
    size_t next[MAX_TARGETS] = {0};
    memcpy(next, &sweep->starts[outputs.first], span_length(outputs) * sizeof *next);
    for (int count = 0, last = -1;; count++) {
        int least = INT_MAX;
        for (int i = 0; i < span_length(outputs); i++) {
            size_t end = sweep->starts[outputs.first + i + 1];
            next[i] += next[i] < end && sweep->taps[next[i]].source == last;
            least = next[i] < end ? MIN(least, sweep->taps[next[i]].source) : least;
        }
        if (least == INT_MAX)
            return count;
        last = least;
    }
}

static void choose_chunk(Tiling *tiling, const Pass *pass, double work) {
    int length = pass_is_turned(pass) ? pass->output.width : pass->output.height;
    int most = 1;
    for (int i = 0; i < length; i++) {
        int count =
            count_sources(&pass->effects[0]->sweep, (Span){i, MIN(i + tiling->targets, length)});
        most = MAX(most, count);
    }
    int longest = CLAMP(2 * UNROLL_BUDGET / (window_cost(pass) * tiling->pack * tiling->targets), 1,
                        tiling->pack > 1 && work < FULL_SWEEP_WORK ? 2 : MAX_CHUNK);
    tiling->chunk = even_share(most, longest);
    tiling->has_one_chunk = most <= longest;
}

// The longest tile, up to `wanted`, that fits `room` pixels of texture.
static Axis fit_axis(int taps, int step, int wanted, int room, int multiple) {
    room = MAX(room, taps * multiple);
    int64_t reach = (int64_t)(taps - 1) * step;
    int longest = (int)MAX(room - reach, room / taps);
    int length = MIN(round_up(MAX(wanted, 1), multiple), longest / multiple * multiple);
    return (Axis){length, taps, step, MIN(step, length)};
}

Tiling tiling_choose(const Pass *pass, TilingJob job, DeviceLimits limits) {
    Window window = pass_window(pass);
    int taps = pass_taps(pass);
    // The viewport is twice a tile's size.
    Tiling tiling = {.side = MIN(limits.max_texture_side / 2, MAX_TILE_SIDE),
                     .pack = 1,
                     .input.pack = 1,
                     .targets = 1,
                     .unrolling = plain_unrolling(window)};
    double work = (double)pass->output.width * pass->output.height * (taps + PASS_WORK) *
                  (double)MAX(job.images, 1);
    if (job.packing == PACKING_ALWAYS)
        work = FOUR_ROWS_WORK;
    else if (job.packing == PACKING_LIGHT)
        work = PACKING_WORK;
    else if (job.packing == PACKING_NEVER || !limits.is_software)
        work = 0;
    EffectKind kind = pass->effects[0]->kind;
    if (work >= (window.reading == READ_AT_LENGTH ? TWO_ROWS_WORK : PACKING_WORK))
        choose_packing(&tiling, pass, MIN(targets_worth(kind, work), limits.max_targets));
    tiling.input = layout_of(pass->input.format, tiling.input.pack);
    tiling.aside = layout_of(pass->aside.format, tiling.pack);
    tiling.output = layout_of(pass->output.format, tiling.pack);
    if (limits.reads_only_rgba)
        tiling.output.words = 4;
    if (kind == EFFECT_SWEEP)
        choose_chunk(&tiling, pass, work);

    int pixels = MAX_DRAW_WORK / taps / (window.reading == READ_BY_TAP ? 1 : 8);
    tiling.y = fit_axis(window.height, window.step, MIN(job.strip_rows, pixels / 16), tiling.side,
                        tiling.targets);
    tiling.x = fit_axis(window.width, window.step,
                        even_share(pass->output.width, pixels / tiling.y.length),
                        tiling.side * tiling.input.pack, tiling.pack);
    return tiling;
}

int axis_margin(Axis axis) {
    return axis.taps / 2 * axis.texture_step;
}

int axis_extent(Axis axis, int length) {
    return length + 2 * axis_margin(axis);
}

int axis_source(Axis axis, Span tile, int index, int image_length, Edge edge) {
    int tap = MIN(index / axis.texture_step, axis.taps - 1);
    int within = index - tap * axis.texture_step;
    if (within >= span_length(tile))
        return -1;
    return edge_apply(edge, tile.first + within + (tap - axis.taps / 2) * axis.step, image_length);
}
