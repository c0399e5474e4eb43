#include "plan/glsl.h"

#include "base/embedded.h"
#include "base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *glsl_file(const char *name) {
    const EmbeddedFile *file = embedded_shaders;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->name);
    return file->text;
}

void glsl_uniform_name(int effect, const Uniform *uniform, char *name, size_t size) {
    snprintf(name, size, "step%d_%s", effect, uniform->name);
}

static void define(FILE *out, const char *name, int value) {
    fprintf(out, "#define %s %d\n", name, value);
}

static void define_list(FILE *out, const char *name, int count) {
    fprintf(out, "#define %s(f)", name);
    for (int i = 0; i < count; i++)
        fprintf(out, " f(%d)", i);
    fputc('\n', out);
}

// A fragment's slots are laid out as a tile of its own `pixels` would be.
static void write_axis(FILE *out, char name, Axis axis, int pixels, bool is_unrolled) {
    Axis slots = {.taps = axis.taps, .texture_step = MIN(axis.texture_step, pixels)};
    int count = is_unrolled ? axis_extent(slots, pixels) : 1;
    fprintf(out, "#define MARGIN_%c %d\n", name, axis_margin(axis));
    fprintf(out, "#define TAP_STEP_%c %d\n", name, axis.texture_step);
    fprintf(out, "#define SLOT_STEP_%c %d\n", name, slots.texture_step);
    fprintf(out, "#define SLOTS_%c %d\n", name, count);
    define_list(out, name == 'X' ? "EACH_SLOT_COLUMN" : "EACH_SLOT_ROW", count);
}

#define DEFINE_CONSTANT(out, name) define(out, #name, name)

static void write_pass(FILE *out, const Pass *pass, InputKind input) {
    const Effect *first = pass->effects[0];
    PixelFormat aside = pass->aside.format;
    bool sees_alpha =
        input == INPUT_TRANSLUCENT || (aside.alpha && first->alpha_use == ALPHA_NOWHERE);
    define(out, "INPUT_CHANNELS", pixel_channels(pass->input.format));
    define(out, "INPUT_DEPTH", pass->input.format.depth);
    define(out, "ASIDE_CHANNELS", pixel_channels(aside));
    define(out, "ASIDE_DEPTH", aside.depth);
    define(out, "OUTPUT_CHANNELS", pixel_channels(pass->output.format));
    define(out, "OUTPUT_DEPTH", pass->output.format.depth);
    define(out, "TRANSLUCENT", input == INPUT_TRANSLUCENT);
    define(out, "READS_INPUT", input != INPUT_OUT_OF_SIGHT);
    define(out, "KEEPS_HIDDEN_COLOR", pass->keeps_hidden_color && sees_alpha);
    define(out, "HAS_WINDOW", first->kind == EFFECT_WINDOW);
    define(out, "TURNED", pass_is_turned(pass));
    define(out, "WARP_SHRINKS", first->kind == EFFECT_WARP && warp_shrinks(&first->warp));
    define(out, "WARP_IN_PERSPECTIVE",
           first->kind == EFFECT_WARP && !matrix_is_affine(&first->warp.to_source));
    define(out, "COARSE_WEIGHTS", first->has_coarse_weights);
    define(out, "BLENDING", first->blending);
    DEFINE_CONSTANT(out, BLEND_STRAIGHT);
    DEFINE_CONSTANT(out, BLEND_LINEAR);
}

