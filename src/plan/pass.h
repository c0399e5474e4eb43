// A pass is one draw over the whole image. This file also says which rows it needs for each strip.
#pragma once

#include "effect/effect.h"

// Each effect may have two tables, and a pass four more textures; GL promises a fragment shader 16.
enum { MAX_PASS_EFFECTS = 6 };

// A pass may choose what to draw for each cell, a square of this side. Cells count from the image's
// corner, so that the choice does not depend on strips and tiles.
enum { CELL_SIDE = 64 };

enum { NO_IMAGE = -1 };

// What becomes of a result's colour where its alpha is 0.
typedef enum {
    HIDDEN_COLOR_COMPUTED,
    HIDDEN_COLOR_KEPT, // it is that of the pixel before the step
    HIDDEN_COLOR_ERASED,
} HiddenColor;

typedef struct {
    // The images that the pass reads: 0 is the plan's input, and n the output of pass n - 1. The
    // second input is the image that its step started from; without one, `second` is zero.
    int source, second_source;
    Shape input, second, output;
    int step;                                // the index of the step that started it
    const Effect *effects[MAX_PASS_EFFECTS]; // only the first may be of a kind that starts a pass
    int effect_count;
    const Effect *fallback_pass; // or NULL
    HiddenColor hidden_color;
} Pass;

// Returns the pass's window, which is a single tap if it has none.
Window pass_window(const Pass *pass);

// A variant is the code that a tile of a pass needs. Opaque tiles do without the rules for alpha,
// which gives the same pixels.
typedef struct {
    ShaderId shader; // of the first effect
    bool is_translucent;
    bool premultiplies; // a mean weighs colours by their alpha
    bool keeps_alpha;   // the result has the alpha of the centre pixel
    bool reads_centre;
    HiddenColor hidden_color;
} Variant;

// Returns whether the variant depends on the tile's pixels. If not, pass_variant() ignores
// `has_translucent_pixel`.
bool pass_looks_at_alpha(const Pass *pass);
Variant pass_variant(const Pass *pass, bool has_translucent_pixel);

// Returns the shape of the image as it was before the step: the second input, or else the first.
static inline Shape pass_centres(const Pass *pass) {
    return pass->second.width > 0 ? pass->second : pass->input;
}

// Returns about how many input pixels each output pixel reads.
int pass_taps(const Pass *pass);

// What may be drawn for a cell: the pass itself, its fallback pass, or a copy. The last two read
// the image that the pass's step started from.
typedef enum { CELL_USUAL, CELL_UNEVEN_ALPHA, CELL_UNCHANGED, CELL_KINDS } CellKind;

Pass pass_for_cells(const Pass *pass, CellKind kind);

// These return the rows of the first and of the second input that are needed to make `rows`. The
// first row needed never falls from one strip to the next.
Span pass_rows_needed(const Pass *pass, Span rows);
Span pass_second_rows_needed(const Pass *pass, Span rows);
