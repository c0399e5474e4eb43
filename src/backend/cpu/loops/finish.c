// The same steps as shaders/egl/main.glsl.

#include "backend/cpu/loops/loops.h"

typedef void PixelLoop(const Effect *effect, TileDraw *draw, int y);

#define DEFINE_LOOP(kind, name, file, Uniforms, call)                                              \
    static void name##_loop(const Effect *effect, TileDraw *draw, int y OFFERED) {                 \
        LOAD_UNIFORMS(Uniforms, effect);                                                           \
        int low = effect->takes_unclamped ? INT32_MIN : 0;                                         \
        int high = effect->takes_unclamped ? INT32_MAX : ONE;                                      \
        int x = draw->tile->area.left;                                                             \
        INDEPENDENT for (size_t i = 0, width = draw->width; i < width; i++, x++) {                 \
            Pixel pixel OFFERED = clamp_pixel(pixel_at(&draw->pixels, i), low, high);              \
            Pixel centre OFFERED = pixel_at(&draw->centres, i);                                    \
            set_pixel(&draw->pixels, i, call);                                                     \
        }                                                                                          \
    }
PIXEL_SHADERS(DEFINE_LOOP)

#define LIST_LOOP(kind, name, ...) [SHADER_##name] = name##_loop,
static PixelLoop *const pixel_loops[SHADER_COUNT] = {PIXEL_SHADERS(LIST_LOOP)};

static bool applies_in(const Effect *effect, Rectangle area) {
    return pixel_loops[effect->shader] && effect_reaches(effect, area);
}

void finish_prepare(TileDraw *draw) {
    const Tile *tile = draw->tile;
    const Pass *pass = tile->pass;
    draw->centres_row = -1;
    draw->stores_directly =
        pixel_channels(tile->input.format) == pixel_channels(pass->output.format) &&
        !tile->variant.reads_centre && tile->variant.hidden_color == HIDDEN_COLOR_COMPUTED &&
        !(tile->variant.keeps_alpha && tile->input.format.alpha);
    for (int i = 0; i < pass->effect_count; i++)
        draw->stores_directly &= !applies_in(pass->effects[i], tile->area);
}

void finish_load_centres(TileDraw *draw, int y) {
    const TileImage *centres = &draw->tile->centres;
    if (draw->tile->variant.reads_centre && draw->centres_row != y)
        planes_load(centres->rows[y], centres->format, centres->format.alpha, draw->width,
                    &draw->centres);
    draw->centres_row = y;
}

// Puts `outside` back wherever the effect's region does not hold the pixel.
static void confine(const Effect *effect, TileDraw *draw, int y, const Planes *outside) {
    ALIGNED int32_t is_inside[RUN];
    size_t width = draw->width;
    int left = draw->tile->area.left;
    memset(is_inside, 0, width * sizeof *is_inside);
    for (int k = 0; k < effect->region->count / 4; k++) {
        Pixel sides = table_entry(effect->region->values, k);
        for (int i = 0; i < (int)width; i++)
            is_inside[i] |= rectangle_holds(sides, left + i, y);
    }
    INDEPENDENT for (size_t i = 0; i < width; i++)
        set_pixel(&draw->pixels, i,
                  choose_pixel(is_inside[i], pixel_at(&draw->pixels, i), pixel_at(outside, i)));
}

static void apply_effect(const Effect *effect, TileDraw *draw, int y) {
    if (!effect->region) {
        pixel_loops[effect->shader](effect, draw, y);
        return;
    }
    Planes before = draw->pixels;
    pixel_loops[effect->shader](effect, draw, y);
    confine(effect, draw, y, &before);
}

static void replace_hidden_colors(TileDraw *draw) {
    int depth = draw->tile->pass->output.format.depth;
    bool keeps = draw->tile->variant.hidden_color == HIDDEN_COLOR_KEPT;
    for (size_t i = 0, width = draw->width; i < width; i++) {
        Pixel hidden = choose_pixel(keeps, pixel_at(&draw->centres, i), Pixel(0, 0, 0, 0));
        set_pixel(&draw->pixels, i,
                  replace_hidden_color(pixel_at(&draw->pixels, i), hidden, depth));
    }
}

static void store_row(const TileDraw *draw, int y, const int32_t *samples) {
    const Tile *tile = draw->tile;
    PixelFormat format = tile->pass->output.format;
    samples_store(samples, draw->width * pixel_channels(format), format.depth,
                  tile->output + y * tile->output_stride);
}

void finish_pixels(TileDraw *draw, int y) {
    const Tile *tile = draw->tile;
    const Pass *pass = tile->pass;
    Rectangle row = {tile->area.left, tile->area.top + y, tile->area.right, tile->area.top + y + 1};
    finish_load_centres(draw, y);
    if (tile->variant.keeps_alpha && tile->variant.reads_centre)
        memcpy(draw->pixels.channels[ALPHA], draw->centres.channels[ALPHA],
               draw->width * sizeof(int32_t));
    if (tile->variant.hidden_color != HIDDEN_COLOR_COMPUTED)
        replace_hidden_colors(draw);
    if (draw->first->kind != EFFECT_PIXEL && draw->first->region)
        confine(draw->first, draw, row.top, &draw->centres);
    for (int i = 0; i < pass->effect_count; i++)
        if (applies_in(pass->effects[i], row))
            apply_effect(pass->effects[i], draw, row.top);

    int channels = pixel_channels(pass->output.format);
    if (channels > 1)
        planes_join(&draw->pixels, draw->width, channels, draw->samples);
    store_row(draw, y, channels > 1 ? draw->samples : draw->pixels.channels[0]);
}

void finish_samples(TileDraw *draw, int y) {
    const Tile *tile = draw->tile;
    if (draw->stores_directly) {
        store_row(draw, y, draw->samples);
        return;
    }
    planes_split(draw->samples, pixel_channels(tile->input.format), tile->variant.is_translucent,
                 draw->width, &draw->pixels);
    finish_pixels(draw, y);
}

void finish_stored(TileDraw *draw, int y, const void *stored) {
    const Tile *tile = draw->tile;
    PixelFormat format = tile->input.format;
    if (draw->stores_directly && format.depth == tile->pass->output.format.depth) {
        memcpy(tile->output + y * tile->output_stride, stored, row_bytes(format, draw->width));
        return;
    }
    samples_load(stored, format.depth, draw->width * pixel_channels(format), draw->samples);
    finish_samples(draw, y);
}
