// What the stages of one pass keep while they run.
#pragma once

#include "backend/engine.h"
#include "pipeline/scheduler.h"
#include "pipeline/sequence.h"

// What is the same for all passes over an image.
typedef struct {
    Engine *engine;
    Sequence *sequence;
    Tuning tuning;
} PassSetting;

// Starts zeroed.
typedef struct {
    const Pass *pass;
    PassSetting setting;
    int strip_rows;
    Tiling tiling;
    bool is_for_egl;
    struct RenderState *state; // of an EFFECT_RENDER
} PassStage;

enum { PASS_STAGES = 2 };

// For Stage.would_wait, where `self` is a PassStage that draws through EGL.
static inline bool pass_stage_would_wait(void *self) {
    return engine_is_busy(((const PassStage *)self)->setting.engine);
}
