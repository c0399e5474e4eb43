// Fuses a chain into as few passes as it can. Nothing here depends on the device.
#pragma once

#include "plan/passes.h"
#include "plan/shapes.h"

// Builds the passes for a request. Samples have at least 16 bits between passes that compute, and
// `output_depth` after the last. Call plan_free() even after a failure.
bool plan_build(Plan *plan, const PlanRequest *request, Error *error);
void plan_free(Plan *plan);
