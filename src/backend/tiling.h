// Cuts rows of a pass into tiles that suit a backend, and has it draw them. None of this may change
// a pixel.
#pragma once

#include "backend/tile.h"
#include "image/rows.h"

// What all strips of a pass share. It is only read once it is made.
typedef struct {
    const Pass *pass;
    Blob column_bands; // for a separable pass that weighs columns
} Tiling;

// Call tiling_free() even after a failure.
bool tiling_make(Tiling *tiling, const Pass *pass, Error *error);
void tiling_free(Tiling *tiling);

// Draws `rows` of the pass. The stores hold the rows that pass_rows_needed() and
// pass_second_rows_needed() name for them. `second` is NULL if the pass has no second input.
bool tiling_draw(const Tiling *tiling, const Backend *backend, const RowStore *input,
                 const RowStore *second, Span rows, uint8_t *output, Error *error);
