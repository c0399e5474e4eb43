// Passes that look through a matrix, as in shaders/egl/warp_pass.glsl. Their taps are taken two by
// two: the places and weights are worked out for a whole row, and only the fetches are scalar.
#include "plan/warp_tiles.h"

#include "backend/cpu/loops/sums.h"

enum { CORNERS = 4, X = 0, Y = 1 };

typedef struct {
    TileDraw *draw;
    WarpUniforms warp;
    size_t width;
    int planes; // that are summed: the colours, and alpha if it is uneven
    bool extends;
    // For each pixel of the row, along each axis.
    ALIGNED int32_t places[2][RUN], falloffs[2][RUN], reaches[2][RUN];
    ALIGNED int32_t total_weights[RUN], covered[RUN];
    // For the two by two taps at hand.
    ALIGNED int32_t weights[CORNERS][RUN];
    ALIGNED int32_t words[CORNERS][2][RUN]; // the bytes of each pixel, and some that follow it
    Planes extended[CORNERS];
    Sums sums;
} WarpRow;

INLINE void fetch_as(WarpRow *row, int right, int down, int word_count) {
    const TileImage *input = &row->draw->tile->input;
    const uint8_t *const *rows = input->rows;
    int bytes = pixel_bytes(input->format);
    int last_x = input->width - 1, last_y = input->height - 1;
    right += row->warp.origin_x;
    down += row->warp.origin_y;
    ALIGNED uint32_t columns[2][RUN], lines[2][RUN];
    size_t width = row->width;
    for (size_t i = 0; i < width; i++) {
        for (int k = 0; k < 2; k++) {
            columns[k][i] = clamp((row->places[X][i] >> 16) + right + k, 0, last_x) * bytes;
            lines[k][i] = clamp((row->places[Y][i] >> 16) + down + k, 0, last_y);
        }
    }
    for (size_t i = 0; i < width; i++) {
        const uint8_t *starts[] = {rows[lines[0][i]], rows[lines[1][i]]};
        for (int k = 0; k < CORNERS; k++)
            for (int word = 0; word < word_count; word++)
                memcpy(&row->words[k][word][i], starts[k / 2] + columns[k % 2][i] + 4 * word, 4);
    }
}

// Where a channel lies in the fetched words.
typedef struct {
    int word, shift;
} SamplePlace;

static SamplePlace place_of(PixelFormat format, int plane) {
    int bit = (plane == ALPHA ? format.colors : MIN(plane, format.colors - 1)) * format.depth;
    return (SamplePlace){bit / 32, bit % 32};
}

static void extend_corners(WarpRow *row) {
    const Tile *tile = row->draw->tile;
    int depth = tile->input.format.depth;
    size_t width = row->width;
    for (int k = 0; k < CORNERS; k++) {
        for (int c = 0; c < 4; c++) {
            SamplePlace place = place_of(tile->input.format, c);
            bool is_read = c != ALPHA || tile->variant.is_translucent;
            const int32_t *words = row->words[k][is_read ? place.word : 0];
            int32_t *samples = row->extended[k].channels[c];
            INDEPENDENT for (size_t i = 0; i < width; i++) {
                int stored = words[i] >> place.shift & ((1 << depth) - 1);
                samples[i] = is_read ? from_depth(stored, depth) : ONE;
            }
        }
        planes_extend(row->draw, &row->extended[k], width);
    }
}

// The sums of plane `index` lie after those of the planes before it.
INLINE void add_plane(WarpRow *row, int index, SumForm form) {
    PixelFormat format = row->draw->tile->input.format;
    int plane = index < format.colors ? index : ALPHA;
    SamplePlace place = place_of(format, plane);
    size_t first = index * row->width;
    INDEPENDENT for (size_t i = 0, width = row->width; i < width; i++) {
        Blend blend = parts_at(&row->sums, first + i, form);
        for (int k = 0; k < CORNERS; k++) {
            int stored = form == SUM_OF_EXTENDED ? row->extended[k].channels[plane][i]
                                                 : row->words[k][place.word][i] >> place.shift &
                                                       (form == SUM_OF_BYTES ? 0xff : 0xffff);
            blend = add_stored(blend, row->weights[k][i], stored, format.alpha, form);
        }
        set_parts(&row->sums, first + i, blend, form);
    }
}

