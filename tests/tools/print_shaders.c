// print-shaders FOLDER [SHADER...]: writes the shaders of the device check and of scenes, and what
// becomes of these users' shaders, for both OpenGL and OpenGL ES.
#include "backend/egl/pass_source.h"
#include "effect/shader_files.h"
#include "pipeline/render/scene_glsl.h"
#include "pipeline/self_check.h"
#include "plan/plan.h"
#include "steps/steps.h"
#include "user_shader/translate.h"

#include <stdio.h>
#include <stdlib.h>

static void write_shader(const char *folder, const char *stage, const char *source) {
    static const char *const versions[] = {"330 core", "300 es"};
    static int count;
    for (int i = 0; i < COUNT(versions); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%d.%s", folder, count++, stage);
        FILE *file = source ? fopen(path, "w") : NULL;
        if (!file || fprintf(file, "#version %s\n%s", versions[i], source) < 0 || fclose(file) != 0)
            abort();
    }
}

static void write_pass(const char *folder, const Pass *pass) {
    for (int is_translucent = 0; is_translucent <= pass_looks_at_alpha(pass); is_translucent++) {
        char *source = pass_source(pass, pass_variant(pass, is_translucent), &(Error){0});
        write_shader(folder, "frag", source);
        free(source);
    }
}

static void write_case(const char *folder, const CheckCase *check) {
    Error error;
    Chain chain;
    MemoryImage input;
    Plan plan;
    PlanRequest request = {&chain, .output_depth = check->depth, .background = check->background};
    if (!check_case_prepare(check, &chain, &input, &error))
        abort();
    request.input = (Shape){input.info.width, input.info.height, input.info.format};
    if (!plan_build(&plan, &request, &error))
        abort();
    for (const Pass *pass = plan.passes; pass < plan.passes + plan.pass_count; pass++) {
        for (CellKind kind = 0; effect_is_tiled(pass->effects[0]) && kind < CELL_KINDS; kind++) {
            Pass drawn = pass_for_cells(pass, kind);
            if (drawn.effects[0] && (kind != CELL_UNCHANGED || pass->effects[0]->region))
                write_pass(folder, &drawn);
        }
    }
    plan_free(&plan);
    chain_free(&chain);
    free(input.pixels);
}

static void write_scene(const char *folder) {
    write_shader(folder, "vert", glsl_file("quad_vertex"));
    write_shader(folder, "vert", glsl_file("scene_vertex"));
    write_shader(folder, "frag", glsl_file("surface_copy"));
    for (int i = 0; i < 4; i++) {
        char *source = scene_light_glsl(i % 2, i / 2, &(Error){0});
        write_shader(folder, "frag", source);
        free(source);
    }
}

static void write_users_shader(const char *folder, const char *path) {
    Error error;
    Step step;
    ShaderGlsl glsl = {0};
    if (!step_parse(&step, &step_shader, path, "", &error) ||
        !shader_glsl_make(step.loaded, (ShaderOptions){true, true}, &glsl, &error))
        abort();
    write_shader(folder, "vert", (const char *)glsl.vertex.text.data);
    write_shader(folder, "frag", (const char *)glsl.fragment.text.data);
    shader_glsl_free(&glsl);
    step_free(&step);
}

int main(int count, char **words) {
    if (count < 2)
        return 2;
    write_shader(words[1], "vert", glsl_file("cover"));
    write_scene(words[1]);
    for (int i = 2; i < count; i++)
        write_users_shader(words[1], words[i]);
    CheckCase check;
    for (int i = 0; check_case_at(i, &check); i++)
        write_case(words[1], &check);
    // The device check leaves it out, as its pixels may differ.
    write_case(words[1], &(CheckCase){{{"matrix", "1,0,0.01,0,1,0,0,0,1"}}, .channels = 4, 8});
    return 0;
}
