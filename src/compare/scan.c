// Each image has input stages of its own, so both decode at once. One parallel stage then measures
// their rows where the decoders left them. If a picture is wanted, that stage also paints it, and
// the output stages encode it.
#include "compare/scan.h"

#include "compare/count.h"
#include "compare/metrics.h"
#include "compare/paint.h"
#include "compare/perceptual.h"
#include "image/convert.h"
#include "pipeline/output_stages.h"

#include <stdlib.h>

// The strips that are being measured hold at most this much of each image, so very wide images get
// fewer workers.
#define MOST_STRIP_BYTES (8 * MIB)

enum { MAX_STAGES = SIDES * MAX_INPUT_STAGES + 1 + MAX_OUTPUT_STAGES };

// The state of the stage that measures.
typedef struct {
    const FrameScan *scan;
    Extent extents[SIDES];
    Extent canvas;
    PixelFormat format; // in which both images are compared
    int strip_rows;
    int reach;      // how many rows the measures need above and below a strip
    Tally *tallies; // one for each strip, so that they can be added up in a fixed order
} CompareStage;

// The memory that one strip needs while it is measured. Rows that are not used are never touched.
typedef struct {
    const uint8_t **side_rows[SIDES]; // the tables of the strip pair's planes
    uint8_t **mark_rows;
    uint8_t *copies[SIDES]; // for rows that are converted, or changed by the mask
    uint8_t *marks;         // for rows of marks that are not part of the picture
    uint8_t *paint_rows;    // the scratch rows of paint_rows()
} StripMemory;

static bool are_one_image(const FrameScan *scan) {
    return scan->images[GOLDEN] == scan->images[ACTUAL];
}

static Span rows_needed(const CompareStage *stage, Span rows, int height) {
    return span_around(rows, stage->reach, height);
}

static Span golden_rows_needed(const void *self, Span rows) {
    const CompareStage *stage = self;
    return rows_needed(stage, rows, stage->extents[GOLDEN].height);
}

static Span actual_rows_needed(const void *self, Span rows) {
    const CompareStage *stage = self;
    return rows_needed(stage, rows, stage->extents[ACTUAL].height);
}

static bool needs_conversion(const CompareStage *stage, Side side) {
    return !formats_equal(stage->scan->images[side]->format, stage->format);
}

static size_t copy_row_bytes(const CompareStage *stage, Side side) {
    const FrameScan *scan = stage->scan;
    bool may_be_masked = side == ACTUAL && (scan->mask->bits || scan->rules->ignored.size > 0);
    return may_be_masked || needs_conversion(stage, side)
               ? row_bytes(stage->format, stage->extents[side].width)
               : 0;
}

// Divides one allocation among the members of `memory`, and returns it for free().
static void *allocate_strip_memory(const CompareStage *stage, Span rows, StripMemory *memory,
                                   Error *error) {
    size_t count = span_length(rows_needed(stage, rows, stage->canvas.height));
    size_t width = stage->canvas.width;
    size_t table = count * sizeof(uint8_t *);
    size_t copies[SIDES] = {count * copy_row_bytes(stage, GOLDEN) + STRIP_SLACK,
                            count * copy_row_bytes(stage, ACTUAL) + STRIP_SLACK};
    size_t marks = (stage->scan->picture ? count - span_length(rows) : count) * width;
    uint8_t *block = allocate_raw(
        1, 3 * table + copies[GOLDEN] + copies[ACTUAL] + marks + 2 * width + STRIP_SLACK, error);
    if (!block)
        return NULL;
    memory->side_rows[GOLDEN] = (const uint8_t **)block;
    memory->side_rows[ACTUAL] = (const uint8_t **)(block + table);
    memory->mark_rows = (uint8_t **)(block + 2 * table);
    memory->copies[GOLDEN] = block + 3 * table;
    memory->copies[ACTUAL] = memory->copies[GOLDEN] + copies[GOLDEN];
    memory->marks = memory->copies[ACTUAL] + copies[ACTUAL];
    memory->paint_rows = memory->marks + marks;
    return block;
}

