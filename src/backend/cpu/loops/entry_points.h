// The files of this folder are compiled once for each instruction set, and these are their only
// entry points. A tile is drawn a row at a time: unpacking, each effect and packing are separate
// loops over a run of pixels that stays in the first-level cache, so variants add up and do not
// multiply.
#pragma once

#include "backend/tile.h"

// The most pixels in a row of a tile.
enum { RUN = 512 };

// As Backend.draw, with a Scratch for `self`.
typedef bool CpuDraw(void *scratch, const Tile *tile, Error *error);
CpuDraw cpu_draw_baseline, cpu_draw_avx2, cpu_draw_avx512;
