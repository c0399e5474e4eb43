// The stage that carries out one pass, of any kind.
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

// Fills in stages that point to `self`, of which the last gives the pass's output. Returns how
// many, or 0 on failure. Call pass_stage_free() even then.
int pass_stage_make(PassStage *self, const Pass *pass, const PassSetting *setting,
                    const Stage *const inputs[STAGE_INPUTS], Stage stages[PASS_STAGES],
                    Error *error);
void pass_stage_free(PassStage *self);

// For Stage.would_wait, where `self` is a PassStage that draws through EGL.
bool pass_stage_would_wait(void *self);

int strip_rows_for(Shape shape, Tuning tuning);
