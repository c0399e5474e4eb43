#include "pipeline/image_pipeline.h"

#include "chain/analysis.h"
#include "pipeline/input_stages.h"
#include "pipeline/output_stages.h"
#include "plan/plan.h"

#include <stdlib.h>

// Decoding runs this far ahead while EGL starts.
#define READ_AHEAD_BYTES (32 * MIB)

// The one more stage converts to the output's pixel format.
enum { STAGES_BESIDE_PASSES = MAX_INPUT_STAGES + 1 + MAX_OUTPUT_STAGES };

// The key under which a sequence keeps its Still.
enum { STILL = -1 };

// When a still image is animated, these are the pixels that every frame starts from.
typedef struct {
    uint8_t *pixels;
    bool is_made;
} Still;

// The stages of one run of a pipeline, and the state that they share.
typedef struct {
    const ImagePipeline *pipeline;
    InputStages input;
    OutputStages output;
    Shape shape;       // after the stages so far
    PixelFormat drawn; // before the conversion to the output's
    Plan plan;
    Sequence *sequence;
    Still *still; // or NULL
    PassStage *passes;
    Stage *stages;
    int stage_count;
    const Stage **images; // the stage that makes each image that passes read
} StageGraph;

static bool convert_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    const StageGraph *graph = self;
    PixelFormat format = graph->pipeline->output_format;
    uint8_t *output = strip->output;
    for (int y = strip->rows.first; y < strip->rows.end;
         y++, output += row_bytes(format, graph->shape.width))
        convert_row(row_at(strip->input, y), graph->drawn, output, format, graph->shape.width,
                    color_over_white(graph->pipeline->background));
    return true;
}

static Stage *last_stage(const StageGraph *graph) {
    return &graph->stages[graph->stage_count - 1];
}

static int tuned_strip_rows(const void *pipeline, Shape shape) {
    return strip_rows_for(shape, ((const ImagePipeline *)pipeline)->tuning);
}

static void add_input_stages(StageGraph *graph) {
    const ImagePipeline *pipeline = graph->pipeline;
    graph->stage_count =
        input_stages_make(&graph->input, tuned_strip_rows, pipeline, graph->stages);
    graph->shape = input_stages_shape(&graph->input);
    if (!pipeline->pixels && pipeline->engine && !pipeline->memory &&
        engine_is_busy(pipeline->engine))
        graph->stages[0].lead_bytes = READ_AHEAD_BYTES;
}

static bool add_passes(StageGraph *graph, int first, int end, Error *error) {
    const ImagePipeline *pipeline = graph->pipeline;
    graph->images[first] = last_stage(graph);
    for (int i = first; i < end; i++) {
        const Pass *pass = &graph->plan.passes[i];
        PassSetting setting = {pipeline->engine, graph->sequence, pipeline->tuning};
        const Stage *inputs[STAGE_INPUTS] = {
            pass->source == NO_IMAGE ? NULL : graph->images[pass->source],
            pass->second_source == NO_IMAGE ? NULL : graph->images[pass->second_source]};
        int made = pass_stage_make(&graph->passes[i], pass, &setting, inputs,
                                   &graph->stages[graph->stage_count], error);
        if (made == 0)
            return false;
        graph->stage_count += made;
        graph->images[i + 1] = last_stage(graph);
        graph->shape = pass->output;
    }
    return true;
}

static void free_still(void *kept) {
    free(((Still *)kept)->pixels);
}

// The first frame keeps what the stages so far make, and later ones start from that.
static bool keep_still(StageGraph *graph, Error *error) {
    Stage *stage = last_stage(graph);
    if (!stage->run)
        return true;
    Still *still = graph->still =
        sequence_keep(graph->sequence, STILL, sizeof *still, free_still, error);
    if (still && !still->pixels)
        still->pixels = allocate_raw(1, stage->row_bytes * stage->height + STRIP_SLACK, error);
    if (!still || !still->pixels)
        return false;
    stage->pixels = still->pixels;
    // A stage may write a little past its strip, which in one buffer is into the next strip.
    if (stage->concurrency == STAGE_PARALLEL)
        stage->concurrency = STAGE_IN_ORDER;
    if (still->is_made) {
        graph->stages[0] = (Stage){.height = graph->shape.height,
                                   .strip_rows = tuned_strip_rows(graph->pipeline, graph->shape),
                                   .row_bytes = row_bytes(graph->shape.format, graph->shape.width),
                                   .pixels = still->pixels};
        graph->stage_count = 1;
    }
    return true;
}

