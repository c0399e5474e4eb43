#include "compare/report/preview.h"

#include "compare/judge.h"
#include "pipeline/output_stages.h"

typedef struct {
    const Blob *file;
    size_t most_bytes;
} SizeLimit;

// Browsers play animations, and do not all turn every format as its EXIF says.
static bool is_shown_as_compared(const Reader *reader) {
    const ImageInfo *info = &reader->info;
    return reader->format->color_capacity != HOLDS_NO_COLOR && info->frames == 1 &&
           info->orientation <= 1 && info->format.colors != CMYK;
}

static bool check_size(void *self, const Strip *strip, Error *error) {
    (void)strip;
    const SizeLimit *limit = self;
    return limit->file->size <= limit->most_bytes ||
           FAIL(error, ERROR_IMAGE, "the preview is too large");
}

// Writes the image's next frame as a PNG. It gives up once `file`, which the sink fills, has more
// than `room` bytes.
static bool recode(InputImage *image, Sink *sink, const Blob *file, size_t room, Error *error) {
    ImageInfo info = {
        .width = image->width, .height = image->height, .format = image->format, .frames = 1};
    if (!image->to_rgb)
        info.color = image->reader->info.color;
    Writer *writer =
        writer_open(format_named("png", error), sink, &info, &(EncodeOptions){0}, error);
    if (!writer)
        return false;
    Stage stages[MAX_INPUT_STAGES + MAX_OUTPUT_STAGES + 1];
    int count = input_image_make_stages(image, 1, stages);
    OutputStages output = {.writer = writer, .source = &stages[count - 1]};
    count += output_stages_make(&output, &stages[count]);
    const Stage *written = &stages[count - 1];
    SizeLimit limit = {file, room};
    stages[count++] = (Stage){.name = "check size",
                              .height = written->height,
                              .strip_rows = written->strip_rows,
                              .self = &limit,
                              .inputs = {written},
                              .run = check_size};
    bool ok = scheduler_run(stages, count, 1, error);
    writer_close(writer);
    return ok;
}

static Preview finish(Preview *preview, Sink *sink, bool ok) {
    Error ignored;
    ok = ok && sink_commit(sink, false, &ignored);
    sink_close(sink);
    if (!ok)
        blob_free(&preview->file);
    return ok ? *preview : (Preview){0};
}

Preview preview_of_image(const Suite *suite, const ImagePair *pair, Side side, size_t room) {
    Error error;
    Preview preview = {.type = "png"};
    InputImage image = {0};
    Sink *sink = sink_open_blob(&preview.file, &error);
    Source *source = sink ? suite_open_file(suite, pair, side, &error) : NULL;
    bool ok = source && input_image_open(&image, source, "", suite->request->max_pixels, &error);
    if (ok && is_shown_as_compared(image.reader)) {
        preview.type = image.reader->format->name;
        ok = source_rewind(source, &error) && source_left(source) <= (int64_t)room &&
             sink_copy(sink, source, &error);
    } else if (ok) {
        ok = input_image_avoid_cmyk(&image, &error) &&
             input_image_skip_frames(&image, pair->findings.worst_frame, &error) &&
             recode(&image, sink, &preview.file, room, &error);
    }
    input_image_close(&image);
    suite_close_file(suite, source);
    return finish(&preview, sink, ok);
}

Preview preview_of_differences(Suite *suite, const ImagePair *pair, int workers) {
    Error error;
    Preview preview = {.type = "png"};
    DiffOutput picture = {.sink = sink_open_blob(&preview.file, &error), .name = ""};
    return finish(&preview, picture.sink,
                  picture.sink && judge_draw(suite, pair, &picture, workers, &error));
}
