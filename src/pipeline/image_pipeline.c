#include "pipeline/image_pipeline.h"

#include "chain/analysis.h"
#include "plan/plan.h"

#include <stdlib.h>

// Decoding runs this far ahead while EGL starts.
#define READ_AHEAD_BYTES (32 * MIB)

enum { STAGES_BESIDE_PASSES = 6 };

// The key under which a sequence keeps its still.
enum { STILL = -1 };

// What every frame of an animation starts from.
typedef struct {
    uint8_t *pixels;
    bool is_made;
} Still;

typedef struct {
    const ImagePipeline *pipeline;
    const ImageInfo *info;
    Orienting orienting;
    Shape shape;       // after the stages so far
    PixelFormat drawn; // before the conversion to the output's
    int input_width;
    Plan plan;
    Sequence *sequence;
    Still *still; // or NULL
    PassStage *passes;
    Stage *stages;
    int stage_count;
    const Stage **images; // the stage that makes each image that passes read
} Line;

static bool decode_strip(void *self, const Strip *strip, Error *error) {
    Reader *reader = ((const Line *)self)->pipeline->reader;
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
    const ToSrgb *conversion = line->pipeline->to_srgb;
    size_t size = row_bytes(to_srgb_format(conversion), line->input_width);
    for (int y = strip->rows.first; y < strip->rows.end; y++)
        to_srgb_row(conversion, row_at(strip->input, y),
                    strip->output + (y - strip->rows.first) * size, line->input_width);
    return true;
}

static bool convert_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Line *line = self;
    PixelFormat format = line->pipeline->output_format;
    uint8_t *output = strip->output;
    for (int y = strip->rows.first; y < strip->rows.end;
         y++, output += row_bytes(format, line->shape.width))
        convert_row(row_at(strip->input, y), line->drawn, output, format, line->shape.width,
                    color_over_white(line->pipeline->background));
    return true;
}

static Span rows_of_piece(const Line *line, int piece) {
    int rows = line->pipeline->writer->piece_rows;
    return (Span){piece * rows, MIN((piece + 1) * rows, line->shape.height)};
}

static Span rows_for_piece(const void *self, Span pieces) {
    Span rows = rows_of_piece(self, pieces.first);
    return (Span){MAX(rows.first - 1, 0), rows.end};
}

static bool compress_piece(void *self, const Strip *strip, Error *error) {
    const Writer *writer = ((const Line *)self)->pipeline->writer;
    return writer->compress(writer, strip->input, rows_of_piece(self, strip->rows.first),
                            strip->output, error);
}

static bool write_strip(void *self, const Strip *strip, Error *error) {
    Writer *writer = ((const Line *)self)->pipeline->writer;
    return writer->write(writer, strip->input, strip->rows, error);
}

static Stage *last_stage(const Line *line) {
    return &line->stages[line->stage_count - 1];
}

// It reads the stage before, and what it leaves zero is the line's own, or as in that stage.
static void add_stage(Line *line, Stage stage) {
    stage.self = line;
    stage.inputs[0] = line->stage_count ? last_stage(line) : NULL;
    if (!stage.height) {
        stage.height = last_stage(line)->height;
        stage.strip_rows = last_stage(line)->strip_rows;
    }
    line->stages[line->stage_count++] = stage;
}

// The same for one that makes an image.
static void add_image_stage(Line *line, Stage stage, Shape shape) {
    stage.height = shape.height;
    stage.strip_rows = strip_rows_for(shape, line->pipeline->tuning);
    stage.row_bytes = row_bytes(shape.format, shape.width);
    line->shape = shape;
    add_stage(line, stage);
}

