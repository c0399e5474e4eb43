// The steps that give a matrix. Those that follow each other are multiplied, and resampled once.
#include "steps/steps.h"

#include <math.h>

#define DISTANCE(label, what)                                                                      \
    { .name = #label, .help = (what), .min = -1e8, .max = 1e8 }

static Matrix rotate_transform(const Step *step, double size[2]) {
    Matrix rotation = matrix_rotation(step->arguments[0].number);
    const double before[2] = {size[0], size[1]};
    matrix_grow(&rotation, size);
    for (int i = 0; i < 2; i++)
        size[i] = round(size[i]);
    return matrix_about_middle(rotation, before, size);
}

const StepKind step_rotate = {
    .name = "rotate",
    .usage = "DEG",
    .summary = "Turn clockwise; the canvas grows to hold it",
    .family = FAMILY_GEOMETRY,
    .example = "10",
    .parameters =
        {{.name = "degrees", .help = "right angles are lossless", .min = -36000, .max = 36000}},
    .positional = 1,
    .is_geometry = true,
    .transform = rotate_transform,
};

static Matrix translate_transform(const Step *step, double size[2]) {
    (void)size;
    return matrix_translation(step->arguments[0].number, step->arguments[1].number);
}

const StepKind step_translate = {
    .name = "translate",
    .usage = "X,Y",
    .summary = "Move the image on its canvas",
    .family = FAMILY_GEOMETRY,
    .example = "40,20",
    .parameters = {DISTANCE(x, "to the right"), DISTANCE(y, "downward")},
    .positional = 2,
    .is_geometry = true,
    .transform = translate_transform,
};

static Matrix scale_transform(const Step *step, double size[2]) {
    return matrix_about_middle(matrix_scaling(step->arguments[0].number, step->arguments[1].number),
                               size, size);
}

const StepKind step_scale = {
    .name = "scale",
    .usage = "SX[,SY]",
    .summary = "Scale about the centre; the canvas stays",
    .family = FAMILY_GEOMETRY,
    .example = "0.8,0.5",
    .parameters = {{.name = "x", .help = "a negative factor mirrors", .min = -1e6, .max = 1e6},
                   {.name = "y", .help = "if left out, the same", .min = -1e6, .max = 1e6}},
    .positional = 2,
    .one_for_all = true,
    .is_geometry = true,
    .transform = scale_transform,
};

enum { CAMERA_X, CAMERA_Y, CAMERA_ZOOM, CAMERA_SIZE };

static Matrix camera_transform(const Step *step, double size[2]) {
    const Argument *arguments = step->arguments;
    for (int i = 0; arguments[CAMERA_SIZE].text && i < 2; i++)
        size[i] = arguments[CAMERA_SIZE].sides[i];
    double zoom = arguments[CAMERA_ZOOM].number;
    return matrix_then(matrix_translation(-arguments[CAMERA_X].number, -arguments[CAMERA_Y].number),
                       matrix_scaling(zoom, zoom));
}

const StepKind step_camera = {
    .name = "camera",
    .usage = "X,Y,ZOOM",
    .summary = "Pan and zoom: screen = (world - (X,Y)) * ZOOM",
    .family = FAMILY_GEOMETRY,
    .example = "100,15,2",
    .parameters =
        {
            [CAMERA_X] = DISTANCE(x, "what the left edge shows"),
            [CAMERA_Y] = DISTANCE(y, "what the top edge shows"),
            [CAMERA_ZOOM] =
                {.name = "zoom", .help = "above 1 it magnifies", .min = 1e-6, .max = 1e6},
            [CAMERA_SIZE] = {.name = "size",
                             .type = PARAMETER_SIZE,
                             .help = "of the screen, as WxH; if left out, the image's",
                             .optional = true},
        },
    .positional = 3,
    .is_geometry = true,
    .transform = camera_transform,
};

static bool load_matrix(Step *step, const char *beside, Error *error) {
    (void)beside;
    double n[9];
    int count = 0;
    if (!step_scan_numbers(step, 1e9, n, 6, COUNT(n), &count, error))
        return false;
    Matrix *matrix = step->loaded = allocate(1, sizeof *matrix, error);
    if (!matrix)
        return false;
    *matrix = matrix_scaling(1, 1);
    for (int i = 0; i < count; i++)
        matrix->rows[i % (count / 3)][i / (count / 3)] = n[i];
    return true;
}

static Matrix given_transform(const Step *step, double size[2]) {
    (void)size;
    return *(const Matrix *)step->loaded;
}

const StepKind step_matrix = {
    .name = "matrix",
    .usage = "M",
    .summary = "Transform as CSS matrix() does, or in perspective",
    .family = FAMILY_GEOMETRY,
    .example = "0.8,0,0.3,1,0,0",
    .parameters = {{.name = "numbers",
                    .type = PARAMETER_TEXT,
                    .help = "a,b,c,d,e,f about the top left; or nine, by columns"}},
    .positional = 1,
    .is_geometry = true,
    .load = load_matrix,
    .transform = given_transform,
};
