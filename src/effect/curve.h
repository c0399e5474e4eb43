// Builds the tables for shaders/color/curve.glsl.
#pragma once

#include "effect/effect.h"

// Calls `function` for every 16-bit value from 0 to 1, and clamps what it returns. If `channels` is
// 1, red, green and blue share one curve.
Table *curve_tabulate(double (*function)(const void *self, int channel, double value),
                      const void *self, int channels, Error *error);

Effect curve_effect(const Table *curve);