// Adds the taps from `right` and `down` on, whose weights are ready.
static void add_corners(WarpRow *row, int right, int down) {
    if (pixel_bytes(row->draw->tile->input.format) <= 4)
        fetch_as(row, right, down, 1);
    else
        fetch_as(row, right, down, 2);
    if (row->extends)
        extend_corners(row);
    for (int index = 0; index < row->planes; index++)
        WITH_FORM(row->sums.form, add_plane, row, index);
}

static void take_means(WarpRow *row) {
    int colors = row->draw->tile->input.format.colors;
    for (int index = 0; index < row->planes; index++)
        sums_means(&row->sums, index * row->width, row->width,
                   row->draw->pixels.channels[index < colors ? index : ALPHA]);
}

static void sample_bilinear(WarpRow *row, int y) {
    TileDraw *draw = row->draw;
    WarpUniforms warp = row->warp;
    int width = (int)row->width;
    for (int x = 0; x < width; x++) {
        int place_x = row->places[X][x] = ramp_at(warp.place_x, x, y);
        int place_y = row->places[Y][x] = ramp_at(warp.place_y, x, y);
        for (int k = 0; k < CORNERS; k++)
            row->weights[k][x] = bilinear_weight(place_x, place_y, k % 2, k / 2);
    }
    add_corners(row, 0, 0);
    take_means(row);
    int colors = draw->tile->input.format.colors;
    for (int c = 0; c < colors && !draw->tile->variant.premultiplies; c++)
        samples_narrow(draw, draw->pixels.channels[c], width);
    planes_spread_gray(&draw->pixels, colors, width);
    if (draw->tile->variant.premultiplies)
        planes_unpremultiply(draw);
    else
        for (int x = 0; x < width; x++)
            draw->pixels.channels[ALPHA][x] = ONE;
}

INLINE void set_tent(WarpRow *row, int axis, size_t i, Tent tent) {
    row->places[axis][i] = tent.place;
    row->falloffs[axis][i] = tent.falloff;
    row->reaches[axis][i] = tent.reach;
}

// Returns how far the widest of the row's tents reach along each axis.
INLINE TentPair place_tents(WarpRow *row, int y, bool in_perspective) {
    WarpUniforms warp = row->warp;
    int reach_x = 1, reach_y = 1;
    for (int x = 0, width = (int)row->width; x < width; x++) {
        TentPair tents = in_perspective ? perspective_tents(warp, x, y) : affine_tents(warp, x, y);
        set_tent(row, X, x, tents.x);
        set_tent(row, Y, x, tents.y);
        reach_x = max(reach_x, tents.x.reach);
        reach_y = max(reach_y, tents.y.reach);
        row->total_weights[x] = 0;
    }
    return TentPair(Tent(0, 0, reach_x), Tent(0, 0, reach_y));
}

INLINE int height_at(const WarpRow *row, int axis, size_t i, int tap) {
    return tent_height(Tent(row->places[axis][i], row->falloffs[axis][i], row->reaches[axis][i]),
                       tap);
}

static void weigh_corners(WarpRow *row, int right, int down) {
    for (size_t i = 0, width = row->width; i < width; i++) {
        for (int k = 0; k < CORNERS; k++) {
            int weight = tent_weight(row->falloffs[X][i], row->falloffs[Y][i],
                                     height_at(row, X, i, right + k % 2),
                                     height_at(row, Y, i, down + k / 2));
            row->weights[k][i] = weight;
            row->total_weights[i] += weight;
        }
    }
}

