// Draws a user's shader: the passes with a buffer whole, and then the result strip by strip.
#include "backend/egl/uniforms.h"
#include "effect/shader_files.h"
#include "pipeline/render/render_state.h"
#include "pipeline/render/shader_program.h"

#include <stdio.h>

typedef struct {
    Surface surface; // a file's image, or a buffer
    Surface spare;   // what a pass draws into while it may read the buffer
    bool is_drawn;   // else the buffer reads as transparent
} SamplerImage;

typedef struct {
    RenderState state;
    ShaderGlsl glsl;
    ShaderOptions options;
    Surface nothing;
    SamplerImage slots[MAX_VARIABLES]; // one for each variable
} ShaderState;

static const Shader *shader_of(const RenderState *state) {
    return state->render->step->loaded;
}

static bool make_blank(RenderState *state, Surface *surface, uint8_t sample, Error *error) {
    return surface_shape(state->context, surface, (SurfaceShape){1, 1, .depth = SURFACE_8},
                         error) &&
           surface_write(state->context, surface, (Span){0, 1},
                         (uint8_t[]){sample, sample, sample, sample}, error);
}

static bool upload_file(RenderState *state, const Variable *variable, Surface *surface,
                        Error *error) {
    if (variable->file == NO_FILE)
        return make_blank(state, surface, variable->blank, error);
    const MemoryImage *image = step_image(state->render->step, variable->file);
    Shape shape = {image->info.width, image->info.height, image->info.format};
    RowStore rows;
    bool ok = row_store_init(&rows, row_bytes(shape.format, shape.width), shape.height,
                             shape.height, image->pixels, error) &&
              render_upload(state, surface, shape, &rows, (Span){0, shape.height}, error);
    row_store_free(&rows);
    return ok || FAIL_IN(error, "%s: %s", shader_of(state)->fragment.path, variable->name);
}

// Returns NULL if the variable is no sampler.
static const Surface *surface_of(const ShaderState *self, const Variable *variable) {
    const SamplerImage *slot = &self->slots[variable - variable_at(shader_of(&self->state), 0)];
    switch (variable->role) {
    case ROLE_INPUT: return &self->state.image;
    case ROLE_FILE: return &slot->surface;
    case ROLE_BUFFER: return slot->is_drawn ? &slot->surface : &self->nothing;
    default: return NULL;
    }
}

static void set_channel_sizes(const ShaderState *self, const Program *program, const char *name) {
    double sizes[4][3] = {0};
    for (int i = 0; i < COUNT(sizes); i++) {
        char channel[MAX_NAME];
        snprintf(channel, sizeof channel, "iChannel%d", i);
        const Variable *variable = variable_find(shader_of(&self->state), bytes_of_text(channel));
        const Surface *surface = variable ? surface_of(self, variable) : NULL;
        if (surface)
            memcpy(sizes[i], (double[]){surface->shape.width, surface->shape.height, 1},
                   sizeof *sizes);
    }
    uniform_set(program, name, (const double *)sizes, 4 * 3);
}

// Every uniform is set for every draw, as other steps and other images share the program.
static void set_numbers(const ShaderState *self, const Program *program, const Variable *variable,
                        const char *name, int pass, const int sides[2]) {
    static const double zeros[MAX_UNIFORM_NUMBERS];
    const Sequence *sequence = self->state.sequence;
    const double *own = BLOB_ITEMS(&variable->numbers, double);
    double numbers[4] = {0};
    switch (variable->role) {
    case ROLE_NUMBERS:
        if (variable->length == ANY_LENGTH || variable->numbers.size == 0)
            uniform_set(program, name, zeros,
                        variable->length ? COUNT(zeros) : variable->type->parts);
        uniform_set(program, name, own, variable_number_count(variable));
        return;
    case ROLE_CHANNEL_SIZES: set_channel_sizes(self, program, name); return;
    case ROLE_SIZE: memcpy(numbers, (double[4]){sides[0], sides[1], 1}, sizeof numbers); break;
    case ROLE_DATE:
        memcpy(numbers, (double[]){own[0], own[1], own[2], sequence->seconds}, sizeof numbers);
        break;
    case ROLE_TIME: numbers[0] = numbers[1] = numbers[2] = numbers[3] = sequence->seconds; break;
    case ROLE_TIME_DELTA: numbers[0] = sequence->frame > 0 ? sequence->interval : 0; break;
    case ROLE_FRAME: numbers[0] = (double)sequence->frame; break;
    case ROLE_FRAME_RATE: numbers[0] = sequence->interval > 0 ? 1 / sequence->interval : 0; break;
    case ROLE_PASS: numbers[0] = pass; break;
    default: return;
    }
    uniform_set(program, name, numbers,
                MIN(variable->type->parts * MAX(variable->length, 1), COUNT(numbers)));
}

// Sets the uniforms for drawing from the row `first` of a result with these sides.
static Program *use_shader(ShaderState *self, int pass, const int sides[2], int first,
                           Error *error) {
    RenderState *state = &self->state;
    const Shader *shader = shader_of(state);
    Program *program = shader_program_use(state->context, shader, &self->glsl, error);
    if (!program)
        return NULL;
    int unit = 0;
    surface_bind(&state->image, program, OWN_PREFIX "input", unit++);
    for (int i = 0; i < variable_count(shader); i++) {
        const Variable *variable = variable_at(shader, i);
        const Surface *surface = surface_of(self, variable);
        char name[MAX_GLSL_NAME];
        shader_glsl_name(variable, name);
        if (!surface)
            set_numbers(self, program, variable, name, pass, sides);
        else if (uniform_is_used(program, name))
            surface_bind(surface, program, name, unit++);
    }
    SurfaceShape input = state->image.shape;
    int buffer = shader->passes[pass].buffer;
    uniform_set(program, OWN_PREFIX "two", (double[]){2}, 1);
    uniform_set(program, OWN_PREFIX "strip", (double[]){0, first, 0, 0}, 4);
    uniform_set(program, OWN_PREFIX "input_scale",
                (double[]){(double)input.width / sides[0], (double)input.height / sides[1]}, 2);
    uniform_set(program, OWN_PREFIX "clamps",
                (double[]){buffer < 0 || !variable_at(shader, buffer)->is_float}, 1);
    return program;
}

