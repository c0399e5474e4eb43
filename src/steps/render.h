// What an EFFECT_RENDER points to: the description of a scene or of a user's shader.
#pragma once

#include "steps/step.h"

typedef enum { RENDER_SCENE, RENDER_SHADER } RenderKind;

// The first member of the description of each kind.
typedef struct {
    RenderKind kind;
    const Step *step;
    bool is_bottom_up; // y = 0 is the last row of its images, as is usual in GL
} Render;
