// SSIM is that of Wang, Bovik, Sheikh and Simoncelli, channel by channel, with a Gaussian window.
// Only what falls short of 1 is added up, so equal tiles can be skipped.
#include "compare/metrics.h"

#include "base/cpu.h"

#include <math.h>

#define SSIM_SIGMA 1.5

enum { TAPS = 2 * SSIM_REACH + 1, TILE_COLUMNS = 64, TILE_ROWS = 64 };
enum { LONGEST_RUN = TILE_COLUMNS + 2 * SSIM_REACH };

// In terms of the sum and the difference of the two images, SSIM takes four window means instead of
// five, and is exactly 1 where they are equal.
enum { SUM, CHANGE, SUM_SQUARED, CHANGE_SQUARED, MOMENTS };

typedef struct {
    int reach;
    float weights[TAPS]; // zero beyond 2 * reach
} SsimWindow;

INLINE void load_run_as(const uint8_t *pixels, PixelFormat format, int channel, int count,
                        float *run) {
    size_t step = pixel_channels(format);
    bool is_covered = format.alpha && channel < format.colors;
    for (size_t x = 0; x < (size_t)count; x++) {
        run[x] = (float)(int)sample_load(pixels, format.depth, x * step + channel) / 65535;
        if (is_covered)
            run[x] *= (float)(int)sample_load(pixels, format.depth, x * step + step - 1) / 65535;
    }
}

// Loads one channel of some pixels, scaled from 0 to 1.
VECTORISED static void load_run(const StripPair *strip_pair, Side side, int channel, Span columns,
                                int y, float *run) {
    const uint8_t *pixels = strip_pair_pixel(strip_pair, side, columns.first, y);
    if (formats_equal(strip_pair->format, format_of_channels(3, 8)))
        load_run_as(pixels, format_of_channels(3, 8), channel, span_length(columns), run);
    else
        load_run_as(pixels, strip_pair->format, channel, span_length(columns), run);
}

static void add_to_part(double sums[PARTS], PixelFormat format, int channel, double amount) {
    if (channel < format.colors)
        sums[OF_COLOR] += amount / format.colors;
    else
        sums[OF_ALPHA] += amount;
}

static void add_run_errors(const StripPair *strip_pair, Span columns, int y, Tally *tally) {
    for (int channel = 0; channel < pixel_channels(strip_pair->format); channel++) {
        float runs[SIDES][LONGEST_RUN] = {0};
        for (Side side = GOLDEN; side < SIDES; side++)
            load_run(strip_pair, side, channel, columns, y, runs[side]);
        double sum = 0;
        for (int x = 0; x < span_length(columns); x++) {
            double change = runs[GOLDEN][x] - runs[ACTUAL][x];
            sum += change * change;
        }
        add_to_part(tally->squared_error, strip_pair->format, channel, sum);
    }
}

void metrics_add_squared_errors(const StripPair *strip_pair, Tally *tally) {
    for (int y = strip_pair->rows.first; y < strip_pair->rows.end; y++) {
        for (int x = 0; x < strip_pair->width; x += TILE_COLUMNS) {
            Span columns = {x, MIN(x + TILE_COLUMNS, strip_pair->width)};
            if (!strip_pair_is_equal(strip_pair, columns, y))
                add_run_errors(strip_pair, columns, y, tally);
        }
    }
}

// Returns the Gaussian window, which shrinks to fit an image whose side is too short for it.
static SsimWindow window_for(int side) {
    SsimWindow window = {.reach = MIN(SSIM_REACH, (side - 1) / 2)};
    double weights[TAPS] = {0};
    double total = 0;
    for (int i = -window.reach; i <= window.reach; i++)
        total += weights[i + window.reach] = exp(-i * i / (2 * SSIM_SIGMA * SSIM_SIGMA));
    for (int i = 0; i < TAPS; i++)
        window.weights[i] = (float)(weights[i] / total);
    return window;
}

// `values` are `stride` apart along the window, and follow each other across it.
INLINE void weigh(const SsimWindow *window, const float *restrict values, size_t stride,
                  float *restrict means) {
    for (size_t x = 0; x < TILE_COLUMNS; x++) {
        float mean = 0;
        for (size_t i = 0; i < TAPS; i++)
            mean += window->weights[i] * values[i * stride + x];
        means[x] = mean;
    }
}

INLINE void weigh_row(const StripPair *strip_pair, const SsimWindow *window, int channel,
                      Span columns, int y, float means[MOMENTS][TILE_COLUMNS]) {
    float runs[SIDES][LONGEST_RUN] = {0};
    float moments[MOMENTS][LONGEST_RUN];
    for (Side side = GOLDEN; side < SIDES; side++)
        load_run(strip_pair, side, channel, columns, y, runs[side]);
    for (int x = 0; x < LONGEST_RUN; x++) {
        moments[SUM][x] = runs[GOLDEN][x] + runs[ACTUAL][x];
        moments[CHANGE][x] = runs[GOLDEN][x] - runs[ACTUAL][x];
        moments[SUM_SQUARED][x] = moments[SUM][x] * moments[SUM][x];
        moments[CHANGE_SQUARED][x] = moments[CHANGE][x] * moments[CHANGE][x];
    }
    for (int m = 0; m < MOMENTS; m++)
        weigh(window, moments[m], 1, means[m]);
}