static void add_output_stages(StageGraph *graph) {
    const ImagePipeline *pipeline = graph->pipeline;
    graph->drawn = graph->shape.format;
    if (!formats_equal(graph->drawn, pipeline->output_format)) {
        const Stage *source = last_stage(graph);
        graph->stages[graph->stage_count++] =
            (Stage){.name = "convert",
                    .concurrency = STAGE_PARALLEL,
                    .height = source->height,
                    .strip_rows = source->strip_rows,
                    .row_bytes = row_bytes(pipeline->output_format, graph->shape.width),
                    .self = graph,
                    .inputs = {source},
                    .run = convert_strip};
    }
    graph->output = (OutputStages){pipeline->writer, pipeline->output_name, last_stage(graph)};
    graph->stage_count += output_stages_make(&graph->output, &graph->stages[graph->stage_count]);
}

static bool add_stages(StageGraph *graph, Error *error) {
    const Plan *plan = &graph->plan;
    graph->passes = allocate(plan->pass_count, sizeof *graph->passes, error);
    graph->images = allocate(plan->pass_count + 1, sizeof *graph->images, error);
    graph->stages = allocate(PASS_STAGES * plan->pass_count + STAGES_BESIDE_PASSES,
                             sizeof *graph->stages, error);
    if (!graph->passes || !graph->images || !graph->stages)
        return false;
    add_input_stages(graph);
    if (!add_passes(graph, 0, plan->still_passes, error) ||
        (graph->sequence->is_still && !keep_still(graph, error)) ||
        !add_passes(graph, plan->still_passes, plan->pass_count, error))
        return false;
    add_output_stages(graph);
    return true;
}

static bool run_stages(const StageGraph *graph, Error *error) {
    const ImagePipeline *pipeline = graph->pipeline;
    if (!pipeline->memory)
        return scheduler_run(graph->stages, graph->stage_count, pipeline->workers, error);
    size_t size = (pipeline->reader ? pipeline->reader->held_bytes : 0) +
                  pipeline->writer->held_bytes +
                  scheduler_memory(graph->stages, graph->stage_count, pipeline->workers);
    for (int i = 0; i < graph->stage_count; i++)
        size += graph->stages[i].held_bytes;
    budget_take(pipeline->memory, size);
    bool ok = scheduler_run(graph->stages, graph->stage_count, pipeline->workers, error);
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

static bool make_plan(StageGraph *graph, Error *error) {
    const ImagePipeline *pipeline = graph->pipeline;
    PlanRequest request = {
        .chain = pipeline->chain,
        .input = input_stages_shape(&graph->input),
        .background = pipeline->background,
        .color = pipeline->color,
        .canvas = {pipeline->canvas[0], pipeline->canvas[1]},
        .is_still = graph->sequence->is_still,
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
    return plan_build(&graph->plan, &request, error);
}

bool image_pipeline_run(const ImagePipeline *pipeline, Timings *timings, Error *error) {
    Sequence single = {0};
    StageGraph graph = {
        .pipeline = pipeline,
        .input = {.info = pipeline->pixels ? &pipeline->pixels->info : &pipeline->reader->info,
                  .reader = pipeline->reader,
                  .pixels = pipeline->pixels ? pipeline->pixels->pixels : NULL,
                  .name = pipeline->input_name,
                  .to_srgb = pipeline->to_srgb},
        .sequence = pipeline->sequence ? pipeline->sequence : &single,
    };
    bool ok = make_plan(&graph, error) && add_stages(&graph, error) && run_stages(&graph, error);
    if (graph.still)
        graph.still->is_made = ok;
    for (int i = 0; ok && timings && i < graph.stage_count; i++)
        if (graph.stages[i].run)
            timings_add(timings, graph.stages[i].name, graph.stages[i].seconds);
    for (int i = 0; graph.passes && i < graph.plan.pass_count; i++)
        pass_stage_free(&graph.passes[i]);
    sequence_free(&single);
    free(graph.passes);
    free(graph.images);
    free(graph.stages);
    plan_free(&graph.plan);
    return ok;
}
