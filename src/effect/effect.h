// What a step asks of a backend: a shader of src/effect/catalog.h, and the values that go with it.
#pragma once

#include "effect/matrix.h"
#include "effect/shader_list.h"
#include "image/place.h"
#include "image/rectangle.h"

// Every kind of effect but EFFECT_PIXEL starts a new pass.
typedef enum {
    EFFECT_PIXEL,     // works on each pixel that the pass before it makes
    EFFECT_WINDOW,    // reads the same taps around each pixel
    EFFECT_SEPARABLE, // weighs whole rows or columns; see effect/separable.h
    EFFECT_WARP,      // samples its input through a matrix
    // The remaining kinds are not drawn in tiles, so no pixel effect is fused into their pass.
    EFFECT_RENDER, // draws the whole image at once, in floating point
    EFFECT_TURN,   // mirrors, or turns by right angles
    EFFECT_PLACE,  // crops and pads
    EFFECT_IMAGE,  // replaces the image with another
} EffectKind;

typedef enum { EDGE_REPEAT, EDGE_MIRROR, EDGE_WRAP } Edge;

// Returns the coordinate that is read in place of `at`, which may lie beyond the border.
int edge_apply(Edge edge, int at, int length);

// The pixels around an output pixel that an effect reads.
typedef struct {
    int width, height; // in taps; odd
    int step;          // pixels from one tap to the next
    Edge edge;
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
} SeparablePass;

// Returns the rows or columns that `outputs` need. The span starts at the earliest source of any
// later output too, so that a streamed row is not dropped while it is still needed.
Span separable_sources(const SeparablePass *separable, Span outputs);
void separable_free(SeparablePass *separable);

typedef struct {
    Matrix to_source;  // from the output's coordinates
    double radius[2];  // of the filter, in the source's pixels
    bool covers_whole; // no edge of the source is to be seen
} Warp;

static inline bool warp_shrinks(const Warp *warp) {
    return warp->radius[0] > 1 || warp->radius[1] > 1;
}

// How shaders/common/blend.glsl treats colour, if the effect uses it.
typedef enum { BLEND_NONE, BLEND_STRAIGHT, BLEND_PREMULTIPLIED, BLEND_LINEAR } Blending;

// Which tiles of an image with alpha get the code for translucent pixels.
typedef enum { ALPHA_WHERE_SEEN, ALPHA_EVERYWHERE, ALPHA_NOWHERE } AlphaUse;

// The two passes that resize an opaque 8-bit image keep 16 bits between them, with room for
// overshoot; see shaders/common/blend.glsl.
typedef enum { HEADROOM_NONE, HEADROOM_ADDED, HEADROOM_REMOVED } Headroom;

// A look-up table or a list of weights, which a step works out once for all images. Release it with
// free().
typedef struct {
    uint64_t checksum; // lets a device see that it holds these values already
    int count;         // a multiple of 4
    int32_t values[];
} Table;

typedef struct {
    EffectKind kind;
    ShaderId shader;
    Shape output; // zero unless its size or format differ from the step's result
    union {
        Window window;
        SeparablePass separable;
        Warp warp;
        const void *render; // a Render; see steps/render.h
        int orientation;    // as in EXIF
        Placing place;
        const uint8_t *pixels;
    };
    ShaderId translucent_shader; // if another one draws the tiles that are not opaque
    uint8_t uniforms[MAX_UNIFORM_BYTES];
    const Table *table; // or NULL
    const Table *light; // with BLEND_LINEAR
    Table *region;      // left, top, right and bottom of each rectangle that confines it; or NULL
    void *owned;        // memory that effect_free() releases

    // Set in a step's last pass if its shader reads the pixel as it was before the step. That image
    // then becomes the pass's second input.
    bool reads_centre;
    // Set in a step's first effect if the step hides detail. The colour under alpha 0 is then
    // erased.
    bool obscures;
    // If this is not 0, the effect is a fallback pass: the step's other passes are right only where
    // alpha is constant for so many pixels around, and elsewhere this effect replaces them all.
    int fallback_reach;
    Blending blending;
    Headroom headroom;
    bool has_coarse_weights; // not negative, and of only COARSE_SHIFT bits
                             // COARSE_SHIFT)
    AlphaUse alpha_use;

    double range;         // the largest unclamped result, where 1 is a full sample
    bool takes_unclamped; // it takes the result of the effect before it unclamped
} Effect;

static inline bool effect_is_tiled(const Effect *effect) {
    return effect->kind <= EFFECT_WARP;
}

// An effect that only moves pixels computes nothing, so it keeps its input's depth.
static inline bool effect_only_moves(const Effect *effect) {
    return effect->kind > EFFECT_RENDER;
}

// Returns a table of zeros. Call table_seal() once it is filled, to set its checksum.
Table *table_create(int count, Error *error);
void table_seal(Table *table);

// Gives the effect a table of its own, with a copy of the values.
bool effect_copy_table(Effect *effect, const int32_t *values, int count, Error *error);

// Copies a struct of the type that src/effect/catalog.h names for the effect's shader.
#define EFFECT_SET_UNIFORMS(effect, ...)                                                           \
    effect_set_uniforms(effect, &(__VA_ARGS__), sizeof(__VA_ARGS__))
void effect_set_uniforms(Effect *effect, const void *uniforms, size_t size);

// Whether the effect applies anywhere in `part`: it has no region, or one that reaches there.
bool effect_reaches(const Effect *effect, Rectangle part);

void effect_free(Effect *effect);
