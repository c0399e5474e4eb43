#pragma once

#include "run/pass_stage.h"

// Completes the stage of a pass that is drawn in tiles.
bool tiled_stage_make(PassStage *self, Stage *stage, Error *error);