// Points to the decoded rows of one side, or to copies of them in the common format.
static Plane side_plane(const CompareStage *stage, Side side, const RowStore *decoded, Span rows,
                        const StripMemory *memory) {
    Extent extent = stage->extents[side];
    Span needed = rows_needed(stage, rows, extent.height);
    Plane plane = {memory->side_rows[side], needed.first};
    bool converts = needs_conversion(stage, side);
    for (int i = 0; i < span_length(needed); i++) {
        plane.rows[i] = row_at(decoded, needed.first + i);
        if (converts) {
            uint8_t *copy = memory->copies[side] + i * copy_row_bytes(stage, side);
            convert_row(plane.rows[i], stage->scan->images[side]->format, copy, stage->format,
                        extent.width, (Color){0});
            plane.rows[i] = copy;
        }
    }
    return plane;
}

// The marks of the strip's own rows lie in its output, if it has one, and are painted in place.
static MarkPlane blank_marks(const CompareStage *stage, const Strip *strip,
                             const StripMemory *memory) {
    Span needed = rows_needed(stage, strip->rows, stage->canvas.height);
    size_t width = stage->canvas.width;
    size_t spare_rows = 0;
    for (int y = needed.first; y < needed.end; y++) {
        bool is_output = strip->output && y >= strip->rows.first && y < strip->rows.end;
        uint8_t *row = is_output ? strip->output + (y - strip->rows.first) * width
                                 : memory->marks + spare_rows++ * width;
        memory->mark_rows[y - needed.first] = memset(row, MARK_NONE, width);
    }
    return (MarkPlane){memory->mark_rows, needed.first};
}

static StripPair strip_pair_of(const CompareStage *stage, const Strip *strip,
                               const StripMemory *memory) {
    const Extent *extents = stage->extents;
    StripPair strip_pair = {
        .width = MIN(extents[GOLDEN].width, extents[ACTUAL].width),
        .height = MIN(extents[GOLDEN].height, extents[ACTUAL].height),
        .format = stage->format,
        .sides[GOLDEN] = side_plane(stage, GOLDEN, strip->input, strip->rows, memory),
        .marks = blank_marks(stage, strip, memory),
    };
    strip_pair.rows = span_around(strip->rows, 0, strip_pair.height);
    strip_pair.sides[ACTUAL] = strip->second
                                   ? side_plane(stage, ACTUAL, strip->second, strip->rows, memory)
                                   : strip_pair.sides[GOLDEN];
    return strip_pair;
}

