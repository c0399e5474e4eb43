#pragma once

#include "job/destination.h"
#include "job/settings.h"

// An ERROR_USAGE if two inputs would share an output, or an output is any input, however the
// paths are spelled; or if a link would take an output out of DIR/. Every numbered frame counts.
bool clashes_refuse(const Inputs *inputs, const Destination *destination, const Settings *settings,
                    Error *error);
