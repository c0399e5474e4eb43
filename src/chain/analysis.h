// What can be said of a chain before any image is at hand.
#pragma once

#include "chain/chain.h"

// Returns whether the chain has a scene or a user's shader.
bool chain_renders(const Chain *chain);

bool chain_moves_pixels(const Chain *chain);

// Returns at how many eighths of its size a JPEG may be decoded for the chain, or 0.
int chain_eighths(const Chain *chain, int width, int height);
