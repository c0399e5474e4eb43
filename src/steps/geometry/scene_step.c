// --scene
#include "effect/builder.h"
#include "steps/geometry/scene.h"
#include "steps/steps.h"

#include <cglm/cglm.h>

enum { MODEL, FOV, NEAR, FAR, EYE, LOOK, POSITION, SCALE, ROTATE, SIZE };

// Floats keep seven digits.
#define REACH 1e6

static void vector_of(const double *numbers, vec3 vector) {
    for (int i = 0; i < 3; i++)
        vector[i] = (float)numbers[i];
}

// Returns false if the vector has no length.
static bool direction_of(const double *numbers, vec3 direction) {
    double length = hypot(hypot(numbers[0], numbers[1]), numbers[2]);
    for (int i = 0; i < 3; i++)
        direction[i] = length > 0 ? (float)(numbers[i] / length) : 0;
    return length > 0;
}

static bool parse_rotation(const char *text, mat4 rotation, Error *error) {
    double numbers[4];
    int count = 0;
    vec3 axis;
    if (!vector_parse(text, -REACH, REACH, numbers, COUNT(numbers), &count, error))
        return false;
    if (count != COUNT(numbers) || !direction_of(numbers + 1, axis))
        return FAIL(error, ERROR_USAGE,
                    "'%s' is not DEG:X:Y:Z, an angle and an axis, such as 30:0:1:0", text);
    glm_rotate_make(rotation, glm_rad((float)fmod(numbers[0], 360)), axis);
    return true;
}

// The model is scaled, then rotated, then translated.
static bool place_model(const Step *step, double aspect, mat4 model, Error *error) {
    vec3 vector;
    vector_of(step->arguments[SCALE].vector, vector);
    vector[0] *= step->arguments[MODEL].number == MODEL_PLANE ? (float)aspect : 1;
    glm_scale_make(model, vector);
    mat4 next;
    for (size_t i = 0; i < BLOB_COUNT(&step->pairs, Pair); i++) {
        if (!parse_rotation(BLOB_ITEMS(&step->pairs, Pair)[i].text, next, error))
            return FAIL_IN(error, "rotate");
        glm_mat4_mul(next, model, model);
    }
    vector_of(step->arguments[POSITION].vector, vector);
    glm_translate_make(next, vector);
    glm_mat4_mul(next, model, model);
    return true;
}

static bool invert_camera(const Step *step, mat4 inverse, Error *error) {
    const Argument *arguments = step->arguments;
    double ahead[3] = {0, 0, -1};
    for (int i = 0; i < 3 && arguments[LOOK].text; i++)
        ahead[i] = arguments[LOOK].vector[i] - arguments[EYE].vector[i];
    vec3 eye;
    vec3 direction;
    vector_of(arguments[EYE].vector, eye);
    if (!direction_of(ahead, direction))
        return FAIL(error, ERROR_USAGE, "look and eye are the same point");
    // A camera that looks straight up or down is oriented as if it had tilted there from looking
    // along -z.
    bool is_vertical = hypotf(direction[0], direction[2]) < 1e-6F;
    glm_look(GLM_VEC3_ZERO, direction, (vec3){0, !is_vertical, is_vertical ? direction[1] : 0},
             inverse);
    glm_vec3_negate(eye);
    glm_translate(inverse, eye);
    return true;
}

static bool load_scene(Step *step, const char *beside, Error *error) {
    (void)beside;
    const Argument *arguments = step->arguments;
    if ((float)arguments[NEAR].number >= (float)arguments[FAR].number)
        return FAIL(error, ERROR_USAGE, "--scene: near (%s) must be less than far (%s)",
                    arguments[NEAR].text, arguments[FAR].text);
    mat4 unused;
    return (place_model(step, 1, unused, error) && invert_camera(step, unused, error)) ||
           FAIL_IN(error, "--scene");
}

static bool scene_reshape(const Step *step, EffectInput *image, Error *error) {
    const Argument *size = &step->arguments[SIZE];
    image->format = format_with_background(image->format, image->background);
    return !size->text || image_set_size(image, size->sides[0], size->sides[1], error);
}