static bool draw_buffer(ShaderState *self, int pass, Error *error) {
    RenderState *state = &self->state;
    const Shader *shader = shader_of(state);
    const int *sides = ((const ShaderRender *)state->render)->sides[pass];
    const Variable *buffer = variable_at(shader, shader->passes[pass].buffer);
    SamplerImage *slot = &self->slots[shader->passes[pass].buffer];
    SurfaceShape shape = {
        sides[0], sides[1],
        buffer->is_float ? SURFACE_FLOAT : MAX(state->image.shape.depth, state->strip.shape.depth),
        .is_filtered = true};
    Surface *target = slot->is_drawn ? &slot->spare : &slot->surface;
    if (!surface_shape(state->context, target, shape, error))
        return FAIL_IN(error, "%s: %s", shader->fragment.path, buffer->name);
    Program *program = use_shader(self, pass, sides, 0, error);
    if (!program ||
        (self->options.watches_loops && !surface_add_flags(state->context, target, error)) ||
        !render_fill(state, target, error))
        return false;
    Surface drawn = *target;
    *target = slot->surface;
    slot->surface = drawn;
    slot->is_drawn = true;
    return true;
}

// A generator on an empty canvas would show nothing if it kept that alpha.
static bool keeps_alpha(const RenderState *state) {
    const Shader *shader = shader_of(state);
    bool reads_input = false;
    for (int i = 0; state->opacity.is_transparent && i < variable_count(shader); i++)
        reads_input |= variable_at(shader, i)->role == ROLE_INPUT &&
                       variable_is_used(shader, variable_at(shader, i));
    return !state->opacity.is_opaque && (!state->opacity.is_transparent || reads_input);
}

static bool begin_shader(RenderState *state, Error *error) {
    ShaderState *self = (ShaderState *)state;
    const Shader *shader = shader_of(state);
    shader_glsl_free(&self->glsl);
    self->glsl = (ShaderGlsl){0};
    self->options = shader_options(shader, state->context, keeps_alpha(state));
    if (!shader_glsl_make(shader, self->options, &self->glsl, error) ||
        !make_blank(state, &self->nothing, 0, error))
        return false;
    for (int i = 0; i < variable_count(shader); i++) {
        const Variable *variable = variable_at(shader, i);
        SamplerImage *slot = &self->slots[i];
        slot->is_drawn &= variable->is_persistent;
        if (variable->role == ROLE_FILE && slot->surface.shape.width == 0 &&
            !upload_file(state, variable, &slot->surface, error))
            return false;
    }
    for (int pass = 0; pass < shader->pass_count; pass++)
        if (shader->passes[pass].buffer >= 0 && !draw_buffer(self, pass, error))
            return false;
    return true;
}

static bool draw_shader(RenderState *state, Span rows, Error *error) {
    ShaderState *self = (ShaderState *)state;
    const Shader *shader = shader_of(state);
    Shape output = state->pass->output;
    int last = shader->pass_count - 1;
    int buffer = shader->passes[last].buffer;
    Program *program =
        buffer < 0 ? use_shader(self, last, (int[]){output.width, output.height}, rows.first, error)
                   : render_use(state, "quad_vertex", glsl_file("surface_copy"),
                                &self->slots[buffer].surface, error);
    bool has_flags = buffer < 0 && self->options.watches_loops;
    return program && (!has_flags || surface_add_flags(state->context, &state->strip, error)) &&
           render_fill_strip(state, rows, error);
}

static void add_shader_needs(const RenderState *state, DeviceNeeds *needs) {
    const Shader *shader = shader_of(state);
    for (int pass = 0; pass < shader->pass_count; pass++) {
        const int *sides = ((const ShaderRender *)state->render)->sides[pass];
        int buffer = shader->passes[pass].buffer;
        if (buffer < 0)
            continue;
        needs->texture_side = MAX(needs->texture_side, MAX(sides[0], sides[1]));
        needs->filters_floats |=
            variable_at(shader, buffer)->is_float || state->pass->output.format.depth > 8;
    }
    const Step *step = state->render->step;
    for (int i = 0; i < (int)BLOB_COUNT(&step->images, StepImage); i++) {
        const ImageInfo *image = &step_image(step, i)->info;
        needs->texture_side = MAX(needs->texture_side, MAX(image->width, image->height));
        needs->filters_floats |= image->format.depth > 8;
    }
}

static void release_shader(RenderState *state) {
    ShaderState *self = (ShaderState *)state;
    shader_glsl_free(&self->glsl);
    surface_free(&self->nothing);
    for (int i = 0; i < COUNT(self->slots); i++) {
        surface_free(&self->slots[i].surface);
        surface_free(&self->slots[i].spare);
    }
}

const Renderer shader_renderer = {sizeof(ShaderState), add_shader_needs, begin_shader, draw_shader,
                                  release_shader};
