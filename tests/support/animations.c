#include "support/animations.h"

static bool read_frames(Reader *reader, int strip_rows, Animation *animation, Error *error) {
    const ImageInfo *info = &reader->info;
    size_t size = row_bytes(info->format, info->width);
    animation->plays = info->plays;
    animation->frames = calloc(info->frames, sizeof *animation->frames);
    animation->delays = calloc(info->frames, sizeof *animation->delays);
    for (size_t i = 0; i < BLOB_COUNT(&reader->frames, Frame); i++)
        animation->delays[i] = BLOB_ITEMS(&reader->frames, Frame)[i].delay;
    while (animation->count < info->frames) {
        MemoryImage *frame = &animation->frames[animation->count++];
        *frame = blank_image(info->width, info->height, info->format);
        for (int y = 0; y < info->height; y += strip_rows)
            if (!reader->read(reader, frame->pixels + y * size, MIN(strip_rows, info->height - y),
                              error))
                return false;
    }
    return true;
}

bool decode_animation(const char *path, int strip_rows, Animation *animation, Error *error) {
    *animation = (Animation){0};
    Source *source = source_open(path, error);
    Reader *reader =
        source ? reader_open(source, &(ReadOptions){.max_pixels = 10000000}, error) : NULL;
    bool ok = reader && read_frames(reader, strip_rows, animation, error);
    if (ok)
        assert_int_equal(source_peek(source, 1).size, 0);
    reader_close(reader);
    source_close(source);
    return ok;
}

void animation_free(Animation *animation) {
    for (int i = 0; i < animation->count; i++)
        free(animation->frames[i].pixels);
    free(animation->frames);
    free(animation->delays);
}
