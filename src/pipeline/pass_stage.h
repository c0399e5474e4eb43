// The stage that carries out one pass, of any kind.
#pragma once

#include "pipeline/pass_state.h"

// Fills in stages that point to `self`, of which the last gives the pass's output. Returns how
// many, or 0 on failure. Call pass_stage_free() even then.
int pass_stage_make(PassStage *self, const Pass *pass, const PassSetting *setting,
                    const Stage *const inputs[STAGE_INPUTS], Stage stages[PASS_STAGES],
                    Error *error);
void pass_stage_free(PassStage *self);

int strip_rows_for(Shape shape, Tuning tuning);
