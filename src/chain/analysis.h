// What can be said of a chain before any image is at hand.
#pragma once

#include "chain/chain.h"

// Whether it has a scene or a shader.
bool chain_renders(const Chain *chain);

bool chain_moves_pixels(const Chain *chain);

// At how many eighths of its size a JPEG may be decoded for it, or 0.
int chain_eighths(const Chain *chain, int width, int height);
