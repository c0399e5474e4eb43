#pragma once

#include "pipeline/pass_state.h"

// Completes the stages that pass_stage_make() has begun, for a pass of an EFFECT_RENDER.
int render_stage_make(PassStage *self, Stage stages[PASS_STAGES], Error *error);
