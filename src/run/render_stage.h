#pragma once

#include "run/pass_stage.h"

// The rest of `stage`, for a pass of an EFFECT_RENDER.
bool render_stage_make(PassStage *self, Stage *stage, Error *error);
