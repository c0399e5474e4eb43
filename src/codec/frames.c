#include "codec/frames.h"

bool frames_check_count(int64_t count, Error *error) {
    return count <= MAX_FRAMES ||
           FAIL(error, ERROR_IMAGE, "it has %lld frames, and an animation may have at most %d",
                (long long)count, MAX_FRAMES);
}

static bool covers(Rectangle outer, Rectangle inner) {
    return outer.left <= inner.left && outer.right >= inner.right && outer.top <= inner.top &&
           outer.bottom >= inner.bottom;
}

bool frames_leave_gaps(const Blob *frames, int width, int height) {
    Rectangle gap = {0, 0, width, height};
    for (size_t i = 0; i < BLOB_COUNT(frames, Frame); i++) {
        const Frame *frame = &BLOB_ITEMS(frames, Frame)[i];
        if (!rectangle_is_empty(gap) && !covers(frame->patch, gap))
            return true;
        if (frame->disposal != DISPOSE_RESTORE)
            gap = frame->disposal == DISPOSE_CLEAR ? frame->patch : (Rectangle){0};
    }
    return false;
}
