#include "run/transfer.h"

#include <stdlib.h>
#include <string.h>

// Large enough to make margins and locking cheap, small enough to stay in the cache.
#define STRIP_BYTES (768 * KIB)

// Decoding runs this far ahead while the device starts.
#define READ_AHEAD_BYTES (32 * MIB)

enum { STAGES_BESIDE_PASSES = 6 };

typedef struct {
    const Transfer *transfer;
    int width, height, strip_rows; // of the upright image
    Orienting orienting;
    PixelFormat drawn; // the format after the last pass
    Plan plan;
    Drawing *drawings;
    Stage *stages;
    int stage_count;
} Line;

static int choose_strip_rows(const Transfer *transfer, int width, int height) {
    if (transfer->tuning.strip_rows)
        return MIN(transfer->tuning.strip_rows, height);
    size_t row_size = row_bytes(transfer->reader->info.format, width);
    // A JPEG's blocks are 16 rows high.
    size_t rows = roundup(CLAMP(STRIP_BYTES / row_size, 1, 1024), 16);
    return (int)CLAMP(16 * STRIP_BYTES / row_size, 1, MIN(rows, (size_t)height));
}

static bool decode_strip(void *self, const Strip *strip, Error *error) {
    Reader *reader = ((const Line *)self)->transfer->reader;
    return reader->read(reader, strip->output, span_length(strip->rows), error);
}

static Span rows_to_orient(const void *self, Span rows) {
    return orient_rows_needed(&((const Line *)self)->orienting, rows);
}

static bool orient_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    orient_rows(&((const Line *)self)->orienting, strip->input, strip->rows, strip->output);
    return true;
}

static bool make_strip_srgb(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Line *line = self;
    const ToSrgb *conversion = line->transfer->to_srgb;
    size_t size = row_bytes(to_srgb_format(conversion), line->width);
    for (int y = strip->rows.first; y < strip->rows.end; y++)
        to_srgb_row(conversion, row_at(strip->input, y),
                    strip->output + (y - strip->rows.first) * size, line->width);
    return true;
}

static bool convert_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Line *line = self;
    PixelFormat format = line->transfer->output_format;
    uint8_t *output = strip->output;
    for (int y = strip->rows.first; y < strip->rows.end;
         y++, output += row_bytes(format, line->width))
        convert_row(row_at(strip->input, y), line->drawn, output, format, line->width,
                    line->transfer->background);
    return true;
}

static Span rows_of_piece(const Line *line, int piece) {
    int rows = line->transfer->writer->piece_rows;
    return (Span){piece * rows, MIN((piece + 1) * rows, line->height)};
}

static Span rows_for_piece(const void *self, Span pieces) {
    Span rows = rows_of_piece(self, pieces.first);
    return (Span){MAX(rows.first - 1, 0), rows.end};
}

static bool compress_piece(void *self, const Strip *strip, Error *error) {
    const Writer *writer = ((const Line *)self)->transfer->writer;
    return writer->compress(writer, strip->input, rows_of_piece(self, strip->rows.first),
                            strip->output, error);
}

static bool write_strip(void *self, const Strip *strip, Error *error) {
    Writer *writer = ((const Line *)self)->transfer->writer;
    return writer->write(writer, strip->input, strip->rows, error);
}

// What `stage` leaves zero is the line's own, or the same as in the stage before.
static void add_stage(Line *line, Stage stage) {
    if (!stage.height) {
        stage.height = line->stages[line->stage_count - 1].height;
        stage.strip_rows = line->stages[line->stage_count - 1].strip_rows;
    }
    if (!stage.self)
        stage.self = line;
    line->stages[line->stage_count++] = stage;
}

static void add_input_stages(Line *line) {
    const Transfer *transfer = line->transfer;
    const ImageInfo *info = &transfer->reader->info;
    add_stage(line,
              (Stage){.name = "decode",
                      .file = transfer->input_name,
                      .height = info->height,
                      .strip_rows = choose_strip_rows(transfer, info->width, info->height),
                      .row_bytes = row_bytes(info->format, info->width),
                      .lead_bytes =
                          line->plan.pass_count ? READ_AHEAD_BYTES / MAX(transfer->rivals, 1) : 0,
                      .run = decode_strip});
    if (info->orientation > 1)
        add_stage(line, (Stage){.name = "orient",
                                .concurrency = STAGE_PARALLEL,
                                .height = line->height,
                                .strip_rows = line->strip_rows,
                                .row_bytes = row_bytes(info->format, line->width),
                                .needs = rows_to_orient,
                                .run = orient_strip});
    if (transfer->to_srgb)
        add_stage(line, (Stage){.name = "to sRGB",
                                .concurrency = STAGE_PARALLEL,
                                .row_bytes = row_bytes(line->drawn, line->width),
                                .run = make_strip_srgb});
}

