#pragma once

#include "pipeline/pass_stage.h"

// The rest of pass_stage_make(), for a pass of an EFFECT_RENDER.
int render_stage_make(PassStage *self, Stage stages[PASS_STAGES], Error *error);
