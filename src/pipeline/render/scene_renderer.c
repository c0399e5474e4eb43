// Draws a scene: the model with several samples a pixel, their mean, and that over the background.
#include "backend/egl/mesh.h"
#include "backend/egl/uniforms.h"
#include "effect/shader_files.h"
#include "pipeline/render/render_state.h"
#include "pipeline/render/scene_glsl.h"
#include "steps/geometry/scene.h"

#include <stdlib.h>

enum { FACES = 6 };

typedef struct {
    RenderState state;
    Mesh mesh;
    Surface light; // the image multiplied by its alpha, or in linear light, if it needs that
    Surface samples, means;
} SceneState;

static const Scene *scene_of(const RenderState *state) {
    return (const Scene *)state->render;
}

// Seen from outside, each face has the image's right along one axis, and its top along another.
static void create_mesh(Context *context, Model model, Mesh *mesh) {
    static const struct {
        int8_t out[3], right[3], up[3];
    } faces[FACES] = {
        {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    };
    static const uint8_t triangles[] = {0, 1, 2, 2, 1, 3};
    int count = model == MODEL_CUBE ? FACES : 1;
    float out = model == MODEL_CUBE ? 0.5F : 0;
    Vertex vertices[4 * FACES];
    uint8_t indices[COUNT(triangles) * FACES];
    for (int i = 0; i < 4 * count; i++) {
        int face = i / 4;
        float u = (float)(i & 1);
        float v = (float)(i >> 1 & 1);
        vertices[i] = (Vertex){.texture = {u, v}};
        for (int axis = 0; axis < 3; axis++)
            vertices[i].position[axis] = out * faces[face].out[axis] +
                                         (u - 0.5F) * faces[face].right[axis] +
                                         (v - 0.5F) * faces[face].up[axis];
    }
    for (int i = 0; i < COUNT(triangles) * count; i++)
        indices[i] = 4 * (i / COUNT(triangles)) + triangles[i % COUNT(triangles)];
    mesh_create(context, mesh, vertices, 4 * count, indices, COUNT(triangles) * count);
}

static bool needs_light(const RenderState *state) {
    return !state->opacity.is_opaque || scene_of(state)->in_linear_light;
}

static Program *use_light_program(RenderState *state, bool to_light, const Surface *image,
                                  Error *error) {
    char *source = scene_light_glsl(to_light, scene_of(state)->in_linear_light, error);
    Program *program = source ? render_use(state, "quad_vertex", source, image, error) : NULL;
    free(source);
    return program;
}

// Means of straight colours would give dark fringes.
static bool make_texture(SceneState *self, Error *error) {
    RenderState *state = &self->state;
    if (!needs_light(state)) {
        surface_make_mipmaps(&state->image);
        return true;
    }
    SurfaceShape shape = state->image.shape;
    shape.depth = SURFACE_FLOAT;
    Program *program = surface_shape(state->context, &self->light, shape, error)
                           ? use_light_program(state, true, &state->image, error)
                           : NULL;
    if (!program || !render_fill(state, &self->light, error))
        return false;
    surface_make_mipmaps(&self->light);
    return true;
}

// Dividing by the alpha of an edge takes a few more bits than the result has.
static SurfaceDepth depth_of_means(const RenderState *state) {
    if (needs_light(state) || state->strip.shape.depth == SURFACE_16)
        return SURFACE_FLOAT;
    return scene_of(state)->background.alpha == UINT16_MAX ? SURFACE_8 : SURFACE_11;
}

static void add_scene_needs(const RenderState *state, DeviceNeeds *needs) {
    needs->draws_floats |= scene_of(state)->background.alpha < UINT16_MAX;
    needs->filters_floats |= state->pass->input.format.alpha || scene_of(state)->in_linear_light;
}

static bool begin_scene(RenderState *state, Error *error) {
    SceneState *self = (SceneState *)state;
    if (self->mesh.index_count == 0)
        create_mesh(state->context, scene_of(state)->model, &self->mesh);
    state->drew_nothing = rectangle_is_empty(scene_of(state)->bounds);
    SurfaceShape means = state->strip.shape;
    means.depth = depth_of_means(state);
    SurfaceShape samples = means;
    samples.is_multisampled = true;
    return ((!state->image_is_new || make_texture(self, error)) &&
            surface_shape(state->context, &self->means, means, error) &&
            surface_shape(state->context, &self->samples, samples, error)) ||
           FAIL_IN(error, "--scene");
}

static bool draw_model(SceneState *self, Span rows, Span columns, Error *error) {
    RenderState *state = &self->state;
    const Scene *scene = scene_of(state);
    Program *program = render_use(state, "scene_vertex", glsl_file("surface_copy"),
                                  needs_light(state) ? &self->light : &state->image, error);
    if (!program || !render_bind_strip(state, &self->samples, rows, columns, error))
        return false;
    uniform_set(program, "model", scene->model_matrix, 16);
    uniform_set(program, "inverse_camera", scene->inverse_camera, 16);
    uniform_set(program, "projection", scene->projection, 16);
    surface_clear((float[4]){0});
    mesh_draw(state->context, &self->mesh);
    return surface_resolve(state->context, &self->samples, &self->means,
                           (Rectangle){columns.first, 0, columns.end, span_length(rows)}, error);
}

static bool draw_scene(RenderState *state, Span rows, Error *error) {
    SceneState *self = (SceneState *)state;
    const Scene *scene = scene_of(state);
    Color color = scene->background;
    double back[] = {color.red / 65535.0, color.green / 65535.0, color.blue / 65535.0,
                     color.alpha / 65535.0};
    Surface *strip = &state->strip;
    Span all = {0, strip->shape.width}, columns = {scene->bounds.left, scene->bounds.right};
    bool shows_model = rows.first < scene->bounds.bottom && rows.end > scene->bounds.top;
    // The model comes first, so that all that goes into the strip is one job, under one stamp.
    if ((shows_model && !draw_model(self, rows, columns, error)) ||
        !surface_renew_stamp(state->context, strip, error) ||
        !render_bind_strip(state, strip, rows, all, error))
        return false;
    surface_clear((float[]){(float)back[0], (float)back[1], (float)back[2], (float)back[3]});
    if (shows_model) {
        Program *program = use_light_program(state, false, &self->means, error);
        if (!program || !render_bind_strip(state, strip, rows, columns, error))
            return false;
        uniform_set(program, "background", back, COUNT(back));
        surface_draw_quad();
    }
    if (!render_bind_strip(state, strip, rows, all, error))
        return false;
    surface_submit(strip);
    return true;
}

static void release_scene(RenderState *state) {
    SceneState *self = (SceneState *)state;
    mesh_free(&self->mesh);
    surface_free(&self->light);
    surface_free(&self->samples);
    surface_free(&self->means);
}

const Renderer scene_renderer = {sizeof(SceneState), add_scene_needs, begin_scene, draw_scene,
                                 release_scene};
