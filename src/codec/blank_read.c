// A reader that gives a canvas of one colour instead of a file's image.
#include "codec/codec.h"
#include "codec/formats.h"
#include "image/convert.h"

#include <stdlib.h>

typedef struct {
    Reader base;
    uint8_t pixel[4];
} BlankReader;

static bool read_rows(Reader *reader, uint8_t *rows, int count, Error *error) {
    (void)error;
    uint32_t pixel = 0;
    memcpy(&pixel, ((BlankReader *)reader)->pixel, sizeof pixel);
    for (size_t i = 0, end = (size_t)reader->info.width * count; i < end; i++)
        memcpy(rows + i * sizeof pixel, &pixel, sizeof pixel);
    return true;
}

void reader_paint_blank(Reader *reader, Color color) {
    convert_row((const uint8_t *)&color, (PixelFormat){3, true, 16}, ((BlankReader *)reader)->pixel,
                reader->info.format, 1, color);
}

static void destroy(Reader *reader) {
    free(reader);
}

Reader *reader_open_blank(int width, int height, const ReadOptions *options, Error *error) {
    ImageInfo info = {.width = width, .height = height, .format = {3, true, 8}, .frames = 1};
    Reader *reader =
        reader_check_size(&info, options, error) ? allocate(1, sizeof(BlankReader), error) : NULL;
    if (reader)
        *reader = (Reader){.format = format_named("png", error),
                           .info = info,
                           .read = read_rows,
                           .destroy = destroy};
    return reader;
}
