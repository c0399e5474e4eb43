// print-shaders FOLDER: writes the shaders of the device check, in both dialects.
#include "plan/glsl.h"
#include "run/self_check.h"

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
    Error error;
    for (Packing packing = PACKING_NEVER; packing <= PACKING_ALWAYS; packing++) {
        Tiling tiling = tiling_choose(pass, (TilingJob){100, 100, 16, packing, 1},
                                      (DeviceLimits){.max_texture_side = 2048, .max_targets = 4});
        char *source = glsl_assemble(pass, &tiling, pass->input.alpha, &error);
        write_shader(folder, "frag", source);
        free(source);
    }
}

int main(int count, char **words) {
    if (count != 2)
        return 2;
    write_shader(words[1], "vert", glsl_file("cover"));
    for (const CheckCase *check = check_cases; check < check_cases + check_case_count; check++) {
        Error error;
        Chain chain;
        MemoryImage input;
        Plan plan;
        if (!check_case_prepare(check, &chain, &input, &error) ||
            !plan_build(&plan, &chain, (EffectInput){input.info.format, 100, 100}, check->depth,
                        &error))
            abort();
        for (int i = 0; i < plan.pass_count; i++)
            write_pass(words[1], &plan.passes[i]);
        plan_free(&plan);
        chain_free(&chain);
        free(input.pixels);
    }
    return 0;
}
