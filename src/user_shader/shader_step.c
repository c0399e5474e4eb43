// --shader
#include "steps/steps.h"
#include "user_shader/glsl_scanner.h"
#include "user_shader/isf.h"
#include "user_shader/isf_size.h"
#include "user_shader/shader_text.h"
#include "user_shader/shader_values.h"

#include <math.h>

// The limit for all buffers of a shader together, at four bytes a pixel or sixteen for floats.
#define MAX_BUFFER_BYTES (4096.0 * MIB)

static const BuiltInUniform shadertoy[] = {
    {"iChannel0", "sampler2D", .role = ROLE_FILE},
    {"iChannel1", "sampler2D", .role = ROLE_FILE},
    {"iChannel2", "sampler2D", .role = ROLE_FILE},
    {"iChannel3", "sampler2D", .role = ROLE_FILE},
    {"iMouse", "vec4", ROLE_NUMBERS, .count = 4},
    {"iSampleRate", "float", ROLE_NUMBERS, .count = 1, .numbers = {44100}},
    {"iResolution", "vec3", .role = ROLE_SIZE},
    {"iTime", "float", .role = ROLE_TIME},
    {"iGlobalTime", "float", .role = ROLE_TIME},
    {"iTimeDelta", "float", .role = ROLE_TIME_DELTA},
    {"iFrame", "int", .role = ROLE_FRAME},
    {"iFrameRate", "float", .role = ROLE_FRAME_RATE},
    {"iDate", "vec4", ROLE_DATE, .count = 3, .numbers = {2000, 0, 1}}, // its January is 0
    {"iChannelTime", "float", ROLE_TIME, .length = 4},
    {"iChannelResolution", "vec3", ROLE_CHANNEL_SIZES, .length = 4},
};

static bool has_main(const GlslFile *file) {
    for (int i = 0; i < token_count(file); i++)
        if (token_is(token_at(file, i), "void") && token_is(token_at(file, i + 1), "main"))
            return true;
    return false;
}

static Dialect dialect_of(const GlslFile *file) {
    if (isf_has_header(file))
        return DIALECT_ISF;
    return tokens_count_of(file, "mainImage") > 0 && !has_main(file) ? DIALECT_SHADERTOY
                                                                     : DIALECT_PLAIN;
}

// Whether the text uses the name without making a macro or a variable of it.
static bool takes_for_granted(const GlslFile *file, const char *name) {
    for (int i = 0; i < token_count(file); i++)
        if (token_is(token_at(file, i), name) &&
            (token_is(token_at(file, i - 1), "define") || glsl_type_find(token_meant(file, i - 1))))
            return false;
    return tokens_count_of(file, name) > 0;
}

// A port with a main() of its own is plain, but may still count on some of Shadertoy's uniforms.
static bool provide_shadertoy(Shader *shader, Error *error) {
    for (const BuiltInUniform *next = shadertoy; next < shadertoy + COUNT(shadertoy); next++)
        if ((shader->dialect == DIALECT_SHADERTOY ||
             variable_find(shader, bytes_of_text(next->name)) ||
             takes_for_granted(&shader->fragment, next->name)) &&
            !shader_provide(shader, next, 1, error))
            return false;
    return true;
}

static bool read_shader(Shader *shader, Step *step, const char *path, Error *error) {
    const GlslFile *file = &shader->fragment;
    if (!glsl_file_read(&shader->fragment, path, error))
        return false;
    Dialect dialect = shader->dialect = dialect_of(file);
    if ((dialect == DIALECT_ISF && !isf_load(shader, step, error)) ||
        !shader_text_declare(shader, file, dialect != DIALECT_SHADERTOY && !shader->vertex.text,
                             error) ||
        !shader_text_declare(shader, &shader->vertex, false, error))
        return false;
    if (dialect != DIALECT_SHADERTOY && tokens_count_of(file, "main") == 0)
        return glsl_file_fail(file, 0, "it is not a shader: it has no main() or mainImage()",
                              error);
    if (shader->pass_count == 0)
        shader->passes[shader->pass_count++].buffer = -1;
    return dialect == DIALECT_ISF || tokens_count_of(file, "mainImage") == 0 ||
           provide_shadertoy(shader, error) || FAIL_IN(error, "%s", path);
}

