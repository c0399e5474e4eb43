// One run over the whole image, and the rows that it needs for each strip.
#pragma once

#include "effect/effect.h"

// Each may have two tables, and a pass four more textures; a fragment shader is promised 16.
enum { MAX_PASS_EFFECTS = 6 };

// A pass may choose what to draw for each square of this side. They count from the image's corner,
// so that strips and tiles cannot matter.
enum { CELL_SIDE = 64 };

enum { NO_IMAGE = -1 };

// What becomes of a result's colour where its alpha is 0.
typedef enum {
    HIDDEN_COLOR_COMPUTED,
    HIDDEN_COLOR_KEPT, // it is the centre's
    HIDDEN_COLOR_ERASED,
} HiddenColor;

typedef struct {
    // The images that it reads: 0 is the plan's input, and n the output of pass n - 1. The one
    // aside is what its step started from; without one, that shape is zero.
    int source, second_source;
    Shape input, second, output;
    int step;                                // the index of the step that started it
    const Effect *effects[MAX_PASS_EFFECTS]; // only the first may be of a kind that starts a pass
    int effect_count;
    const Effect *fallback_pass; // or NULL
    HiddenColor hidden_color;
} Pass;

// A single tap for a pass that has none.
Window pass_window(const Pass *pass);

// The code that a tile of a pass needs. Opaque tiles do without the rules for alpha, which gives
// the same pixels.
typedef struct {
    ShaderId shader; // of the first effect
    bool is_translucent;
    bool premultiplies; // a mean weighs colours by their alpha
    bool keeps_alpha;   // the result gets the centre's
    bool reads_centre;
    HiddenColor hidden_color;
} Variant;

// Whether the variant depends on the tile's pixels. If not, `has_translucent_pixel` is ignored.
bool pass_looks_at_alpha(const Pass *pass);
Variant pass_variant(const Pass *pass, bool has_translucent_pixel);

// The image that has the pixels as they were before the step: the one aside, or else the input.
static inline Shape pass_centres(const Pass *pass) {
    return pass->second.width > 0 ? pass->second : pass->input;
}

// About how many input pixels each of its output pixels reads.
int pass_taps(const Pass *pass);

// What may be drawn for a cell. The last two read the image that the pass's step started from.
typedef enum { CELL_USUAL, CELL_UNEVEN_ALPHA, CELL_UNCHANGED, CELL_KINDS } CellKind;

Pass pass_for_cells(const Pass *pass, CellKind kind);

// The rows of its input, and of the image aside, that must be there to make `rows`. Their first
// never falls from one strip to the next.
Span pass_rows_needed(const Pass *pass, Span rows);
Span pass_second_rows_needed(const Pass *pass, Span rows);