static void add_input_stages(Line *line) {
    const ImagePipeline *pipeline = line->pipeline;
    const ImageInfo *info = line->info;
    Stage decode = {.name = "decode",
                    .file = pipeline->input_name,
                    .lead_bytes =
                        pipeline->engine && !pipeline->memory && engine_is_busy(pipeline->engine)
                            ? READ_AHEAD_BYTES
                            : 0,
                    .run = decode_strip};
    add_image_stage(line, pipeline->pixels ? (Stage){.pixels = pipeline->pixels->pixels} : decode,
                    (Shape){info->width, info->height, info->format});
    line->orienting =
        (Orienting){info->orientation, info->width, info->height, pixel_bytes(info->format)};
    line->input_width = upright_width(info);
    if (info->orientation > 1)
        add_image_stage(line,
                        (Stage){.name = "orient",
                                .concurrency = STAGE_PARALLEL,
                                .needs = {rows_to_orient},
                                .run = orient_strip},
                        (Shape){upright_width(info), upright_height(info), info->format});
    if (pipeline->to_srgb)
        add_image_stage(
            line, (Stage){.name = "to sRGB", .concurrency = STAGE_PARALLEL, .run = make_strip_srgb},
            (Shape){line->shape.width, line->shape.height, to_srgb_format(pipeline->to_srgb)});
}

static bool add_passes(Line *line, int first, int end, Error *error) {
    const ImagePipeline *pipeline = line->pipeline;
    line->images[first] = last_stage(line);
    for (int i = first; i < end; i++) {
        const Pass *pass = &line->plan.passes[i];
        PassSetting setting = {pipeline->engine, line->sequence, pipeline->tuning};
        const Stage *inputs[STAGE_INPUTS] = {
            pass->source == NO_IMAGE ? NULL : line->images[pass->source],
            pass->second_source == NO_IMAGE ? NULL : line->images[pass->second_source]};
        int made = pass_stage_make(&line->passes[i], pass, &setting, inputs,
                                   &line->stages[line->stage_count], error);
        if (made == 0)
            return false;
        line->stage_count += made;
        line->images[i + 1] = last_stage(line);
        line->shape = pass->output;
    }
    return true;
}

static void free_still(void *kept) {
    free(((Still *)kept)->pixels);
}

// The first frame keeps what the stages so far make, and later ones start from that.
static bool keep_still(Line *line, Error *error) {
    Stage *stage = last_stage(line);
    if (!stage->run)
        return true;
    Still *still = line->still =
        sequence_keep(line->sequence, STILL, sizeof *still, free_still, error);
    if (still && !still->pixels)
        still->pixels = allocate_raw(1, stage->row_bytes * stage->height + STRIP_SLACK, error);
    if (!still || !still->pixels)
        return false;
    stage->pixels = still->pixels;
    // A strip may be overrun a little, which here is into the next.
    if (stage->concurrency == STAGE_PARALLEL)
        stage->concurrency = STAGE_IN_ORDER;
    if (still->is_made) {
        line->stage_count = 0;
        add_image_stage(line, (Stage){.pixels = still->pixels}, line->shape);
    }
    return true;
}

static void add_output_stages(Line *line) {
    const ImagePipeline *pipeline = line->pipeline;
    const Writer *writer = pipeline->writer;
    line->drawn = line->shape.format;
    if (!formats_equal(line->drawn, pipeline->output_format))
        add_stage(line, (Stage){.name = "convert",
                                .concurrency = STAGE_PARALLEL,
                                .row_bytes = row_bytes(pipeline->output_format, line->shape.width),
                                .run = convert_strip});
    if (writer->compress)
        add_stage(line, (Stage){.name = "encode",
                                .file = pipeline->output_name,
                                .concurrency = STAGE_PARALLEL,
                                .height = divide_up(line->shape.height, writer->piece_rows),
                                .strip_rows = 1,
                                .row_bytes = writer->piece_bytes,
                                .needs = {rows_for_piece},
                                .run = compress_piece});
    add_stage(line, (Stage){.name = "encode", .file = pipeline->output_name, .run = write_strip});
}