static bool size_passes(const Shader *shader, int width, int height, int sides[][2], Error *error) {
    for (int i = 0; i < shader->pass_count; i++) {
        for (int k = 0; k < 2; k++) {
            const char *text = shader->passes[i].sides[k];
            double side = k ? height : width;
            if (text && !isf_size_evaluate(shader, text, width, height, &side, error))
                return FAIL_IN(error, "%s: PASSES, entry %d", shader->fragment.path, i + 1);
            // A little is added before rounding down, as $WIDTH * 0.29 falls short of 29 for 100.
            sides[i][k] = (int)fmin(fmax(side + 1e-9, 1), MAX_SIDE);
        }
    }
    return true;
}

static bool load_shader(Step *step, const char *beside, Error *error) {
    char path[PATH_MAX];
    if (!step_find_file(step, beside, step->arguments[0].text, path, error))
        return false;
    Shader *shader = step->loaded = allocate(1, sizeof *shader, error);
    if (!shader || !read_shader(shader, step, path, error) ||
        !shader_take_values(shader, step, beside, error))
        return false;
    shader->may_add_alpha = shader_text_may_add_alpha(shader);
    int unused[MAX_SHADER_PASSES][2];
    return size_passes(shader, 1, 1, unused, error);
}

static void unload_shader(void *loaded) {
    shader_free(loaded);
}

static bool shader_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    image->format.colors = 3;
    image->format.alpha |= ((const Shader *)step->loaded)->may_add_alpha;
    return true;
}

// A plain shader without a varying has only gl_FragCoord, which a browser counts from the bottom.
static bool is_bottom_up(const Shader *shader) {
    for (int i = 0; shader->dialect == DIALECT_PLAIN && i < variable_count(shader); i++)
        if (variable_at(shader, i)->role == ROLE_VARYING &&
            variable_at(shader, i)->type == glsl_type_named("vec2"))
            return false;
    return true;
}

static bool shader_effects(const Step *step, const EffectInput *input, Effect *effects,
                           Error *error) {
    const Shader *shader = step->loaded;
    ShaderRender *render = allocate(1, sizeof *render, error);
    *effects = (Effect){EFFECT_RENDER, .render = render, .owned = render};
    if (!render || !size_passes(shader, input->width, input->height, render->sides, error))
        return false;
    render->render = (Render){RENDER_SHADER, step, is_bottom_up(shader)};
    double bytes = 0;
    for (int i = 0; i < shader->pass_count; i++)
        if (shader->passes[i].buffer >= 0)
            bytes += (variable_at(shader, shader->passes[i].buffer)->is_float ? 16.0 : 4.0) *
                     render->sides[i][0] * render->sides[i][1];
    return bytes <= MAX_BUFFER_BYTES ||
           FAIL(error, ERROR_IMAGE,
                "%s: its buffers would take %.1f GiB for %dx%d, and may take %.0f; --resize the "
                "image first",
                shader->fragment.path, bytes / (1024.0 * MIB), input->width, input->height,
                MAX_BUFFER_BYTES / (1024.0 * MIB));
}

static bool uniform_is_whole(const Step *step, const char *name) {
    const Variable *variable = variable_find(step->loaded, bytes_of_text(name));
    return variable && (variable->type->base != BASE_REAL || variable->choices.size > 0);
}

const StepKind step_shader = {
    .name = "shader",
    .usage = "FILE",
    .summary = "Run an ISF, Shadertoy or WebGL fragment shader",
    .family = FAMILY_SHADER,
    .example = "halftone.fs,cell=4",
    .pair_is_whole = uniform_is_whole,
    .parameters = {{.name = "file",
                    .type = PARAMETER_FILE,
                    .help =
                        "then name=value for its own parameters, which 'fragfx list FILE' shows"}},
    .positional = 1,
    .takes_any_name = true,
    .renders = true,
    .follows_clock = true,
    .load = load_shader,
    .unload = unload_shader,
    .reshape = shader_reshape,
    .effects = shader_effects,
};