// The bounds are empty if all corners lie outside one plane of the view frustum.
static Rectangle bounds_of(Model model, mat4 to_clip, int width, int height) {
    float box[2][2] = {{1, 1}, {-1, -1}};
    int beyond = 077; // a bit for each side
    for (int i = 0; i < (model == MODEL_CUBE ? 8 : 4); i++) {
        vec4 corner = {(i & 1) - 0.5F, (i >> 1 & 1) - 0.5F,
                       model == MODEL_CUBE ? (i >> 2) - 0.5F : 0, 1};
        glm_mat4_mulv(to_clip, corner, corner);
        int sides = 0;
        for (int axis = 0; axis < 3; axis++)
            sides |= (corner[axis] < -corner[3]) << axis | (corner[axis] > corner[3]) << (axis + 3);
        beyond &= sides;
        // An edge to a corner behind the camera may cross the picture anywhere.
        for (int axis = 0; axis < 2; axis++) {
            box[0][axis] = fminf(box[0][axis], corner[3] > 0 ? corner[axis] / corner[3] : -1);
            box[1][axis] = fmaxf(box[1][axis], corner[3] > 0 ? corner[axis] / corner[3] : 1);
        }
    }
    int pixels[2][2];
    for (int i = 0; i < 4; i++)
        pixels[i / 2][i % 2] =
            (int)((glm_clamp(box[i / 2][i % 2], -1, 1) + 1) / 2 * (i % 2 ? height : width));
    Rectangle bounds = {pixels[0][0] - 1, pixels[0][1] - 1, pixels[1][0] + 2, pixels[1][1] + 2};
    return beyond ? (Rectangle){0} : rectangle_clip(bounds, width, height);
}

static void store_matrix(mat4 matrix, double *numbers) {
    for (int i = 0; i < 16; i++)
        numbers[i] = matrix[i / 4][i % 4];
}

static bool scene_effects(const Step *step, const EffectInput *input, Effect *effects,
                          Error *error) {
    const Argument *arguments = step->arguments;
    EffectInput output = *input;
    mat4 model;
    mat4 inverse_camera;
    if (!scene_reshape(step, &output, error) ||
        !place_model(step, (double)input->width / input->height, model, error) ||
        !invert_camera(step, inverse_camera, error))
        return false;
    mat4 projection;
    glm_perspective(glm_rad((float)arguments[FOV].number), (float)output.width / output.height,
                    (float)arguments[NEAR].number, (float)arguments[FAR].number, projection);
    Scene *scene = allocate(1, sizeof *scene, error);
    if (!scene)
        return false;
    *effects = (Effect){EFFECT_RENDER, .render = scene, .owned = scene};
    *scene = (Scene){{RENDER_SCENE, step, .is_bottom_up = true},
                     (Model)arguments[MODEL].number,
                     .background = input->background,
                     .in_linear_light = input->light != NULL};
    store_matrix(model, scene->model_matrix);
    store_matrix(inverse_camera, scene->inverse_camera);
    store_matrix(projection, scene->projection);
    mat4 to_clip;
    glm_mat4_mulN((mat4 *[]){&projection, &inverse_camera, &model}, 3, to_clip);
    scene->bounds = bounds_of(scene->model, to_clip, output.width, output.height);
    return true;
}

#define DISTANCE(label, words, usual)                                                              \
    { .name = #label, .help = (words), .min = 1 / REACH, .max = REACH, .fallback = (usual) }

#define VECTOR(label, words, ...)                                                                  \
    {                                                                                              \
        .name = #label, .type = PARAMETER_VECTOR, .help = (words), .min = -REACH, .max = REACH,    \
        __VA_ARGS__                                                                                \
    }

const StepKind step_scene = {
    .name = "scene",
    .usage = "plane|cube",
    .summary = "Show the image on a model in 3D",
    .family = FAMILY_GEOMETRY,
    .example = "cube,rotate=40:1:1:0,fov=35",
    .parameters =
        {
            [MODEL] = {.name = "model",
                       .type = PARAMETER_CHOICE,
                       .help = "1 high, and centred on the origin",
                       .choices = (const char *const[]){"plane", "cube", NULL}},
            [FOV] = {.name = "fov",
                     .help = "the vertical field of view, in degrees",
                     .min = 0.01,
                     .max = 179,
                     .fallback = "90"},
            [NEAR] = DISTANCE(near, "what is nearer to the eye is cut away", "0.1"),
            [FAR] = DISTANCE(far, "what is further from the eye is cut away", "120"),
            [EYE] = VECTOR(eye, "X:Y:Z of the camera; x is right and y up", .fallback = "0:0:3"),
            [LOOK] =
                VECTOR(look, "X:Y:Z that it looks at; else it looks down -z", .optional = true),
            [POSITION] = VECTOR(position, "X:Y:Z of the model", .fallback = "0:0:0"),
            [SCALE] = VECTOR(scale, "X:Y:Z or one number", .fallback = "1", .one_for_all = true),
            [ROTATE] = {.name = "rotate",
                        .type = PARAMETER_TEXT,
                        .help = "DEG:X:Y:Z, right-handed about that axis; repeats apply in order",
                        .optional = true,
                        .repeats = true},
            [SIZE] = {.name = "size",
                      .type = PARAMETER_SIZE,
                      .help = "WxH of the result; else the input's",
                      .optional = true},
        },
    .positional = 1,
    .renders = true,
    .is_geometry = true,
    .load = load_scene,
    .reshape = scene_reshape,
    .effects = scene_effects,
};
