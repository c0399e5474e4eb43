#include "gpu/readback.h"

#include "gpu/internal.h"

bool readback_start(Context *context, Program *program, int buffer, size_t size, Error *error) {
    if (!context->readbacks[0])
        glGenBuffers(2, context->readbacks);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, context->readbacks[buffer]);
    if (size > context->readback_sizes[buffer]) {
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
        context->readback_sizes[buffer] = size;
    }
    bool ok = program_collect(program, NULL, error);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
    return ok;
}

const uint8_t *readback_wait(Context *context, int buffer, size_t size, Error *error) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, context->readbacks[buffer]);
    const uint8_t *texels =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (texels)
        return texels;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (context_check(context, error))
        error_set(error, ERROR_DEVICE, "%s: cannot read a result back",
                  context->device->info.renderer);
    return NULL;
}

bool readback_end(Context *context, Error *error) {
    bool was_intact = glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return context_check(context, error) &&
           (was_intact ||
            FAIL(error, ERROR_DEVICE, "%s: a result was lost", context->device->info.renderer));
}
