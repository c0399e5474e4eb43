// Each worker takes a strip all the way: it decodes the golden's rows, then the actual's, measures,
// paints, compresses and writes. Only decoding and writing go in turn, so both images decode at
// once, and a strip stays in one core's cache.
#include "compare/scan.h"

#include "base/ordered_gate.h"
#include "base/workers.h"
#include "compare/count.h"
#include "compare/metrics.h"
#include "compare/perceptual.h"
#include "image/convert.h"

#include <stdlib.h>

// Of one image. Both, and the decoders' own rows, should fit the cache.
#define STRIP_BYTES (256 * KIB)

// Very wide images get fewer workers.
#define MOST_STRIP_BYTES (8 * MIB)

// Decoders like to give so many at once.
enum { BLOCK_ROWS = 16 };

enum { GATE_RESULTS = SIDES }; // after one for each side

typedef struct {
    const Scan *scan;
    Extent extents[SIDES];
    Extent canvas;
    PixelFormat format;
    int strip_rows;
    int reach;             // how many rows the measures need above and below a strip
    uint8_t *tails[SIDES]; // the rows that one strip has decoded and the next needs too
    OrderedGate gate;
    Tally *tally;
} Shared;

typedef struct {
    Shared *shared;
    uint8_t *decoded[SIDES];
    uint8_t *converted[SIDES]; // for a side that is not in the common format
    uint8_t *marks;            // each row after a zero, as in the PNG that they become
    uint8_t *scratch;
    PngPiece *piece;
} Worker;

static bool are_twins(const Scan *scan) {
    return scan->images[GOLDEN] == scan->images[ACTUAL];
}

static size_t decoded_row_bytes(const Shared *shared, Side side) {
    return row_bytes(shared->scan->images[side]->format, shared->extents[side].width);
}

static Span rows_needed(const Shared *shared, Span rows, int height) {
    return span_around(rows, shared->reach, height);
}

// How many are needed by both of the strips that meet at `y`.
static int rows_shared_at(const Shared *shared, int y, int height) {
    return span_length(rows_needed(shared, (Span){y, y}, height));
}

static bool decode(Worker *worker, Side side, Span rows, Error *error) {
    Shared *shared = worker->shared;
    int height = shared->extents[side].height;
    size_t size = decoded_row_bytes(shared, side);
    Span needed = rows_needed(shared, rows, height);
    int known = rows.first == 0 ? 0 : rows_shared_at(shared, rows.first, height);
    int kept = rows_shared_at(shared, rows.end, height);
    uint8_t *decoded = worker->decoded[side];
    memcpy(decoded, shared->tails[side], known * size);
    if (!upright_read(shared->scan->images[side], decoded + known * size,
                      span_length(needed) - known, error))
        return false;
    memcpy(shared->tails[side], decoded + (span_length(needed) - kept) * size, kept * size);
    return true;
}

static Plane in_common_format(const Worker *worker, Side side, Span rows) {
    const Shared *shared = worker->shared;
    Extent extent = shared->extents[side];
    Span needed = rows_needed(shared, rows, extent.height);
    Plane decoded = {worker->decoded[side], decoded_row_bytes(shared, side), needed.first};
    Plane converted = {worker->converted[side], row_bytes(shared->format, extent.width),
                       needed.first};
    for (int y = needed.first; converted.data && y < needed.end; y++)
        convert_row(plane_row(&decoded, y), shared->scan->images[side]->format,
                    plane_row(&converted, y), shared->format, extent.width, (Color){0});
    return converted.data ? converted : decoded;
}

static StripPair strip_pair_of(const Worker *worker, Span rows) {
    const Shared *shared = worker->shared;
    const Extent *extents = shared->extents;
    Span marked = rows_needed(shared, rows, shared->canvas.height);
    StripPair strip_pair = {
        .width = MIN(extents[GOLDEN].width, extents[ACTUAL].width),
        .height = MIN(extents[GOLDEN].height, extents[ACTUAL].height),
        .format = shared->format,
        .sides[GOLDEN] = in_common_format(worker, GOLDEN, rows),
        .marks = {worker->marks + 1, shared->canvas.width + 1, marked.first},
    };
    strip_pair.rows = span_around(rows, 0, strip_pair.height);
    strip_pair.sides[ACTUAL] =
        are_twins(shared->scan) ? strip_pair.sides[GOLDEN] : in_common_format(worker, ACTUAL, rows);
    memset(worker->marks, MARK_NONE, span_length(marked) * strip_pair.marks.stride);
    return strip_pair;
}

static Tally measure(const Shared *shared, const StripPair *strip_pair, Span rows) {
    const Rules *rules = shared->scan->rules;
    Tally tally = {0};
    Span needed = rows_needed(shared, rows, strip_pair->height);
    for (int y = needed.first; y < needed.end; y++) {
        int left_out = mask_leave_out(shared->scan->mask, rules, strip_pair, y);
        if (y >= rows.first && y < rows.end)
            tally.compared += strip_pair->width - left_out;
    }
    count_differences(strip_pair, rules, &tally);
    if (rules_need_psnr(rules) && tally.max_error > 0)
        metrics_add_squared_errors(strip_pair, &tally);
    if (rules_need_ssim(rules))
        metrics_add_ssim(strip_pair, &tally);
    return tally;
}

