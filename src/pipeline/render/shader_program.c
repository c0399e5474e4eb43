#include "pipeline/render/shader_program.h"

#include "steps/steps.h"

ShaderOptions shader_options(const Shader *shader, const Context *context, bool keeps_alpha) {
    return (ShaderOptions){keeps_alpha, strstr(context_device(context)->renderer, "llvmpipe") &&
                                            tokens_count_of(&shader->fragment, "for while") > 0};
}

Program *shader_program_use(Context *context, const Shader *shader, const ShaderGlsl *glsl,
                            Error *error) {
    CompileFault fault = {0};
    Program *program = program_try(context, (const char *)glsl->vertex.text.data,
                                   (const char *)glsl->fragment.text.data, &fault, error);
    if (fault.has_failed)
        shader_glsl_blame(shader, glsl, fault.is_in_vertex, fault.line, fault.message, error);
    return program;
}

static bool compiles(const Shader *shader, Engine *engine, Error *error) {
    ShaderGlsl glsl = {0};
    Context *context = engine_context(engine, (DeviceNeeds){0}, error);
    bool ok = context &&
              shader_glsl_make(shader, shader_options(shader, context, false), &glsl, error) &&
              engine_acquire(engine, context, error);
    if (ok) {
        ok = shader_program_use(context, shader, &glsl, error);
        engine_release(engine, context);
    }
    shader_glsl_free(&glsl);
    return ok;
}

bool shader_programs_check(const Chain *chain, Engine *engine, Error *error) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind == &step_shader &&
            !compiles(chain->steps[i].loaded, engine, error))
            return false;
    return true;
}
