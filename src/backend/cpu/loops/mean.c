// Weighted means of a one-dimensional window or of a separable pass, as in
// shaders/egl/mean_pass.glsl.
#include "backend/cpu/loops/sums.h"

// A separable pass that weighs columns transposes so many rows at once, so that each column is a
// vector.
enum { BLOCK_ROWS = 16 };

static Sampler light_table(const TileDraw *draw) {
    return draw->first->light ? draw->first->light->values : NULL;
}

void planes_extend(const TileDraw *draw, Planes *planes, size_t width) {
    Sampler light = light_table(draw);
    if (light) {
        INDEPENDENT for (size_t i = 0; i < width; i++)
            set_pixel(planes, i, premultiply_in_light(light, pixel_at(planes, i)));
    } else {
        for (size_t i = 0; i < width; i++)
            set_pixel(planes, i, premultiply(pixel_at(planes, i)));
    }
}

void planes_unpremultiply(TileDraw *draw) {
    Sampler light = light_table(draw);
    Planes *planes = &draw->pixels;
    size_t width = draw->width;
    if (light) {
        INDEPENDENT for (size_t i = 0; i < width; i++)
            set_pixel(planes, i, unpremultiply_in_light(light, pixel_at(planes, i)));
    } else {
        for (size_t i = 0; i < width; i++)
            set_pixel(planes, i, unpremultiply(pixel_at(planes, i)));
    }
}

