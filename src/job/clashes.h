// Checks, before a batch starts, that no output would overwrite an input or another output.
#pragma once

#include "job/destination.h"
#include "job/settings.h"

// Fails with an ERROR_USAGE if two inputs would share an output or an output is also an input,
// however the paths are spelled, or if a link would take an output out of DIR/. Every numbered
// frame is checked.
bool clashes_refuse(const Inputs *inputs, const Destination *destination, const Settings *settings,
                    Error *error);
