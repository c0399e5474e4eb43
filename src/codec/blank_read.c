// A transparent canvas, in the place of a file.
#include "codec/formats.h"

#include <stdlib.h>

static bool read_rows(Reader *reader, uint8_t *rows, int count, Error *error) {
    (void)error;
    memset(rows, 0, row_bytes(reader->info.format, reader->info.width) * count);
    return true;
}

static void destroy(Reader *reader) {
    free(reader);
}

Reader *reader_open_blank(int width, int height, const ReadOptions *options, Error *error) {
    ImageInfo info = {.width = width, .height = height, .format = {3, true, 8}, .frames = 1};
    Reader *reader =
        reader_check_size(&info, options, error) ? allocate(1, sizeof *reader, error) : NULL;
    if (reader)
        *reader = (Reader){format_named("png", error), info, .read = read_rows, .destroy = destroy};
    return reader;
}