static void write_tiling(FILE *out, const Tiling *tiling) {
    define(out, "WINDOW_WIDTH", tiling->x.taps);
    define(out, "WINDOW_HEIGHT", tiling->y.taps);
    define(out, "PACK", tiling->pack);
    define(out, "INPUT_PACK", tiling->input.pack);
    define(out, "CHUNK", tiling->chunk);
    define(out, "ONE_CHUNK", tiling->has_one_chunk);
    define_list(out, "EACH_OF_CHUNK", tiling->chunk);
    define(out, "TARGETS", tiling->targets);
    define(out, "UNROLLING", tiling->unrolling);
    DEFINE_CONSTANT(out, UNROLL_NOTHING);
    DEFINE_CONSTANT(out, UNROLL_COLUMNS);
    DEFINE_CONSTANT(out, UNROLL_ALL);
    define_list(out, "EACH_COLUMN", tiling->x.taps);
    define_list(out, "EACH_ROW", tiling->y.taps);
    define_list(out, "EACH_TARGET", tiling->targets);
    write_axis(out, 'X', tiling->x, tiling->pack, true);
    write_axis(out, 'Y', tiling->y, tiling->targets, tiling->unrolling == UNROLL_ALL);
    fputs("#define EACH_PIXEL(f)", out);
    for (int i = 0; i < tiling->pack * tiling->targets; i++)
        fprintf(out, " f(%d, %d)", i % tiling->pack, i / tiling->pack);
    fputc('\n', out);
}

// Numbers the file's private names, so that a pass can use it twice.
static void write_numbered(FILE *out, const char *file, int index) {
    bool in_word = false;
    for (const char *c = glsl_file(file); *c; c++) {
        if (!in_word && strncasecmp(c, "step_", strlen("step_")) == 0) {
            fprintf(out, "%.4s%d", c, index);
            c += strlen("step");
        }
        fputc(*c, out);
        in_word = isalnum((unsigned char)*c) || *c == '_';
    }
}

static void write_effect(FILE *out, const Effect *effect, int index) {
    for (int i = 0; i < MAX_DEFINES && effect->defines[i].name; i++)
        fprintf(out, "#define STEP%d_%s %d\n", index, effect->defines[i].name,
                effect->defines[i].value);
    if (effect->rectangles > 0) {
        fprintf(out, "#define STEP%d_RECTANGLES %d\n", index, effect->rectangles);
        write_numbered(out, "region", index);
    }
    write_numbered(out, effect->shader, index);
}

// An effect that starts a pass has been applied already, and only its region is left to see to.
static void write_calls(FILE *out, const Pass *pass) {
    fputs("ivec4 apply_effects(ivec4 pixel) {\n", out);
    for (int i = 0; i < pass->effect_count; i++) {
        const Effect *effect = pass->effects[i];
        bool is_applied = effect->kind != EFFECT_PIXEL;
        if (effect->rectangles > 0)
            fprintf(out, "    if (%sstep%d_covers())\n", is_applied ? "!" : "", i);
        if (!is_applied)
            fprintf(out, "    pixel = step%d_apply(%s);\n", i,
                    i == 0 || effect->takes_unclamped ? "pixel" : "clamp(pixel, 0, ONE)");
        else if (effect->rectangles > 0)
            fputs("    pixel = centre();\n", out);
    }
    fputs("    return pixel;\n}\n", out);
}

static void write_files(FILE *out, const Pass *pass) {
    static const char *const makers[] = {"make_pixel", "make_window", "make_sweep", "make_warp"};
    const Effect *first = pass->effects[0];
    fputs(glsl_file("dialect"), out);
    fputs(glsl_file("fixed"), out);
    fputs(glsl_file("inputs"), out);
    if (first->kind == EFFECT_WINDOW) {
        fputs(glsl_file("window_fetch"), out);
        fputs(glsl_file("alpha"), out);
    }
    if (first->blending != BLEND_NONE)
        write_numbered(out, "blend", 0);
    for (int i = 0; i < pass->effect_count; i++)
        write_effect(out, pass->effects[i], i);
    write_calls(out, pass);
    fputs(glsl_file("main"), out);
    fputs(glsl_file(makers[first->kind]), out);
}

char *glsl_assemble(const Pass *pass, const Tiling *tiling, InputKind input, Error *error) {
    char *source = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&source, &size);
    if (out) {
        write_pass(out, pass, input);
        write_tiling(out, tiling);
        write_files(out, pass);
        bool complete = !ferror(out);
        if (fclose(out) == 0 && complete && source)
            return source;
    }
    free(source);
    (void)FAIL_MEMORY(error);
    return NULL;
}
