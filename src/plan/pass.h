// One run over the whole image, and the rows that it needs for each strip.
#pragma once

#include "filter/effect.h"

// What reading and writing a pixel costs a pass, in taps.
enum { PASS_WORK = 5 };

// Each may have two tables, beside a sweep's own and two images; a shader is promised 16 textures.
enum { MAX_PASS_EFFECTS = 6 };

// A pass may choose what to draw for each square of this side. They count from the image's corner,
// so that strips and tiles cannot matter.
enum { CELL_SIDE = 64 };

enum { NO_IMAGE = -1 };

typedef struct {
    // The images that it reads: 0 is the plan's input, and n the output of pass n - 1. The one
    // aside is what its step started from; without one, that shape is zero.
    int source, aside_source;
    Shape input, aside, output;
    int step;                                // the index of the step that started it
    const Effect *effects[MAX_PASS_EFFECTS]; // only the first may be of a kind that starts a pass
    int effect_count;
    const Effect *stand_in;  // or NULL
    bool keeps_hidden_color; // where its result's alpha is 0, the colour is the centre's
} Pass;

// A single tap for a pass that has none.
Window pass_window(const Pass *pass);

// Whether its tiles have the image's columns for rows.
bool pass_is_turned(const Pass *pass);

// About how many input pixels each of its output pixels reads.
int pass_taps(const Pass *pass);

// What may be drawn for a cell. The last two read the image that the pass's step started from.
typedef enum { CELL_USUAL, CELL_UNEVEN_ALPHA, CELL_OUTSIDE_REGION, CELL_KINDS } CellKind;

bool pass_has_cells(const Pass *pass, CellKind kind);
Pass pass_for_cells(const Pass *pass, CellKind kind);

// The rows of its input, and of the image aside, that must be there to make `rows`. Their first
// never falls from one strip to the next.
Span pass_rows_needed(const Pass *pass, Span rows);
Span pass_rows_aside(const Pass *pass, Span rows);