static Tally measure(const CompareStage *stage, const StripPair *strip_pair, Span rows,
                     const StripMemory *memory) {
    const Rules *rules = stage->scan->rules;
    Tally tally = {0};
    Span needed = rows_needed(stage, rows, strip_pair->height);
    size_t copy_bytes = copy_row_bytes(stage, ACTUAL);
    for (int y = needed.first; y < needed.end; y++) {
        int left_out =
            mask_leave_out(stage->scan->mask, rules, strip_pair, y,
                           memory->copies[ACTUAL] + (y - needed.first) * copy_bytes, copy_bytes);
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

static bool compare_strip(void *self, const Strip *strip, Error *error) {
    const CompareStage *stage = self;
    StripMemory memory;
    void *block = allocate_strip_memory(stage, strip->rows, &memory, error);
    if (!block)
        return false;
    StripPair strip_pair = strip_pair_of(stage, strip, &memory);
    stage->tallies[strip->rows.first / stage->strip_rows] =
        measure(stage, &strip_pair, strip->rows, &memory);
    if (stage->scan->picture)
        paint_rows(&strip_pair, stage->extents, strip->rows, memory.paint_rows);
    free(block);
    return true;
}

// `writer` encodes the picture, or is NULL.
static bool run_stages(CompareStage *stage, Writer *writer, Error *error) {
    const FrameScan *scan = stage->scan;
    size_t strip_bytes = row_bytes(stage->format, stage->canvas.width) * stage->strip_rows;
    int workers = (int)MIN(MAX(MOST_STRIP_BYTES / strip_bytes, 2), (size_t)scan->workers);
    Stage stages[MAX_STAGES];
    // The scheduler prefers later stages. The golden's come last, so that of two damaged images
    // the golden is the one that is reported.
    int count = 0;
    if (!are_one_image(scan))
        count += input_image_make_stages(scan->images[ACTUAL], workers, stages);
    const Stage *actual = count > 0 ? &stages[count - 1] : NULL;
    count += input_image_make_stages(scan->images[GOLDEN], workers, &stages[count]);
    stages[count] = (Stage){.name = "compare",
                            .concurrency = STAGE_PARALLEL,
                            .height = stage->canvas.height,
                            .strip_rows = MIN(stage->strip_rows, stage->canvas.height),
                            .row_bytes = writer ? stage->canvas.width : 0,
                            .self = stage,
                            .has_fixed_lead = true,
                            .fixed_lead_rows = (workers - 1) * stage->strip_rows,
                            .inputs = {&stages[count - 1], actual},
                            .needs = {golden_rows_needed, actual_rows_needed},
                            .run = compare_strip};
    OutputStages output = {writer, writer ? scan->picture->name : NULL, &stages[count++]};
    if (writer)
        count += output_stages_make(&output, &stages[count]);
    return scheduler_run(stages, count, workers, error);
}

// The picture has a palette, which leaves a third as many bytes to compress as RGB would.
static bool run_stages_with_picture(CompareStage *stage, Error *error) {
    const DiffOutput *picture = stage->scan->picture;
    uint8_t palette[PALETTE_SIZE][3];
    paint_palette(palette);
    ImageInfo info = {.width = stage->canvas.width,
                      .height = stage->canvas.height,
                      .format = format_of_channels(1, 8),
                      .frames = 1};
    EncodeOptions options = {.palette = {(const uint8_t *)palette, sizeof palette}};
    Writer *writer = writer_open(format_named("png", error), picture->sink, &info, &options, error);
    bool ok = writer ? run_stages(stage, writer, error) : FAIL_IN(error, "%s", picture->name);
    writer_close(writer);
    return ok;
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

// The smallest format that holds every sample of both.
static PixelFormat common_format(PixelFormat a, PixelFormat b) {
    return (PixelFormat){MAX(a.colors, b.colors), a.alpha || b.alpha, MAX(a.depth, b.depth)};
}

static int reach_of(const Rules *rules) {
    return rules_need_ssim(rules) ? SSIM_REACH : rules->threshold.is_given ? PERCEPTUAL_REACH : 0;
}

bool scan_frame(const FrameScan *scan, Tally *tally, Error *error) {
    const InputImage *golden = scan->images[GOLDEN];
    const InputImage *actual = scan->images[ACTUAL];
    CompareStage stage = {
        .scan = scan,
        .extents = {{golden->width, golden->height}, {actual->width, actual->height}},
        .format = common_format(golden->format, actual->format),
        .reach = reach_of(scan->rules),
    };
    stage.canvas = canvas_of(stage.extents);
    stage.strip_rows =
        input_image_strip_rows((Shape){stage.canvas.width, stage.canvas.height, stage.format},
                               scan->picture ? paint_cell(stage.canvas) : 0);
    int strips = divide_up(stage.canvas.height, stage.strip_rows);
    stage.tallies = allocate(strips, sizeof *stage.tallies, error);
    bool ok = stage.tallies && (scan->picture ? run_stages_with_picture(&stage, error)
                                              : run_stages(&stage, NULL, error));
    *tally = (Tally){0};
    for (int i = 0; ok && i < strips; i++)
        add_tally(tally, &stage.tallies[i]);
    free(stage.tallies);
    return ok;
}
