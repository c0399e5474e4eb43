#include "compare/count.h"

#include "base/cpu.h"
#include "compare/perceptual.h"

// A row that differs is examined in runs of this many pixels, as most of its runs are usually
// equal.
enum { RUN = 128 };

typedef struct {
    const StripPair *strip_pair;
    const Rules *rules;
    int tolerated; // a larger error makes a difference
    int harmless;  // no larger error needs a closer look
    Tally *tally;
} Counter;

INLINE uint16_t sample_error(const uint8_t *a, const uint8_t *b, int depth, size_t index) {
    uint16_t from = sample_load(a, depth, index);
    uint16_t to = sample_load(b, depth, index);
    return (uint16_t)(MAX(from, to) - MIN(from, to));
}

INLINE void find_errors_as(const uint8_t *restrict a, const uint8_t *restrict b, PixelFormat format,
                           size_t count, uint16_t *restrict errors) {
    size_t channels = pixel_channels(format);
    for (size_t x = 0; x < count; x++) {
        uint16_t error = 0;
        for (size_t c = 0; c < channels; c++) {
            uint16_t one = sample_error(a, b, format.depth, x * channels + c);
            error = MAX(error, one);
        }
        size_t last = x * channels + channels - 1;
        bool is_hidden = format.alpha && (sample_load(a, format.depth, last) |
                                          sample_load(b, format.depth, last)) == 0;
        errors[x] = is_hidden ? 0 : error;
    }
}

// Writes the largest error among each pixel's samples, on a scale to 65535.
VECTORISED static void find_errors(const uint8_t *a, const uint8_t *b, PixelFormat format,
                                   int count, uint16_t *errors) {
    if (formats_equal(format, format_of_channels(3, 8)))
        find_errors_as(a, b, format_of_channels(3, 8), count, errors);
    else if (formats_equal(format, format_of_channels(4, 8)))
        find_errors_as(a, b, format_of_channels(4, 8), count, errors);
    else
        find_errors_as(a, b, format, count, errors);
}

// Returns the largest error.
VECTORISED static int mark_suspects(const uint16_t *restrict errors, int count, uint16_t harmless,
                                    uint8_t *restrict marks) {
    uint16_t most = 0;
    for (int x = 0; x < count; x++) {
        uint8_t mark = errors[x] > harmless ? MARK_DIFFERENT : MARK_EXCUSED;
        marks[x] |= errors[x] ? mark : MARK_NONE;
        most = MAX(most, errors[x]);
    }
    return most;
}

static void count_run(const Counter *counter, Span columns, int y) {
    const StripPair *strip_pair = counter->strip_pair;
    Tally *tally = counter->tally;
    uint16_t errors[RUN];
    int count = span_length(columns);
    uint8_t *marks = mark_row(&strip_pair->marks, y) + columns.first;
    find_errors(strip_pair_pixel(strip_pair, GOLDEN, columns.first, y),
                strip_pair_pixel(strip_pair, ACTUAL, columns.first, y), strip_pair->format, count,
                errors);
    int most = mark_suspects(errors, count, counter->harmless, marks);
    tally->max_error = MAX(tally->max_error, most);
    if (most <= counter->harmless)
        return;
    Rectangle bounds = {columns.end, y, columns.first, y + 1};
    for (int i = 0, x = columns.first; i < count; i++, x++) {
        if (marks[i] != MARK_DIFFERENT)
            continue;
        if (errors[i] <= counter->tolerated &&
            !perceptual_differs(strip_pair, x, y, counter->rules)) {
            marks[i] = MARK_EXCUSED;
            continue;
        }
        tally->different++;
        bounds.left = MIN(bounds.left, x);
        bounds.right = x + 1;
    }
    tally->bounds = rectangle_union(tally->bounds, bounds);
}

void count_differences(const StripPair *strip_pair, const Rules *rules, Tally *tally) {
    Counter counter = {.strip_pair = strip_pair, .rules = rules, .tally = tally};
    counter.tolerated = counter.harmless = (int)(rules->tolerance.value * 257);
    if (rules->threshold.is_given) {
        counter.tolerated = rules->tolerance.is_given ? counter.tolerated : UINT16_MAX;
        counter.harmless = MIN(counter.tolerated, perceptual_safe_error(rules->threshold.value,
                                                                        strip_pair->format.alpha));
    }
    for (int y = strip_pair->rows.first; y < strip_pair->rows.end; y++) {
        if (strip_pair_is_equal(strip_pair, (Span){0, strip_pair->width}, y))
            continue;
        for (int x = 0; x < strip_pair->width; x += RUN) {
            Span columns = {x, MIN(x + RUN, strip_pair->width)};
            if (!strip_pair_is_equal(strip_pair, columns, y))
                count_run(&counter, columns, y);
        }
    }
}