INLINE void add_losses(float means[MOMENTS][TILE_COLUMNS], float losses[TILE_COLUMNS]) {
    const float c1 = 2 * 0.01F * 0.01F;
    const float c2 = 2 * 0.03F * 0.03F;
    for (int x = 0; x < TILE_COLUMNS; x++) {
        float sum = means[SUM][x] * means[SUM][x];
        float change = means[CHANGE][x] * means[CHANGE][x];
        float sum_variance = means[SUM_SQUARED][x] - sum;
        float change_variance = means[CHANGE_SQUARED][x] - change;
        losses[x] += 1 - (sum - change + c1) * (sum_variance - change_variance + c2) /
                             ((sum + change + c1) * (sum_variance + change_variance + c2));
    }
}

// Returns the sum of 1 - SSIM over the windows that lie within `columns` and `rows`.
VECTORISED static double tile_loss(const StripPair *strip_pair, const SsimWindow *across,
                                   const SsimWindow *down, int channel, Span columns, Span rows) {
    float weighed[TILE_ROWS + TAPS - 1][MOMENTS][TILE_COLUMNS];
    for (int y = rows.first; y < rows.end; y++)
        weigh_row(strip_pair, across, channel, columns, y, weighed[y - rows.first]);
    memset(weighed + span_length(rows), 0, 2 * (SSIM_REACH - down->reach) * sizeof *weighed);
    float losses[TILE_COLUMNS] = {0};
    for (int y = 0; y < span_length(rows) - 2 * down->reach; y++) {
        float means[MOMENTS][TILE_COLUMNS];
        for (int m = 0; m < MOMENTS; m++)
            weigh(down, (float *)weighed + (y * MOMENTS + m) * TILE_COLUMNS, MOMENTS * TILE_COLUMNS,
                  means[m]);
        add_losses(means, losses);
    }
    double loss = 0;
    for (int x = 0; x < span_length(columns) - 2 * across->reach; x++)
        loss += losses[x];
    return loss;
}

static bool is_tile_equal(const StripPair *strip_pair, Span columns, Span rows) {
    for (int y = rows.first; y < rows.end; y++)
        if (!strip_pair_is_equal(strip_pair, columns, y))
            return false;
    return true;
}

static bool is_column_ignored(const StripPair *strip_pair, int x, Span rows) {
    for (int y = rows.first; y < rows.end; y++)
        if (mark_row(&strip_pair->marks, y)[x] != MARK_IGNORED)
            return false;
    return true;
}

// Counts the windows centred on row `y` that hold a pixel that is compared. No other window has a
// loss.
static int count_windows(const StripPair *strip_pair, int across, int down, int y) {
    if (!memchr(mark_row(&strip_pair->marks, y), MARK_IGNORED, strip_pair->width))
        return strip_pair->width - 2 * across;
    int count = 0;
    for (int x = 0, ignored = 0; x < strip_pair->width; x++) {
        ignored =
            is_column_ignored(strip_pair, x, (Span){y - down, y + down + 1}) ? ignored + 1 : 0;
        count += x >= 2 * across && ignored <= 2 * across;
    }
    return count;
}

void metrics_add_ssim(const StripPair *strip_pair, Tally *tally) {
    SsimWindow across = window_for(strip_pair->width);
    SsimWindow down = window_for(strip_pair->height);
    Span xs = {across.reach, strip_pair->width - across.reach};
    Span ys = {MAX(strip_pair->rows.first, down.reach),
               MIN(strip_pair->rows.end, strip_pair->height - down.reach)};
    for (int y = ys.first; y < ys.end; y++)
        tally->windows += count_windows(strip_pair, across.reach, down.reach, y);
    for (int y = ys.first; y < ys.end; y += TILE_ROWS) {
        Span rows = {y - down.reach, MIN(y + TILE_ROWS, ys.end) + down.reach};
        for (int x = xs.first; x < xs.end; x += TILE_COLUMNS) {
            Span columns = {x - across.reach, MIN(x + TILE_COLUMNS, xs.end) + across.reach};
            if (is_tile_equal(strip_pair, columns, rows))
                continue;
            for (int channel = 0; channel < pixel_channels(strip_pair->format); channel++)
                add_to_part(tally->ssim_loss, strip_pair->format, channel,
                            tile_loss(strip_pair, &across, &down, channel, columns, rows));
        }
    }
}

double metrics_psnr(const Tally *tally) {
    double sum = MAX(tally->squared_error[OF_COLOR], tally->squared_error[OF_ALPHA]);
    return sum > 0 ? 10 * log10((double)tally->compared / sum) : INFINITY;
}

double metrics_ssim(const Tally *tally) {
    double loss = MAX(tally->ssim_loss[OF_COLOR], tally->ssim_loss[OF_ALPHA]);
    // A change too small for floats must still fall short of a limit of 1.
    double best = tally->max_error > 0 ? 1 - 1e-9 : 1;
    return CLAMP(1 - loss / (double)tally->windows, -1, best);
}