static void add_stages(Line *line) {
    const Transfer *transfer = line->transfer;
    const Writer *writer = transfer->writer;
    add_input_stages(line);
    for (int i = 0; i < line->plan.pass_count; i++) {
        line->drawings[i] = (Drawing){
            .engine = transfer->engine,
            .pass = &line->plan.passes[i],
            .job = {line->width, line->height, line->strip_rows, transfer->tuning.packing,
                    transfer->images},
            .max_texture_side = transfer->tuning.max_texture_side,
        };
        add_stage(line, drawing_stage(&line->drawings[i]));
        line->drawn = line->plan.passes[i].output;
    }
    if (!formats_equal(line->drawn, transfer->output_format))
        add_stage(line, (Stage){.name = "convert",
                                .concurrency = STAGE_PARALLEL,
                                .row_bytes = row_bytes(transfer->output_format, line->width),
                                .run = convert_strip});
    if (writer->compress)
        add_stage(line, (Stage){.name = "encode",
                                .file = transfer->output_name,
                                .concurrency = STAGE_PARALLEL,
                                .height = divide_up(line->height, writer->piece_rows),
                                .strip_rows = 1,
                                .row_bytes = writer->piece_bytes,
                                .needs = rows_for_piece,
                                .run = compress_piece});
    add_stage(line, (Stage){.name = "encode", .file = transfer->output_name, .run = write_strip});
}

static bool run_stages(const Line *line, Error *error) {
    const Transfer *transfer = line->transfer;
    if (!transfer->memory)
        return pipeline_run(line->stages, line->stage_count, transfer->workers, error);
    size_t size = transfer->reader->held_bytes + transfer->writer->held_bytes +
                  pipeline_memory(line->stages, line->stage_count, transfer->workers);
    budget_take(transfer->memory, size);
    bool ok = pipeline_run(line->stages, line->stage_count, transfer->workers, error);
    budget_return(transfer->memory, size);
    return ok;
}

// Flattening and making gray compute with the samples, so those must not be rounded first.
static int depth_to_draw(const Transfer *transfer, PixelFormat input) {
    PixelFormat result = plan_result_format(transfer->chain, input);
    PixelFormat output = transfer->output_format;
    return result.alpha > output.alpha || result.colors > output.colors ? 16 : output.depth;
}

bool transfer_run(const Transfer *transfer, Timings *timings, Error *error) {
    const ImageInfo *info = &transfer->reader->info;
    Line line = {
        .transfer = transfer,
        .width = upright_width(info),
        .height = upright_height(info),
        .strip_rows = choose_strip_rows(transfer, upright_width(info), upright_height(info)),
        .orienting = {info->orientation, info->width, info->height, pixel_bytes(info->format)},
        .drawn = transfer->to_srgb ? to_srgb_format(transfer->to_srgb) : info->format,
    };
    bool ok =
        plan_build(&line.plan, transfer->chain, (EffectInput){line.drawn, line.width, line.height},
                   depth_to_draw(transfer, line.drawn), error);
    line.drawings = allocate(line.plan.pass_count, sizeof *line.drawings, error);
    line.stages = allocate(line.plan.pass_count + STAGES_BESIDE_PASSES, sizeof *line.stages, error);
    ok = ok && line.drawings && line.stages;
    if (ok) {
        add_stages(&line);
        ok = run_stages(&line, error);
    }
    for (int i = 0; ok && timings && i < line.stage_count; i++)
        timings_add(timings, line.stages[i].name, line.stages[i].seconds);
    for (int i = 0; line.drawings && i < line.plan.pass_count; i++)
        drawing_free(&line.drawings[i]);
    free(line.drawings);
    free(line.stages);
    plan_free(&line.plan);
    return ok;
}
