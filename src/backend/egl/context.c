#include "backend/egl/context.h"

#include "backend/egl/internal.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool bind_api(const Device *device) {
    return eglBindAPI(device->info.is_gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

static EGLContext create_egl_context(const Device *device) {
    bool gles = device->info.is_gles;
    EGLint attributes[9] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, gles ? 0 : 3};
    int count = 4;
    if (!gles) {
        attributes[count++] = EGL_CONTEXT_OPENGL_PROFILE_MASK;
        attributes[count++] = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    }
    if (device->is_robust) {
        attributes[count++] = gles ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                                   : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY;
        attributes[count++] = EGL_LOSE_CONTEXT_ON_RESET;
    }
    attributes[count] = EGL_NONE;
    return bind_api(device)
               ? eglCreateContext(device->display, device->config, EGL_NO_CONTEXT, attributes)
               : EGL_NO_CONTEXT;
}

static Context *try_context(Device *device, Error *error) {
    Context *context = allocate(1, sizeof *context, error);
    if (!context)
        return NULL;
    *context = (Context){.device = device, .egl = create_egl_context(device)};
    if (context->egl)
        return context;
    error_set(error, ERROR_DEVICE, "no OpenGL 3.3 or OpenGL ES 3.0 context (EGL error 0x%x)",
              eglGetError());
    free(context);
    return NULL;
}

static bool choose_config(Device *device) {
    device->config = EGL_NO_CONFIG_KHR;
    const EGLint attributes[] = {EGL_RENDERABLE_TYPE,
                                 device->info.is_gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                 EGL_SURFACE_TYPE, 0, EGL_NONE};
    EGLint count = 0;
    return GLAD_EGL_KHR_no_config_context ||
           (eglChooseConfig(device->display, attributes, &device->config, 1, &count) && count > 0);
}

static bool has_extension(const char *name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int i = 0; i < count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), name) == 0)
            return true;
    return false;
}

static void describe_device(DeviceInfo *info) {
    static const char *const software[] = {"llvmpipe", "softpipe", "swrast", "SwiftShader",
                                           "Software Rasterizer"};
    snprintf(info->renderer, sizeof info->renderer, "%s", (const char *)glGetString(GL_RENDERER));
    snprintf(info->version, sizeof info->version, "%s%s", info->is_gles ? "" : "OpenGL ",
             (const char *)glGetString(GL_VERSION));
    for (int i = 0; i < COUNT(software); i++)
        info->is_software |= strstr(info->renderer, software[i]) != NULL;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &info->max_texture_side);
    info->draws_floats = !info->is_gles || has_extension("GL_EXT_color_buffer_float");
    info->filters_floats = !info->is_gles || has_extension("GL_OES_texture_float_linear");
}

// Every draw may count on this state, and must leave it so.
static void set_lasting_state(Context *context) {
    glGenVertexArrays(1, &context->vertex_array);
    glBindVertexArray(context->vertex_array);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_SCISSOR_TEST);
}

Context *context_create(Device *device, Error *error) {
    Context *context = NULL;
    error_set(error, ERROR_DEVICE, "no OpenGL or OpenGL ES 3 configuration");
    for (int attempt = 0; attempt < 4 && !context; attempt++) {
        device->info.is_gles = attempt >= 2;
        device->is_robust = attempt % 2 == 0;
        if (choose_config(device))
            context = try_context(device, error);
    }
    if (!context)
        return NULL;
    if (!context_enter(context, error)) {
        context_destroy(context);
        return NULL;
    }
    describe_device(&device->info);
    set_lasting_state(context);
    context_leave(context);
    return context;
}

void context_destroy(Context *context) {
    if (!context)
        return;
    Error ignored;
    if (context->programs && context_enter(context, &ignored)) {
        programs_destroy(context->programs);
        tables_destroy(context);
        glDeleteBuffers(COUNT(context->uniform_buffers), context->uniform_buffers);
        context_leave(context);
    }
    eglDestroyContext(context->device->display, context->egl);
    scratch_free(&context->staging);
    free(context);
}

const DeviceInfo *context_device(const Context *context) {
    return &context->device->info;
}

Scratch *context_staging(Context *context) {
    return &context->staging;
}

bool context_enter(Context *context, Error *error) {
    return (bind_api(context->device) && eglMakeCurrent(context->device->display, EGL_NO_SURFACE,
                                                        EGL_NO_SURFACE, context->egl)) ||
           FAIL(error, ERROR_DEVICE, "cannot use the GL context (EGL error 0x%x)", eglGetError());
}

void context_leave(Context *context) {
    eglMakeCurrent(context->device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglReleaseThread();
}

static GLenum reset_status(const Device *device) {
    if (!device->is_robust)
        return GL_NO_ERROR;
    return device->info.is_gles ? glGetGraphicsResetStatusEXT() : glGetGraphicsResetStatusARB();
}

bool context_check(const Context *context, Error *error) {
    const char *renderer = context->device->info.renderer;
    if (reset_status(context->device) != GL_NO_ERROR)
        return FAIL(error, ERROR_DEVICE, "%s: the device was reset while drawing", renderer);
    GLenum code = glGetError();
    return code == GL_NO_ERROR || FAIL(error, ERROR_DEVICE, "%s: GL error 0x%x%s", renderer, code,
                                       code == GL_OUT_OF_MEMORY ? " (out of memory)" : "");
}

bool context_check_framebuffer(const Context *context, Error *error) {
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    return context_check(context, error) &&
           (status == GL_FRAMEBUFFER_COMPLETE ||
            FAIL(error, ERROR_DEVICE, "%s: the framebuffer is incomplete (0x%x)",
                 context->device->info.renderer, status));
}

uint32_t context_next_stamp(Context *context) {
    return context->draw_number = context->draw_number % INT32_MAX + 1;
}

bool context_check_stamps(const Context *context, const uint32_t *texels, size_t count,
                          size_t words, uint32_t stamp, Error *error) {
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= texels[i * words] ^ stamp;
    return differences == 0 || FAIL(error, ERROR_DEVICE, "%s: the device did not finish a draw",
                                    context->device->info.renderer);
}