static bool add_stages(Line *line, Error *error) {
    const Plan *plan = &line->plan;
    line->passes = allocate(plan->pass_count, sizeof *line->passes, error);
    line->images = allocate(plan->pass_count + 1, sizeof *line->images, error);
    line->stages = allocate(PASS_STAGES * plan->pass_count + STAGES_BESIDE_PASSES,
                            sizeof *line->stages, error);
    if (!line->passes || !line->images || !line->stages)
        return false;
    add_input_stages(line);
    if (!add_passes(line, 0, plan->still_passes, error) ||
        (line->sequence->is_still && !keep_still(line, error)) ||
        !add_passes(line, plan->still_passes, plan->pass_count, error))
        return false;
    add_output_stages(line);
    return true;
}

static bool run_stages(const Line *line, Error *error) {
    const ImagePipeline *pipeline = line->pipeline;
    if (!pipeline->memory)
        return scheduler_run(line->stages, line->stage_count, pipeline->workers, error);
    size_t size = (pipeline->reader ? pipeline->reader->held_bytes : 0) +
                  pipeline->writer->held_bytes +
                  scheduler_memory(line->stages, line->stage_count, pipeline->workers);
    for (int i = 0; i < line->stage_count; i++)
        size += line->stages[i].held_bytes;
    budget_take(pipeline->memory, size);
    bool ok = scheduler_run(line->stages, line->stage_count, pipeline->workers, error);
    budget_return(pipeline->memory, size);
    return ok;
}

// Has a JPEG decoded at less than its size, if the chain allows.
static Reduction reduce(Reader *reader, const Chain *chain) {
    const ImageInfo *info = &reader->info;
    int width = upright_width(info);
    int height = upright_height(info);
    int eighths = reader->reduce ? chain_eighths(chain, width, height) : 0;
    if (eighths == 0)
        return (Reduction){0};
    reader->reduce(reader, eighths);
    Reduction reduction = {eighths, upright_width(info), upright_height(info), 0, 0};
    if (orientation_reverses(info->orientation, true))
        reduction.left = reduction.width - width * eighths / 8.0;
    if (orientation_reverses(info->orientation, false))
        reduction.top = reduction.height - height * eighths / 8.0;
    return reduction;
}

static bool make_plan(Line *line, Error *error) {
    const ImagePipeline *pipeline = line->pipeline;
    const ImageInfo *info = line->info;
    PlanRequest request = {
        .chain = pipeline->chain,
        .input = {upright_width(info), upright_height(info),
                  pipeline->to_srgb ? to_srgb_format(pipeline->to_srgb) : info->format},
        .background = pipeline->background,
        .color = pipeline->color,
        .canvas = {pipeline->canvas[0], pipeline->canvas[1]},
        .is_still = line->sequence->is_still,
    };
    Shape result;
    if (!plan_result(&request, &result, error))
        return false;
    // Flattening and making gray compute with the samples, so those must not be rounded first.
    PixelFormat output = pipeline->output_format;
    request.output_depth =
        result.format.alpha > output.alpha || result.format.colors > output.colors ? 16
                                                                                   : output.depth;
    if (pipeline->reader && !request.is_still)
        request.reduction = reduce(pipeline->reader, pipeline->chain);
    return plan_build(&line->plan, &request, error);
}

bool image_pipeline_run(const ImagePipeline *pipeline, Timings *timings, Error *error) {
    Sequence single = {0};
    Line line = {
        .pipeline = pipeline,
        .info = pipeline->pixels ? &pipeline->pixels->info : &pipeline->reader->info,
        .sequence = pipeline->sequence ? pipeline->sequence : &single,
    };
    bool ok = make_plan(&line, error) && add_stages(&line, error) && run_stages(&line, error);
    if (line.still)
        line.still->is_made = ok;
    for (int i = 0; ok && timings && i < line.stage_count; i++)
        if (line.stages[i].run)
            timings_add(timings, line.stages[i].name, line.stages[i].seconds);
    for (int i = 0; line.passes && i < line.plan.pass_count; i++)
        pass_stage_free(&line.passes[i]);
    sequence_free(&single);
    free(line.passes);
    free(line.images);
    free(line.stages);
    plan_free(&line.plan);
    return ok;
}