static bool paint(Worker *worker, const StripPair *strip_pair, Span rows, Error *error) {
    const Shared *shared = worker->shared;
    paint_rows(strip_pair, shared->extents, rows, worker->scratch);
    Bytes painted = {plane_row(&strip_pair->marks, rows.first) - 1,
                     span_length(rows) * strip_pair->marks.stride};
    return picture_piece_compress(painted, rows.end == shared->canvas.height, worker->piece, error);
}

static void add_tally(Tally *total, const Tally *part) {
    total->compared += part->compared;
    total->different += part->different;
    total->max_error = MAX(total->max_error, part->max_error);
    total->bounds = rectangle_union(total->bounds, part->bounds);
    total->windows += part->windows;
    for (int i = 0; i < PARTS; i++) {
        total->squared_error[i] += part->squared_error[i];
        total->ssim_loss[i] += part->ssim_loss[i];
    }
}

static bool scan_strip(Worker *worker, size_t strip, Error *error) {
    Shared *shared = worker->shared;
    OrderedGate *gate = &shared->gate;
    PictureFile *picture = shared->scan->picture;
    int first = (int)strip * shared->strip_rows;
    Span rows = {first, MIN(first + shared->strip_rows, shared->canvas.height)};
    for (Side side = GOLDEN; side < SIDES; side++)
        if (worker->decoded[side] &&
            !(gates_enter(gate, side, strip) && decode(worker, side, rows, error) &&
              gates_leave(gate, side)))
            return false;
    StripPair strip_pair = strip_pair_of(worker, rows);
    Tally tally = measure(shared, &strip_pair, rows);
    if ((picture && !paint(worker, &strip_pair, rows, error)) ||
        !gates_enter(gate, GATE_RESULTS, strip))
        return false;
    add_tally(shared->tally, &tally);
    return (!picture || picture_file_append(picture, worker->piece, error)) &&
           gates_leave(gate, GATE_RESULTS);
}

static bool reserve(uint8_t **rows, int count, size_t size, Error *error) {
    *rows = allocate_raw(1, count * size + STRIP_SLACK, error);
    return *rows != NULL;
}

static bool equip(Worker *worker, Error *error) {
    const Shared *shared = worker->shared;
    const Scan *scan = shared->scan;
    int rows = MIN(shared->strip_rows + 2 * shared->reach, shared->canvas.height);
    size_t stride = shared->canvas.width + 1;
    for (Side side = GOLDEN; side < (are_twins(scan) ? ACTUAL : SIDES); side++) {
        size_t converted = row_bytes(shared->format, shared->extents[side].width);
        if (!reserve(&worker->decoded[side], rows, decoded_row_bytes(shared, side), error) ||
            (!formats_equal(scan->images[side]->format, shared->format) &&
             !reserve(&worker->converted[side], rows, converted, error)))
            return false;
    }
    if (!reserve(&worker->marks, rows, stride, error))
        return false;
    if (scan->picture)
        worker->piece = allocate_raw(1, picture_piece_bound(rows * stride), error);
    return !scan->picture || (worker->piece && reserve(&worker->scratch, 2, stride, error));
}

static void *work(void *self) {
    Shared *shared = self;
    Worker worker = {.shared = shared};
    Error error;
    bool ok = equip(&worker, &error);
    for (size_t strip = 0; ok && gates_take(&shared->gate, &strip);)
        ok = scan_strip(&worker, strip, &error);
    if (!ok)
        gates_fail(&shared->gate, &error);
    for (Side side = GOLDEN; side < SIDES; side++) {
        free(worker.decoded[side]);
        free(worker.converted[side]);
    }
    free(worker.marks);
    free(worker.scratch);
    free(worker.piece);
    return NULL;
}

// It holds every sample of both.
static PixelFormat common_format(PixelFormat a, PixelFormat b) {
    return (PixelFormat){MAX(a.colors, b.colors), a.alpha || b.alpha, MAX(a.depth, b.depth)};
}

static int reach_of(const Rules *rules) {
    return rules_need_ssim(rules) ? SSIM_REACH : rules->threshold.is_given ? PERCEPTUAL_REACH : 0;
}

bool scan_frame(const Scan *scan, Tally *tally, Error *error) {
    const Upright *golden = scan->images[GOLDEN];
    const Upright *actual = scan->images[ACTUAL];
    Shared shared = {
        .scan = scan,
        .extents = {{golden->width, golden->height}, {actual->width, actual->height}},
        .format = common_format(golden->format, actual->format),
        .reach = reach_of(scan->rules),
        .tally = tally,
    };
    shared.canvas = canvas_of(shared.extents);
    size_t size = row_bytes(shared.format, shared.canvas.width);
    shared.strip_rows = round_up((int)CLAMP(STRIP_BYTES / size, 1, 1024),
                                 scan->picture ? paint_cell(shared.canvas) : BLOCK_ROWS);
    size_t strips = divide_up(shared.canvas.height, shared.strip_rows);
    size_t room = MAX(MOST_STRIP_BYTES / (size * shared.strip_rows), 2);
    shared.gate = gates_of(strips, error);
    *tally = (Tally){0};
    bool ok = !scan->picture || picture_file_start(scan->picture, shared.canvas, error);
    for (Side side = GOLDEN; ok && side < SIDES; side++)
        ok = reserve(&shared.tails[side], MIN(2 * shared.reach, shared.extents[side].height),
                     decoded_row_bytes(&shared, side), error);
    if (ok)
        workers_run((int)MIN(MIN(strips, room), (size_t)scan->workers), work, &shared);
    free(shared.tails[GOLDEN]);
    free(shared.tails[ACTUAL]);
    return ok && !shared.gate.failed;
}
