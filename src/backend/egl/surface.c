#include "backend/egl/surface.h"

#include "backend/egl/internal.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// llvmpipe addresses a texture with 31 bits. Mipmaps add a third.
#define MAX_SURFACE_BYTES (1536 * MIB)

enum { MAX_SAMPLES = 8 };

typedef struct {
    GLenum storage, transfer;
    int pixel_bytes;
} Layout;

static Layout layout_of(const Context *context, SurfaceDepth depth) {
    if (depth == SURFACE_8)
        return (Layout){GL_RGBA8, GL_UNSIGNED_BYTE, 4};
    if (depth != SURFACE_FLOAT && !context->device->info.is_gles)
        return (Layout){GL_RGBA16, GL_UNSIGNED_SHORT, 8};
    return depth == SURFACE_11 ? (Layout){GL_RGBA16F, GL_FLOAT, 8}
                               : (Layout){GL_RGBA32F, GL_FLOAT, 16};
}

static bool check_shape(const Context *context, SurfaceShape shape, Error *error) {
    const DeviceInfo *device = &context->device->info;
    bool has_floats = shape.depth != SURFACE_8;
    const char *missing = has_floats && !device->draws_floats ? "GL_EXT_color_buffer_float"
                          : has_floats && shape.is_filtered && !device->filters_floats
                              ? "GL_OES_texture_float_linear"
                              : NULL;
    if (missing)
        return FAIL(error, ERROR_DEVICE,
                    "%s lacks %s, which more than 8 bits need; use --device software",
                    device->renderer, missing);
    size_t most = MAX_SURFACE_BYTES / layout_of(context, shape.depth).pixel_bytes;
    return (MAX(shape.width, shape.height) <= device->max_texture_side &&
            (size_t)shape.width * shape.height <= most) ||
           FAIL(error, ERROR_DEVICE,
                "%dx%d is too large for one texture, which holds %d pixels a side and %zu "
                "megapixels; --resize or --crop it first",
                shape.width, shape.height, device->max_texture_side, most / 1000000);
}

static void create_texture(Surface *surface, Layout layout) {
    glGenTextures(1, &surface->texture);
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    GLint filter = surface->shape.is_filtered ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)layout.storage, surface->shape.width,
                 surface->shape.height, 0, GL_RGBA, layout.transfer, NULL);
}

static void create_renderbuffers(const Context *context, Surface *surface, Layout layout) {
    GLint samples = 0;
    if (context->device->info.is_gles)
        glGetInternalformativ(GL_RENDERBUFFER, layout.storage, GL_SAMPLES, 1, &samples);
    else
        glGetIntegerv(GL_MAX_SAMPLES, &samples);
    const GLenum storages[] = {layout.storage, GL_DEPTH_COMPONENT24};
    glGenRenderbuffers(COUNT(storages), surface->renderbuffers);
    for (int i = 0; i < COUNT(storages); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, surface->renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                         samples > 1 ? MIN(samples, MAX_SAMPLES) : 0, storages[i],
                                         surface->shape.width, surface->shape.height);
    }
}

bool surface_shape(Context *context, Surface *surface, SurfaceShape shape, Error *error) {
    SurfaceShape old = surface->shape;
    if (old.width == shape.width && old.height == shape.height && old.depth == shape.depth &&
        old.is_filtered == shape.is_filtered && old.is_multisampled == shape.is_multisampled)
        return true;
    surface_free(surface);
    if (!check_shape(context, shape, error))
        return false;
    surface->shape = shape;
    if (shape.is_multisampled)
        create_renderbuffers(context, surface, layout_of(context, shape.depth));
    else
        create_texture(surface, layout_of(context, shape.depth));
    return context_check(context, error);
}

void surface_free(Surface *surface) {
    if (surface->shape.width == 0)
        return;
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteTextures(1, &surface->texture);
    glDeleteRenderbuffers(COUNT(surface->renderbuffers), surface->renderbuffers);
    glDeleteRenderbuffers(1, &surface->flags);
    *surface = (Surface){0};
}

static bool bind_framebuffer(const Context *context, Surface *surface, Error *error) {
    bool is_new = surface->framebuffer == 0;
    if (is_new)
        glGenFramebuffers(1, &surface->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    if (!is_new)
        return true;
    if (surface->shape.is_multisampled) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  surface->renderbuffers[0]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  surface->renderbuffers[1]);
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               surface->texture, 0);
    }
    return context_check_framebuffer(context, error);
}

static size_t samples_in(const Surface *surface, Span rows) {
    return (size_t)4 * surface->shape.width * span_length(rows);
}

