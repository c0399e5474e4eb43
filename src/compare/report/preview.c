#include "compare/report/preview.h"

#include "compare/judge.h"

#include <stdlib.h>

typedef struct {
    Upright *image;
    Writer *writer;
    RowStore rows;
    Arena arena;
    uint8_t *piece;
} Recoding;

// Browsers play animations, and do not all turn every format as its EXIF says.
static bool is_shown_as_compared(const Reader *reader) {
    const ImageInfo *info = &reader->info;
    return reader->format->color_capacity != HOLDS_NO_COLOR && info->frames == 1 &&
           info->orientation <= 1 && info->format.colors != CMYK;
}

static bool recode_piece(Recoding *recoding, int index, Error *error) {
    Writer *writer = recoding->writer;
    int first = index * writer->piece_rows;
    Span rows = {first, MIN(first + writer->piece_rows, recoding->image->height)};
    // A piece may look at the row before it.
    row_store_release_before(&recoding->rows, index - 1);
    uint8_t *strip = row_store_claim(&recoding->rows, index, &recoding->arena, error);
    RowStore pieces = {.strip_rows = INT_MAX, .strips = &recoding->piece}; // all in one place
    return strip && upright_read(recoding->image, strip, span_length(rows), error) &&
           writer->compress(writer, &recoding->rows, rows, recoding->piece, error) &&
           writer->write(writer, &pieces, (Span){index, index + 1}, error);
}

// It gives up once `file`, which the sink fills, is over `room`.
static bool recode(Upright *image, Sink *sink, const Blob *file, size_t room, Error *error) {
    ImageInfo info = {
        .width = image->width, .height = image->height, .format = image->format, .frames = 1};
    if (!image->to_rgb)
        info.color = image->reader->info.color;
    Writer *writer =
        writer_open(format_named("png", error), sink, &info, &(EncodeOptions){0}, error);
    Recoding recoding = {
        .image = image,
        .writer = writer,
        .piece = writer ? allocate_raw(1, writer->piece_bytes, error) : NULL,
    };
    bool ok = recoding.piece && row_store_init(&recoding.rows, row_bytes(info.format, info.width),
                                               info.height, writer->piece_rows, NULL, error);
    for (int i = 0; ok && i < divide_up(info.height, writer->piece_rows); i++)
        ok = recode_piece(&recoding, i, error) && file->size <= room;
    free(recoding.piece);
    row_store_free(&recoding.rows);
    arena_free(&recoding.arena);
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
    Upright image = {0};
    Sink *sink = sink_open_blob(&preview.file, &error);
    Source *source = sink ? suite_open_file(suite, pair, side, &error) : NULL;
    bool ok = source && upright_open(&image, source, "", suite->request->max_pixels, &error);
    if (ok && is_shown_as_compared(image.reader)) {
        preview.type = image.reader->format->name;
        ok = source_rewind(source, &error) && source_left(source) <= (int64_t)room &&
             sink_copy(sink, source, &error);
    } else if (ok) {
        ok = upright_avoid_cmyk(&image, &error) &&
             upright_skip_frames(&image, pair->findings.worst_frame, &error) &&
             recode(&image, sink, &preview.file, room, &error);
    }
    upright_close(&image);
    suite_close_file(suite, source);
    return finish(&preview, sink, ok);
}

Preview preview_of_differences(Suite *suite, const ImagePair *pair, int workers) {
    Error error;
    Preview preview = {.type = "png"};
    PictureFile picture = {.sink = sink_open_blob(&preview.file, &error), .name = ""};
    return finish(&preview, picture.sink,
                  picture.sink && judge_draw(suite, pair, &picture, workers, &error));
}
