// The image as the texture of a model, seen through a perspective camera.
#pragma once

#include "image/rectangle.h"
#include "steps/render.h"

typedef enum { MODEL_PLANE, MODEL_CUBE } Model;

typedef struct {
    Render render;
    Model model;
    // The matrices are stored by columns. Together they take the model of side 1 to clip space.
    double model_matrix[16], inverse_camera[16], projection[16];
    Rectangle bounds; // of what is in sight, in pixels from the bottom left; it may be empty
    Color background;
    bool in_linear_light;
} Scene;