bool surface_write(Context *context, const Surface *surface, Span rows, const void *samples,
                   Error *error) {
    GLenum type = layout_of(context, surface->shape.depth).transfer;
    size_t count = type == GL_FLOAT ? samples_in(surface, rows) : 0;
    float *floats = count ? allocate_raw(count, sizeof *floats, error) : NULL;
    if (count && !floats)
        return false;
    for (size_t i = 0; i < count; i++)
        floats[i] = ((const uint16_t *)samples)[i] / 65535.0F;
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows.first, surface->shape.width, span_length(rows),
                    GL_RGBA, type, floats ? floats : samples);
    free(floats);
    return true;
}

bool surface_read(Context *context, Surface *surface, Span rows, void *samples, Error *error) {
    if (!bind_framebuffer(context, surface, error))
        return false;
    GLenum type = layout_of(context, surface->shape.depth).transfer;
    size_t count = type == GL_FLOAT ? samples_in(surface, rows) : 0;
    float *floats = count ? allocate(count, sizeof *floats, error) : NULL;
    if (count && !floats)
        return false;
    glReadPixels(0, rows.first, surface->shape.width, span_length(rows), GL_RGBA, type,
                 floats ? floats : samples);
    for (size_t i = 0; i < count; i++) // NaN becomes 0
        ((uint16_t *)samples)[i] = floats[i] > 0 ? (uint16_t)lrintf(MIN(floats[i], 1) * 65535) : 0;
    free(floats);
    return context_check(context, error);
}

bool surface_add_flags(Context *context, Surface *surface, Error *error) {
    if (surface->flags)
        return true;
    if (!bind_framebuffer(context, surface, error))
        return false;
    glGenRenderbuffers(1, &surface->flags);
    glBindRenderbuffer(GL_RENDERBUFFER, surface->flags);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, surface->shape.width, surface->shape.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER,
                              surface->flags);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    return context_check_framebuffer(context, error);
}

bool surface_renew_stamp(Context *context, Surface *surface, Error *error) {
    if (context->device->info.is_software)
        return true;
    surface->stamp = context_next_stamp(context);
    return surface_add_flags(context, surface, error);
}

bool surface_read_flags(Context *context, Surface *surface, Span rows, bool *is_raised,
                        Error *error) {
    size_t size = samples_in(surface, rows);
    uint8_t *flags = scratch_reserve(&context->staging, size, error);
    if (!flags || !bind_framebuffer(context, surface, error))
        return false;
    memset(flags, 0, sizeof surface->stamp); // a driver that reads nothing must not leave a stamp
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glReadPixels(0, rows.first, surface->shape.width, span_length(rows), GL_RGBA, GL_UNSIGNED_BYTE,
                 flags);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    if (!context_check(context, error))
        return false;
    *is_raised = !surface->stamp && memchr(flags, 0xff, size) != NULL;
    return !surface->stamp || context_check_stamps(context, (const uint32_t *)flags, size / 4, 1,
                                                   surface->stamp, error);
}

void surface_make_mipmaps(const Surface *surface) {
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
}

bool surface_bind_target(Context *context, Surface *surface, Rectangle view, Rectangle part,
                         Error *error) {
    glViewport(view.left, view.top, view.right - view.left, view.bottom - view.top);
    glScissor(part.left, part.top, part.right - part.left, part.bottom - part.top);
    return bind_framebuffer(context, surface, error);
}

void surface_clear(const float color[4]) {
    glClearColor(color[0], color[1], color[2], color[3]);
    // llvmpipe would clear a part by drawing it, which takes longer than all of it.
    glDisable(GL_SCISSOR_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
}

void surface_draw_quad(void) {
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void surface_submit(const Surface *surface) {
    if (surface->stamp) {
        float color[4];
        for (int i = 0; i < COUNT(color); i++)
            color[i] = ((const uint8_t *)&surface->stamp)[i] / 255.0F;
        glClearBufferfv(GL_COLOR, 1, color);
    }
    glFlush();
}

bool surface_resolve(Context *context, const Surface *multisampled, Surface *plain, Rectangle part,
                     Error *error) {
    if (!surface_bind_target(context, plain, part, part, error))
        return false;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled->framebuffer);
    glBlitFramebuffer(part.left, part.top, part.right, part.bottom, part.left, part.top, part.right,
                      part.bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return true;
}

void surface_bind(const Surface *surface, const Program *program, const char *name, int unit) {
    GLenum type = 0;
    GLint location = program_find(program, name, &type);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, surface->texture);
    glUniform1i(location, unit);
}