static void sample_tents(WarpRow *row, int y) {
    TileDraw *draw = row->draw;
    TentPair widest = matrix_is_affine(&draw->first->warp.to_source) ? place_tents(row, y, false)
                                                                     : place_tents(row, y, true);
    for (int down = 1 - widest.y.reach; down < widest.y.reach; down += 2) {
        for (int right = 1 - widest.x.reach; right < widest.x.reach; right += 2) {
            weigh_corners(row, right, down);
            add_corners(row, right, down);
        }
    }
    take_means(row);
    size_t width = row->width;
    int32_t *alpha = draw->pixels.channels[ALPHA];
    ALIGNED int32_t alpha_means[RUN];
    bool is_translucent = draw->tile->variant.is_translucent;
    INDEPENDENT for (size_t i = 0; i < width; i++) {
        int opaque = sum_mean(sum_of(row->total_weights[i], ONE));
        alpha[i] = alpha_means[i] = is_translucent ? alpha[i] : opaque;
    }
    planes_spread_gray(&draw->pixels, draw->tile->input.format.colors, width);
    planes_unpremultiply(draw);
    INDEPENDENT for (size_t i = 0; i < width; i++) alpha[i] =
        tent_alpha(alpha_means[i], row->total_weights[i]);
}

static void sample_row(WarpRow *row, int y) {
    PixelFormat format = row->draw->tile->input.format;
    sums_start(&row->sums, sum_form(row->extends ? 32 : format.depth, false), format.alpha,
               row->planes * row->width);
    sums_end(&row->sums);
    (warp_shrinks(&row->draw->first->warp) ? sample_tents : sample_bilinear)(row, y);
    WarpUniforms warp = row->warp;
    for (int x = 0, width = (int)row->width; x < width; x++)
        row->covered[x] = warp_coverage(warp, x, y);
}

typedef void ResultLoop(TileDraw *draw, const int32_t *coverage);

#define DEFINE_LOOP(kind, name, file, Uniforms, call)                                              \
    static void name##_loop(TileDraw *draw, const int32_t *coverage) {                             \
        LOAD_UNIFORMS(Uniforms, draw->first);                                                      \
        INDEPENDENT for (size_t i = 0, width = draw->width; i < width; i++) {                      \
            Pixel pixel = clamp_pixel(pixel_at(&draw->pixels, i), 0, ONE);                         \
            Pixel centre OFFERED = pixel_at(&draw->centres, i);                                    \
            int covered = coverage[i];                                                             \
            set_pixel(&draw->pixels, i, call);                                                     \
        }                                                                                          \
    }
WARP_SHADERS(DEFINE_LOOP)

#define LIST_LOOP(kind, name, ...) [SHADER_##name] = name##_loop,
static ResultLoop *const result_loops[SHADER_COUNT] = {WARP_SHADERS(LIST_LOOP)};

void draw_warp(TileDraw *draw) {
    const Tile *tile = draw->tile;
    bool is_in_sight = tile->input.width > 0;
    // Then every row is the background, unless a later effect or the image under it changes that.
    bool has_equal_rows =
        !is_in_sight && tile->pass->effect_count == 1 && !tile->variant.reads_centre;
    WarpRow row; // its buffers are too large to clear
    row.draw = draw;
    row.width = draw->width;
    row.planes = tile->input.format.colors + tile->variant.is_translucent;
    row.extends = tile->variant.premultiplies || draw->first->light;
    warp_uniforms(&draw->first->warp, tile->pass->input, tile->area, tile->held, &row.warp);
    for (int y = 0; y < rectangle_height(tile->area); y++) {
        if (has_equal_rows && y > 0) {
            memcpy(tile->output + y * tile->output_stride, tile->output,
                   row_bytes(tile->pass->output.format, draw->width));
            continue;
        }
        if (is_in_sight) {
            sample_row(&row, y);
        } else {
            memset(&draw->pixels, 0, sizeof draw->pixels);
            memset(row.covered, 0, sizeof row.covered);
        }
        finish_load_centres(draw, y);
        result_loops[tile->variant.shader](draw, row.covered);
        finish_pixels(draw, y);
    }
}
