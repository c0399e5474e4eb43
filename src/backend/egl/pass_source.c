#include "backend/egl/pass_source.h"

#include "base/memory.h"
#include "effect/shader_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const ShaderInfo *shader_of(const Pass *pass, Variant variant, int effect) {
    return &shader_infos[effect == 0 ? variant.shader : pass->effects[effect]->shader];
}

static void define(FILE *out, const char *name, int value) {
    fprintf(out, "#define %s %d\n", name, value);
}

static void write_defines(FILE *out, const Pass *pass, Variant variant) {
    const Effect *first = pass->effects[0];
    PixelFormat centres = variant.reads_centre ? pass_centres(pass).format : (PixelFormat){0};
    bool is_warp = first->kind == EFFECT_WARP;
    define(out, "INPUT_CHANNELS", pixel_channels(pass->input.format));
    define(out, "INPUT_DEPTH", pass->input.format.depth);
    define(out, "CENTRE_CHANNELS", pixel_channels(centres));
    define(out, "CENTRE_DEPTH", centres.depth);
    define(out, "OUTPUT_CHANNELS", pixel_channels(pass->output.format));
    define(out, "OUTPUT_DEPTH", pass->output.format.depth);
    define(out, "TRANSLUCENT", variant.is_translucent);
    define(out, "PREMULTIPLIES", variant.premultiplies);
    define(out, "KEEPS_ALPHA", variant.keeps_alpha);
    define(out, "KEEPS_HIDDEN_COLOR", variant.hidden_color == HIDDEN_COLOR_KEPT);
    define(out, "ERASES_HIDDEN_COLOR", variant.hidden_color == HIDDEN_COLOR_ERASED);
    define(out, "IN_LINEAR_LIGHT", first->blending == BLEND_LINEAR);
    define(out, "ADDS_HEADROOM", first->headroom == HEADROOM_ADDED);
    define(out, "REMOVES_HEADROOM", first->headroom == HEADROOM_REMOVED);
    define(out, "IS_SEPARABLE", first->kind == EFFECT_SEPARABLE);
    define(out, "SHRINKS", is_warp && warp_shrinks(&first->warp));
    define(out, "IN_PERSPECTIVE", is_warp && !matrix_is_affine(&first->warp.to_source));
}

static void write_shader_files(FILE *out, const Pass *pass, Variant variant) {
    static const char *const common[] = {"dialect", "fixed", "pixel",  "inputs",
                                         "alpha",   "blend", "regions"};
    for (int i = 0; i < COUNT(common); i++)
        fputs(glsl_file(common[i]), out);
    for (int i = 0; i < pass->effect_count; i++) {
        const char *file = shader_of(pass, variant, i)->file;
        bool is_new = file && shader_of(pass, variant, i)->kind != KIND_MEAN;
        for (int k = 0; is_new && k < i; k++) {
            const char *earlier = shader_of(pass, variant, k)->file;
            is_new = !earlier || strcmp(earlier, file) != 0;
        }
        if (is_new)
            fputs(glsl_file(file), out);
    }
}

static void write_uniforms(FILE *out, const Pass *pass, Variant variant) {
    fputs("layout(std140) uniform EffectBlock {\n", out);
    for (int i = 0; i < pass->effect_count; i++) {
        const char *type = shader_of(pass, variant, i)->uniforms;
        fprintf(out, "    %s uniforms%d;\n", type ? type : "NoUniforms", i);
    }
    fputs("};\n", out);
    for (int i = 0; i < pass->effect_count; i++)
        fprintf(out, "uniform Sampler table%d, region%d;\nuniform int rectangles%d;\n", i, i, i);
}

// Defines `uniforms` and `table` as the effect's own, which the calls of src/effect/catalog.h name.
static void name_uniforms(FILE *out, int effect) {
    fprintf(out,
            "#undef uniforms\n#undef table\n#define uniforms uniforms%d\n#define table table%d\n",
            effect, effect);
}

static void write_first_effect(FILE *out, const Pass *pass, Variant variant) {
    const ShaderInfo *shader = shader_of(pass, variant, 0);
    EffectKind kind = pass->effects[0]->kind;
    if (kind == EFFECT_PIXEL) {
        fputs(glsl_file("pixel_pass"), out);
        return;
    }
    if (kind == EFFECT_WARP)
        fputs(glsl_file("warp"), out);
    if (kind == EFFECT_WARP || shader->kind == KIND_MEAN)
        fputs(glsl_file("mean_sums"), out);
    name_uniforms(out, 0);
    fprintf(out, "#define KIND_%s\n#define CALL %s\n#define LAST_CALL %s\n", shader->kind_name,
            shader->calls[0], shader->calls[1]);
    fputs(glsl_file(kind == EFFECT_WARP         ? "warp_pass"
                    : shader->kind == KIND_MEAN ? "mean_pass"
                                                : "window_pass"),
          out);
}

// An effect that starts a pass has been applied already, so only its region is left to apply.
static void write_other_effects(FILE *out, const Pass *pass, Variant variant) {
    fputs("Pixel other_effects(Pixel pixel, Pixel centre, int x, int y) {\n", out);
    for (int i = 0; i < pass->effect_count; i++) {
        const Effect *effect = pass->effects[i];
        const ShaderInfo *shader = shader_of(pass, variant, i);
        bool is_applied = shader->kind != KIND_PIXEL;
        name_uniforms(out, i);
        if (effect->region)
            fprintf(out, "    if (%sregion_holds(region%d, rectangles%d, x, y))\n",
                    is_applied ? "!" : "", i, i);
        if (!is_applied)
            fprintf(out, "    { %spixel = %s; }\n",
                    effect->takes_unclamped ? "" : "pixel = clamp_pixel(pixel, 0, ONE); ",
                    shader->calls[0]);
        else if (effect->region)
            fputs("    pixel = centre;\n", out);
    }
    fputs("    return pixel;\n}\n", out);
}

char *pass_source(const Pass *pass, Variant variant, Error *error) {
    char *source = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&source, &size);
    if (out) {
        write_defines(out, pass, variant);
        write_shader_files(out, pass, variant);
        write_uniforms(out, pass, variant);
        write_first_effect(out, pass, variant);
        write_other_effects(out, pass, variant);
        fputs(glsl_file("main"), out);
        bool complete = !ferror(out);
        if (fclose(out) == 0 && complete && source)
            return source;
    }
    free(source);
    (void)FAIL_MEMORY(error);
    return NULL;
}