void samples_narrow(const TileDraw *draw, int32_t *samples, size_t count) {
    Sampler light = light_table(draw);
    if (light) {
        INDEPENDENT for (size_t i = 0; i < count; i++) samples[i] =
            narrowed_light(light, samples[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            samples[i] = narrowed(samples[i]);
    }
}

static bool extends_input(const TileDraw *draw) {
    const Tile *tile = draw->tile;
    return tile->input.format.depth < 32 && (tile->variant.premultiplies || draw->first->light);
}

// Gives 32-bit samples for `width` stored pixels, extended if the mean needs that.
static void load_row(TileDraw *draw, const uint8_t *stored, size_t width, int32_t *samples) {
    PixelFormat format = draw->tile->input.format;
    int channels = pixel_channels(format);
    Sampler light = light_table(draw);
    for (size_t x = 0; x < width; x += RUN) {
        size_t count = MIN(width - x, RUN);
        int32_t *run = samples + x * channels;
        samples_load(stored + row_bytes(format, x), format.depth, count * channels, run);
        if (!extends_input(draw))
            continue;
        if (draw->tile->variant.premultiplies) {
            planes_split(run, channels, true, count, &draw->pixels);
            planes_extend(draw, &draw->pixels, count);
            planes_join(&draw->pixels, count, channels, run);
        } else {
            INDEPENDENT for (size_t i = 0; i < count * channels; i++) run[i] =
                light_of(light, run[i]);
        }
    }
}

// Takes the first `sums->length` means, and leaves them as finish_means() expects.
static void take_means(const TileDraw *draw, const Sums *restrict sums, int32_t *restrict means) {
    if (draw->first->headroom != HEADROOM_ADDED) {
        sums_means(sums, 0, sums->length, means);
        return;
    }
    for (size_t i = 0, length = sums->length; i < length; i++)
        means[i] = add_headroom(sum_at(sums, i, SUM_OF_BYTES));
}

static void finish_means(TileDraw *draw, int y) {
    const Tile *tile = draw->tile;
    int channels = pixel_channels(tile->input.format);
    size_t count = draw->width * channels;
    Headroom headroom = draw->first->headroom;
    if (headroom == HEADROOM_REMOVED)
        for (size_t i = 0; i < count; i++)
            draw->samples[i] = remove_headroom(draw->samples[i]);
    if (headroom == HEADROOM_ADDED || tile->pass->output.format.depth == 32) {
        finish_samples(draw, y);
    } else if (tile->variant.premultiplies) {
        planes_split(draw->samples, channels, true, draw->width, &draw->pixels);
        planes_unpremultiply(draw);
        finish_pixels(draw, y);
    } else {
        samples_narrow(draw, draw->samples, count);
        finish_samples(draw, y);
    }
}

static SumForm form_of(const TileDraw *draw) {
    return sum_form(extends_input(draw) ? 32 : draw->tile->input.format.depth,
                    draw->first->has_coarse_weights);
}

static void add_taps(const TileDraw *draw, const uint8_t *const *rows, int y, Sums *sums) {
    const Tile *tile = draw->tile;
    if (tile->band) {
        int output = tile_first_output(tile) + y;
        for (const Tap *tap = band_taps(tile->band, output);
             tap < band_taps(tile->band, output + 1); tap++)
            sums_add(sums, rows[tap->source], tap->weight);
        return;
    }
    Window window = draw->first->window;
    const int32_t *weights = draw->first->table->values;
    size_t bytes = (size_t)pixel_channels(tile->input.format) * form_depth(sums->form) / 8;
    for (int row = 0; row < window.height; row++)
        for (int column = 0; column < window.width; column++)
            sums_add(sums, rows[y + row] + column * bytes, *weights++);
}

// Draws a window, or a separable pass that weighs rows: all samples of a row are treated alike.
static bool draw_rows(TileDraw *draw) {
    const TileImage *input = &draw->tile->input;
    const uint8_t *const *rows = input->rows;
    const uint8_t *extended_rows[MAX_BAND_SOURCES];
    int channels = pixel_channels(input->format);
    if (extends_input(draw)) {
        size_t stride = round_up(input->width * channels, 16) | 16;
        int32_t *extended =
            scratch_reserve(draw->scratch, stride * input->height * sizeof *extended, draw->error);
        if (!extended)
            return false;
        for (int y = 0; y < input->height; y++) {
            load_row(draw, rows[y], input->width, extended + y * stride);
            extended_rows[y] = (const uint8_t *)(extended + y * stride);
        }
        rows = extended_rows;
    }
    Sums sums;
    for (int y = 0; y < rectangle_height(draw->tile->area); y++) {
        sums_start(&sums, form_of(draw), input->format.alpha, draw->width * channels);
        add_taps(draw, rows, y, &sums);
        sums_end(&sums);
        take_means(draw, &sums, draw->samples);
        finish_means(draw, y);
    }
    return true;
}

// A pixel is copied as one vector, and the next pixel overwrites the excess.
INLINE void move_pixel(int32_t *to, const int32_t *from) {
    memcpy(to, from, 4 * sizeof *to);
}

// The sums of one output column, for the rows of a block.
INLINE void sum_column(const int32_t *block, const Tap *tap, const Tap *end, Sums *sums,
                       size_t first, size_t lanes, SumForm form) {
    enum { MOST = 4 * BLOCK_ROWS };
    int32_t parts[4][MOST];
    for (int k = 0; k < form_parts(form); k++)
        for (size_t i = 0; i < lanes; i++)
            parts[k][i] = 0;
    bool has_alpha = sums->has_alpha;
    for (; tap < end; tap++) {
        const int32_t *column = block + tap->source * lanes;
        int weight = tap->weight;
        for (size_t i = 0; i < lanes; i++) {
            Blend blend = Blend(Sum(parts[0][i], form_parts(form) > 1 ? parts[1][i] : 0),
                                Sum(form_parts(form) > 2 ? parts[2][i] : 0,
                                    form_parts(form) > 2 ? parts[3][i] : 0));
            blend = add_stored(blend, weight, form == SUM_OF_BYTES ? column[i] >> 8 : column[i],
                               has_alpha, form);
            parts[0][i] = blend.upper.high;
            if (form_parts(form) > 1)
                parts[1][i] = blend.upper.low;
            if (form_parts(form) > 2) {
                parts[2][i] = blend.lower.high;
                parts[3][i] = blend.lower.low;
            }
        }
    }
    for (int k = 0; k < form_parts(form); k++)
        for (size_t i = 0; i < lanes; i++)
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): these are set above
            sums->parts[k][first + i] = parts[k][i];
}

INLINE void sum_columns_as(const TileDraw *draw, const int32_t *block, Span outputs, Sums *sums,
                           size_t lanes, SumForm form) {
    const Band *band = draw->tile->band;
    int first = tile_first_output(draw->tile);
    for (int x = outputs.first; x < outputs.end; x++)
        sum_column(block, band_taps(band, first + x), band_taps(band, first + x + 1), sums,
                   (x - outputs.first) * lanes, lanes, form);
}

static void sum_columns(const TileDraw *draw, const int32_t *block, Span outputs, Sums *sums) {
    PixelFormat format = draw->tile->input.format;
    SumForm form = sums->form = form_of(draw);
    sums->has_alpha = format.alpha;
    sums->length = (size_t)span_length(outputs) * BLOCK_ROWS * pixel_channels(format);
    switch (pixel_channels(format)) {
    case 1: WITH_FORM(form, sum_columns_as, draw, block, outputs, sums, BLOCK_ROWS); break;
    case 2: WITH_FORM(form, sum_columns_as, draw, block, outputs, sums, 2 * BLOCK_ROWS); break;
    case 3: WITH_FORM(form, sum_columns_as, draw, block, outputs, sums, 3 * BLOCK_ROWS); break;
    default: WITH_FORM(form, sum_columns_as, draw, block, outputs, sums, 4 * BLOCK_ROWS);
    }
}

// Transposes `count` rows from `top` on into `block`, a few columns at a time. The block is filled
// up with copies of the last row.
static void transpose_rows(TileDraw *draw, int top, int count, int32_t *block) {
    enum { COLUMNS = 64 };
    const TileImage *input = &draw->tile->input;
    size_t channels = pixel_channels(input->format);
    ALIGNED int32_t rows[BLOCK_ROWS][4 * COLUMNS + 16];
    for (int left = 0; left < input->width; left += COLUMNS) {
        size_t width = MIN(COLUMNS, input->width - left);
        for (int y = 0; y < BLOCK_ROWS; y++)
            load_row(draw, input->rows[top + MIN(y, count - 1)] + row_bytes(input->format, left),
                     width, rows[y]);
        for (size_t x = 0; x < width; x++)
            for (int y = 0; y < BLOCK_ROWS; y++, block += channels)
                move_pixel(block, rows[y] + x * channels);
    }
}

static bool draw_columns(TileDraw *draw) {
    const TileImage *input = &draw->tile->input;
    size_t channels = pixel_channels(input->format);
    size_t lanes = BLOCK_ROWS * channels;
    // Each has a column to spare for move_pixel().
    size_t block_size = (input->width + 1) * lanes;
    int32_t *block = scratch_reserve(
        draw->scratch, (block_size + (draw->width + 1) * lanes) * sizeof *block, draw->error);
    if (!block)
        return false;
    int32_t *means = block + block_size;
    Sums sums;
    for (int top = 0; top < input->height; top += BLOCK_ROWS) {
        int count = MIN(BLOCK_ROWS, input->height - top);
        transpose_rows(draw, top, count, block);
        for (int x = 0; x < (int)draw->width; x += RUN / BLOCK_ROWS) {
            sum_columns(draw, block, (Span){x, MIN(x + RUN / BLOCK_ROWS, (int)draw->width)}, &sums);
            take_means(draw, &sums, means + x * lanes);
        }
        for (int y = 0; y < count; y++) {
            for (size_t x = 0, width = draw->width; x < width; x++)
                move_pixel(draw->samples + x * channels, means + x * lanes + y * channels);
            finish_means(draw, top + y);
        }
    }
    return true;
}

bool draw_mean(TileDraw *draw) {
    return draw->tile->band && draw->first->separable.of_columns ? draw_columns(draw)
                                                                 : draw_rows(draw);
}
