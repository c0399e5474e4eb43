// Linked into a program, this lets it go on over a kernel shim that draws nothing. The real driver
// still gets every call, and its GL errors still count. Each GL program's compile time is appended
// to the file that SHIM_COMPILE_LOG names.
#include "backend/cpu/cpu.h"
#include "backend/tiling.h"

#include <glad/gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static GLADloadfunc load;
#define DRIVER(name) ((__typeof__(glad_##name))load(#name))

// The engine lets one thread at a time use GL.
static bool sets_stamp;
static GLint stamp;
static double compile_began; // 0 while no program is being timed
static char compile_name[80];

// Drivers compile on threads of their own, so this is the time of the whole process.
static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void end_compile(void) {
    if (compile_began == 0)
        return;
    const char *path = getenv("SHIM_COMPILE_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (!log)
        abort();
    fprintf(log, "%.3f %s\n", cpu_seconds() - compile_began, compile_name);
    fclose(log);
    compile_began = 0;
}

// Some drivers compile only at the first draw, so a program is timed until pixels are read back or
// the next one is made.
static GLuint create_program(void) {
    end_compile();
    compile_began = cpu_seconds();
    return DRIVER(glCreateProgram)();
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths) {
    static const char mark[] = "#define CALL ";
    const char *call = strstr(texts[0], mark);
    call = call                              ? call + strlen(mark)
           : strstr(texts[0], "EffectBlock") ? "pixel effects"
                                             : "a scene or a user's shader";
    if (*call == '\n') // a mean has no call
        call = "mean";
    snprintf(compile_name, sizeof compile_name, "%.*s", (int)strcspn(call, "(\n"), call);
    DRIVER(glShaderSource)(shader, count, texts, lengths);
}

static GLint uniform_location(GLuint program, const GLchar *name) {
    sets_stamp = strcmp(name, "draw_number") == 0;
    return DRIVER(glGetUniformLocation)(program, name);
}

static void uniform_int(GLint location, GLint value) {
    if (sets_stamp)
        stamp = value;
    DRIVER(glUniform1i)(location, value);
}

// Scenes and users' shaders get their stamp as a colour.
static void clear_buffer(GLenum buffer, GLint index, const GLfloat *color) {
    for (size_t i = 0; i < sizeof stamp; i++)
        ((uint8_t *)&stamp)[i] = (uint8_t)lrintf(color[i] * 255);
    DRIVER(glClearBufferfv)(buffer, index, color);
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout, GLenum type,
                        void *pixels) {
    DRIVER(glReadPixels)(x, y, width, height, layout, type, pixels);
    end_compile();
    GLint target = 0;
    glGetIntegerv(GL_READ_BUFFER, &target);
    size_t words = layout == GL_RGBA_INTEGER ? 4 : 1;
    for (size_t i = 0; target == GL_COLOR_ATTACHMENT1 && i < words * width * height; i++)
        ((GLint *)pixels)[i] = stamp;
}

// Freedreno's shim reports a reset that did not happen.
static GLenum no_reset(void) {
    return GL_NO_ERROR;
}

static GLADapiproc load_or_replace(const char *name) {
    static const struct {
        const char *name;
        GLADapiproc function;
    } replaced[] = {
        {"glCreateProgram", (GLADapiproc)create_program},
        {"glShaderSource", (GLADapiproc)shader_source},
        {"glGetUniformLocation", (GLADapiproc)uniform_location},
        {"glUniform1i", (GLADapiproc)uniform_int},
        {"glClearBufferfv", (GLADapiproc)clear_buffer},
        {"glReadPixels", (GLADapiproc)read_pixels},
        {"glGetGraphicsResetStatusARB", (GLADapiproc)no_reset},
        {"glGetGraphicsResetStatusEXT", (GLADapiproc)no_reset},
    };
    for (int i = 0; i < COUNT(replaced); i++)
        if (strcmp(name, replaced[i].name) == 0)
            return replaced[i].function;
    return load(name);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(gladSetGLOnDemandLoader) __real_gladSetGLOnDemandLoader, __wrap_gladSetGLOnDemandLoader;
__typeof__(tiling_draw) __real_tiling_draw, __wrap_tiling_draw;

void __wrap_gladSetGLOnDemandLoader(GLADloadfunc loader) {
    load = loader;
    __real_gladSetGLOnDemandLoader(load_or_replace);
}

// A tile's variant depends on its input's alpha, so the next pass needs true pixels. The CPU draws
// them after the driver has had its turn.
bool __wrap_tiling_draw(const Tiling *tiling, const Backend *backend, const RowStore *input,
                        const RowStore *second, Span rows, uint8_t *output, Error *error) {
    Scratch scratch = {0};
    Backend cpu = cpu_backend(&scratch);
    bool ok = __real_tiling_draw(tiling, backend, input, second, rows, output, error) &&
              (backend->draw == cpu.draw ||
               __real_tiling_draw(tiling, &cpu, input, second, rows, output, error));
    scratch_free(&scratch);
    return ok;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
