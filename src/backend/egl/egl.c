#include "backend/egl/egl.h"

#include "backend/cost.h"
#include "backend/egl/internal.h"
#include "backend/egl/pass_source.h"
#include "backend/egl/program.h"
#include "backend/tile_input.h"
#include "effect/shader_files.h"
#include "plan/warp_tiles.h"

#include <stdio.h>

#include "effect/glsl_in_c.h"

// A watchdog may kill a draw after half a second. A draw's cost starts at what the slowest GPUs do
// in a fifth of that, and then follows the times that this device takes.
#define FIRST_DRAW_COST 4e8
#define MOST_DRAW_COST 1e11
#define DRAW_SECONDS 0.04

enum { UNIT_TILE, UNIT_CENTRES, UNIT_LIGHT, UNIT_TAPS, UNIT_EFFECTS };
enum { BLOCK_EFFECTS, BLOCK_WARP };

static void set_pair(const Program *program, const char *name, int first, int second) {
    glUniform2i(glGetUniformLocation(program->id, name), first, second);
}

static void set_int(const Program *program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program->id, name), value);
}

// Samplers of different types must not share a unit, so one without a table gets its own too.
static void set_table(const Program *program, const char *name, int unit, const Table *table) {
    set_int(program, name, unit);
    if (table)
        tables_bind(program->context, unit, table);
}

static void set_block(const Program *program, const char *name, int binding, const void *data,
                      size_t size) {
    GLuint *buffers = program->context->uniform_buffers;
    GLuint index = glGetUniformBlockIndex(program->id, name);
    if (index == GL_INVALID_INDEX)
        return;
    if (!buffers[binding])
        glGenBuffers(1, &buffers[binding]);
    glUniformBlockBinding(program->id, index, binding);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffers[binding]);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

static void set_effects(const Program *program, const Tile *tile) {
    uint8_t block[MAX_PASS_EFFECTS * MAX_UNIFORM_BYTES];
    size_t size = 0;
    for (int i = 0; i < tile->pass->effect_count; i++) {
        const Effect *effect = tile->pass->effects[i];
        size_t own = MAX(shader_infos[effect->shader].uniforms_size, sizeof(NoUniforms));
        memcpy(block + size, effect->uniforms, own);
        size += own;
        char name[32];
        snprintf(name, sizeof name, "table%d", i);
        set_table(program, name, UNIT_EFFECTS + 2 * i,
                  i == 0 && tile->band ? tile->band->starts : effect->table);
        snprintf(name, sizeof name, "region%d", i);
        set_table(program, name, UNIT_EFFECTS + 2 * i + 1, effect->region);
        snprintf(name, sizeof name, "rectangles%d", i);
        set_int(program, name, effect->region ? effect->region->count / 4 : 0);
    }
    set_block(program, "EffectBlock", BLOCK_EFFECTS, block, size);
}

static void set_geometry(const Program *program, const Tile *tile) {
    const Effect *first = tile->pass->effects[0];
    Window window = pass_window(tile->pass);
    bool is_across = tile->band ? first->separable.of_columns : window.width > 1;
    set_pair(program, "tile_corner", tile->area.left, tile->area.top);
    set_pair(program, "window", window.width, window.height);
    set_pair(program, "tap_step", tile->tap_step[0], tile->tap_step[1]);
    set_pair(program, "direction", is_across, !is_across);
    set_table(program, "light", UNIT_LIGHT, first->light);
    if (tile->band) {
        set_table(program, "taps", UNIT_TAPS, tile->band->taps);
        set_int(program, "first_output", tile_first_output(tile));
    }
    if (first->kind == EFFECT_WARP) {
        WarpUniforms warp;
        warp_uniforms(&first->warp, tile->pass->input, tile->area, tile->held, &warp);
        set_block(program, "WarpBlock", BLOCK_WARP, &warp, sizeof warp);
        set_pair(program, "input_size", tile->input.width, tile->input.height);
    }
}

static bool upload(Program *program, const char *name, int unit, const TileImage *image,
                   Error *error) {
    size_t size = row_bytes(image->format, image->width);
    uint8_t *pixels = scratch_reserve(&program->context->staging, size * image->height + 1, error);
    if (!pixels)
        return false;
    for (int y = 0; y < image->height; y++)
        memcpy(pixels + y * size, image->rows[y], size);
    set_int(program, name, unit);
    texture_upload(&program->inputs[unit], unit, image, pixels);
    return true;
}

// A pixel's bytes fill 1, 2 or 4 words. OpenGL ES promises no other way to read integers than as
// four words a texel.
static int words_for(const Context *context, int bytes) {
    return context->device->info.is_gles || bytes > 8 ? 4 : bytes > 4 ? 2 : 1;
}

