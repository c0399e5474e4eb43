#include "pipeline/memory_image.h"

#include "plan/plan.h"

typedef struct {
    Writer base;
    uint8_t *pixels;
} MemoryWriter;

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    (void)error;
    rows_copy(input, rows, ((MemoryWriter *)base)->pixels + rows.first * input->row_bytes);
    return true;
}

bool memory_image_receive(ImagePipeline how, MemoryImage *output, Error *error) {
    if (!memory_image_allocate(output, error))
        return false;
    MemoryWriter writer = {{.write = write_rows}, output->pixels};
    how.writer = &writer.base;
    how.output_format = output->info.format;
    return image_pipeline_run(&how, NULL, error);
}

bool memory_image_filter(const MemoryImage *input, ImagePipeline how, MemoryImage *output,
                         Error *error) {
    const ImageInfo *info = &input->info;
    PlanRequest request = {how.chain,
                           {upright_width(info), upright_height(info), info->format},
                           .background = how.background,
                           .canvas = {how.canvas[0], how.canvas[1]}};
    Shape result;
    output->pixels = NULL;
    if (!plan_result(&request, &result, error))
        return false;
    result.format.depth = how.output_format.depth;
    output->info =
        (ImageInfo){.width = result.width, .height = result.height, .format = result.format};
    how.pixels = input;
    return memory_image_receive(how, output, error);
}
