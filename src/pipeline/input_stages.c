#include "pipeline/input_stages.h"

static bool decode_strip(void *self, const Strip *strip, Error *error) {
    Reader *reader = ((const InputStages *)self)->reader;
    return reader->read(reader, strip->output, span_length(strip->rows), error);
}

static Orienting orienting_of(const InputStages *input) {
    const ImageInfo *info = input->info;
    return (Orienting){info->orientation, info->width, info->height, pixel_bytes(info->format)};
}

static Span rows_to_orient(const void *self, Span rows) {
    Orienting orienting = orienting_of(self);
    return orient_rows_needed(&orienting, rows);
}

static bool orient_strip(void *self, const Strip *strip, Error *error) {
    (void)error;
    Orienting orienting = orienting_of(self);
    orient_rows(&orienting, strip->input, strip->rows, strip->output);
    return true;
}

static bool convert_strip_to_srgb(void *self, const Strip *strip, Error *error) {
    (void)error;
    const InputStages *input = self;
    Shape shape = input_stages_shape(input);
    size_t size = row_bytes(shape.format, shape.width);
    for (int y = strip->rows.first; y < strip->rows.end; y++)
        to_srgb_row(input->to_srgb, row_at(strip->input, y),
                    strip->output + (y - strip->rows.first) * size, shape.width);
    return true;
}

Shape input_stages_shape(const InputStages *input) {
    const ImageInfo *info = input->info;
    return (Shape){upright_width(info), upright_height(info),
                   input->to_srgb ? to_srgb_format(input->to_srgb) : info->format};
}

int input_stages_make(InputStages *input, int (*strip_rows)(const void *context, Shape shape),
                      const void *context, Stage *stages) {
    const ImageInfo *info = input->info;
    Shape shapes[MAX_INPUT_STAGES] = {{info->width, info->height, info->format}};
    stages[0] = input->pixels ? (Stage){.pixels = input->pixels}
                              : (Stage){.name = "decode", .file = input->name, .run = decode_strip};
    int count = 1;
    if (info->orientation > 1) {
        shapes[count] = (Shape){upright_width(info), upright_height(info), info->format};
        stages[count++] = (Stage){.name = "orient",
                                  .concurrency = STAGE_PARALLEL,
                                  .needs = {rows_to_orient},
                                  .run = orient_strip};
    }
    if (input->to_srgb) {
        shapes[count] = input_stages_shape(input);
        stages[count++] =
            (Stage){.name = "to sRGB", .concurrency = STAGE_PARALLEL, .run = convert_strip_to_srgb};
    }
    for (int i = 0; i < count; i++) {
        stages[i].self = input;
        stages[i].inputs[0] = i > 0 ? &stages[i - 1] : NULL;
        stages[i].height = shapes[i].height;
        stages[i].strip_rows = strip_rows(context, shapes[i]);
        stages[i].row_bytes = row_bytes(shapes[i].format, shapes[i].width);
    }
    return count;
}