static bool bind_targets(Program *program, const Tile *tile, Error *error) {
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    const int bytes[] = {pixel_bytes(tile->pass->output.format), 1};
    if (!program->framebuffer)
        glGenFramebuffers(1, &program->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, program->framebuffer);
    for (int i = 0; i < COUNT(attachments); i++) {
        TileImage shape = {NULL, rectangle_width(tile->area), rectangle_height(tile->area),
                           format_of_channels(words_for(program->context, bytes[i]), 32)};
        if (texture_fit(&program->targets[i], UNIT_TILE, &shape))
            glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D,
                                   program->targets[i].id, 0);
    }
    glDrawBuffers(COUNT(attachments), attachments);
    return context_check_framebuffer(program->context, error);
}

static const uint32_t *read_target(Context *context, int target, int words, Rectangle area,
                                   Error *error) {
    int width = rectangle_width(area), height = rectangle_height(area);
    uint32_t *texels =
        scratch_reserve(&context->staging, sizeof *texels * words * width * height, error);
    if (!texels)
        return NULL;
    texels[0] = 0; // a driver that reads nothing must not leave an earlier stamp
    glReadBuffer(GL_COLOR_ATTACHMENT0 + target);
    glReadPixels(0, 0, width, height, texture_layout(words), GL_UNSIGNED_INT, texels);
    return context_check(context, error) ? texels : NULL;
}

static bool check_stamps(Context *context, Rectangle area, Error *error) {
    size_t words = words_for(context, 1);
    const uint32_t *stamps = read_target(context, 1, (int)words, area, error);
    size_t count = (size_t)rectangle_width(area) * rectangle_height(area);
    return stamps &&
           context_check_stamps(context, stamps, count, words, context->draw_number, error);
}

INLINE void copy_pixels(const uint32_t *texels, size_t words, size_t width, uint8_t *output,
                        size_t bytes) {
    for (size_t x = 0; x < width; x++)
        memcpy(output + x * bytes, texels + x * words, bytes);
}

static bool read_pixels(Context *context, const Tile *tile, Error *error) {
    size_t bytes = pixel_bytes(tile->pass->output.format);
    size_t words = words_for(context, (int)bytes);
    size_t width = rectangle_width(tile->area);
    const uint32_t *texels = read_target(context, 0, (int)words, tile->area, error);
    for (int y = 0; texels && y < rectangle_height(tile->area); y++, texels += words * width) {
        uint8_t *output = tile->output + y * tile->output_stride;
        if (bytes == words * sizeof *texels)
            memcpy(output, texels, bytes * width);
        else if (bytes == 3 || bytes == 6) // constant sizes spare a call for each pixel
            bytes == 3 ? copy_pixels(texels, words, width, output, 3)
                       : copy_pixels(texels, words, width, output, 6);
        else
            copy_pixels(texels, words, width, output, bytes);
    }
    return texels != NULL;
}

// Adapts the size of a draw to the device's speed. Only a draw that was about as large as allowed,
// and that had nothing to compile, is a fair sample.
static void adapt_draw_cost(Program *program, const Tile *tile, double seconds) {
    double *limit = &program->context->draw_cost;
    double cost = pass_cost(tile->pass).gpu_instructions * rectangle_width(tile->area) *
                  rectangle_height(tile->area);
    if (program->has_drawn && cost > *limit / 4)
        *limit = CLAMP(cost * DRAW_SECONDS / seconds, FIRST_DRAW_COST / 4,
                       MIN(4 * *limit, MOST_DRAW_COST));
    program->has_drawn = true;
}

static bool draw_tile(void *self, const Tile *tile, Error *error) {
    Context *context = self;
    char *source = pass_source(tile->pass, tile->variant, error);
    Program *program = source ? program_use(context, glsl_file("cover"), source, error) : NULL;
    free(source);
    if (!program || !bind_targets(program, tile, error) ||
        !upload(program, "tile", UNIT_TILE, &tile->input, error) ||
        (tile->variant.reads_centre &&
         !upload(program, "centres", UNIT_CENTRES, &tile->centres, error)))
        return false;
    set_effects(program, tile);
    set_geometry(program, tile);
    set_int(program, "draw_number", (int)context_next_stamp(context));

    double began = clock_seconds();
    glViewport(0, 0, rectangle_width(tile->area), rectangle_height(tile->area));
    glScissor(0, 0, rectangle_width(tile->area), rectangle_height(tile->area));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (!check_stamps(context, tile->area, error))
        return false;
    adapt_draw_cost(program, tile, clock_seconds() - began);
    return read_pixels(context, tile, error);
}

Backend egl_backend(Context *context) {
    // A tile is no higher than this, so that the textures of the widest stay small.
    enum { MOST_ROWS = 256 };
    int side = MIN(context->device->info.max_texture_side, MAX_TILE_SIDE);
    if (context->draw_cost == 0)
        context->draw_cost = FIRST_DRAW_COST;
    return (Backend){{side, MOST_ROWS, side, context->draw_cost}, draw_tile, context};
}
