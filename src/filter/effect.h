// What a step asks of the engine: a file of shaders/, and the values that go with it.
// Names in that file which start with step_ or STEP_ are private to one use of it.
#pragma once

#include "filter/matrix.h"
#include "image/place.h"

enum { MAX_DEFINES = 6, MAX_UNIFORMS = 6 };

// All but the first start a pass.
typedef enum {
    EFFECT_PIXEL,  // rides on the pass before it, and defines step_apply(pixel)
    EFFECT_WINDOW, // defines Gathered, NOTHING_GATHERED, step_tap and step_result
    EFFECT_SWEEP,  // weighs whole rows or columns; see filter/series.h
    EFFECT_WARP,   // looks through a matrix, and defines step_result(pixel, coverage)
    // The rest are not drawn in tiles, and nothing rides on them.
    EFFECT_RENDER, // draws the whole image at once, in floating point
    EFFECT_TURN,   // mirrors, or turns by right angles
    EFFECT_PLACE,  // crops and pads
    EFFECT_IMAGE,  // puts another image in the place of the one before
} EffectKind;

typedef enum { EDGE_REPEAT, EDGE_MIRROR, EDGE_WRAP } Edge;

// The pixel that is read for the coordinate `at`, which may lie beyond the border.
int edge_apply(Edge edge, int at, int length);

typedef enum {
    READ_BY_TAP,    // in step_tap alone
    READ_AT_WILL,   // in step_result too
    READ_AT_LENGTH, // in step_tap, whose code is too long to spell out for more than a row
} Reading;

// The pixels around an output pixel that an effect reads.
typedef struct {
    int width, height; // in taps; odd
    int step;          // pixels from one tap to the next
    Edge edge;
    Reading reading;
} Window;

typedef struct {
    int32_t source; // a row or a column of the input
    int32_t weight;
} Tap;

// Output `i` is the sum of the taps from starts[i] up to starts[i + 1], which are in order.
typedef struct {
    bool of_columns;
    size_t *starts;
    Tap *taps;
    int *earliest; // the least source of each output and of all after it
} Sweep;

// The sources of these outputs, from the earliest that any later one has.
Span sweep_sources(const Sweep *sweep, Span outputs);
void sweep_free(Sweep *sweep);

typedef struct {
    Matrix to_source;  // from the output's coordinates
    double radius[2];  // of the filter, in the source's pixels
    bool covers_whole; // no edge of the source is to be seen
} Warp;

static inline bool warp_shrinks(const Warp *warp) {
    return warp->radius[0] > 1 || warp->radius[1] > 1;
}

// How shaders/blend.glsl treats colour, if the effect uses it.
typedef enum { BLEND_NONE, BLEND_STRAIGHT, BLEND_PREMULTIPLIED, BLEND_LINEAR } Blending;

// Which tiles of an image with alpha get the code for translucent pixels.
typedef enum { ALPHA_WHERE_SEEN, ALPHA_EVERYWHERE, ALPHA_NOWHERE } AlphaUse;

typedef struct {
    const char *name; // after STEP_
    int value;
} Define;

// Many values, which a step works out once for all images. Release with free().
typedef struct {
    uint64_t checksum; // by which a device knows that it has them already
    int count;
    int32_t values[];
} Table;

typedef struct {
    const char *name;      // after step_
    const int32_t *values; // for an int, an ivec4, an array of them, or a Table of ivec4
    int count;
    uint64_t checksum;
    Table *owned;
} Uniform;

typedef struct {
    EffectKind kind;
    const char *shader;
    Shape output; // if its size or format are not simply the step's; its last pass has that format
    union {
        Window window;
        Sweep sweep;
        Warp warp;
        const void *render; // what run/ is to draw
        int orientation;    // as in EXIF
        Placing place;
        const uint8_t *pixels;
    };
    void *owned; // freed with it

    // In a step's last pass: centre() is read, so the image before the step is needed.
    bool reads_centre;
    // If not 0, the passes before it are right only where alpha is even for so many pixels around.
    // Elsewhere it does their work by itself, in the place of the last.
    int stands_in_within;
    Blending blending;
    bool has_coarse_weights; // see shaders/blend.glsl
    AlphaUse alpha_use;
    double range;         // of a result that linear steps take unclamped; 1 is a full sample
    bool takes_unclamped; // from the effect before it
    int code_size;        // of step_apply or step_result, in taps
    int rectangles;       // in its uniform "region", to which it is confined; 0 for the whole image
    Define defines[MAX_DEFINES];    // they shape the code; up to the first NULL name
    Uniform uniforms[MAX_UNIFORMS]; // likewise
} Effect;

static inline bool effect_is_tiled(const Effect *effect) {
    return effect->kind <= EFFECT_WARP;
}

// It computes nothing, so it keeps its input's depth.
static inline bool effect_only_moves(const Effect *effect) {
    return effect->kind > EFFECT_RENDER;
}

// Zeroed. Seal it once it is filled.
Table *table_create(int count, Error *error);
void table_seal(Table *table);

// The table must outlive the effect.
void effect_use_table(Effect *effect, const char *name, const Table *table);

// These copy the values.
bool effect_set(Effect *effect, const char *name, const int32_t *values, int count, Error *error);
bool effect_set_int(Effect *effect, const char *name, int32_t value, Error *error);
bool effect_set_color(Effect *effect, const char *name, Color color, Error *error);
void effect_free(Effect *effect);
