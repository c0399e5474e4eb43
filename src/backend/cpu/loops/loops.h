// What the loops share. Only the files of this folder include it, after every other header.
#pragma once

#include "backend/cpu/loops/entry_points.h"
#include "base/memory.h"

#include "effect/all_shaders.h"

// Gives each instruction set's copy of a function a symbol of its own.
#define QUOTED(name) #name
#define SYMBOL_OF(name, isa) __asm__(#name "_" QUOTED(isa))
#define PER_ISA(name) SYMBOL_OF(name, ISA)
#define JOINED(name, isa) name##_##isa
#define WITH_ISA(name, isa) JOINED(name, isa)

// Marks a loop whose iterations do not depend on each other, which a compiler cannot prove of
// tables.
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

// A loop offers every variable of a shader's kind, and the shader takes those that it needs.
#define OFFERED __attribute__((unused))

#define LOAD_UNIFORMS(Uniforms, effect)                                                            \
    Uniforms uniforms;                                                                             \
    memcpy(&uniforms, (effect)->uniforms, sizeof uniforms);                                        \
    Sampler table OFFERED = (effect)->table ? (effect)->table->values : NULL

#define ALIGNED _Alignas(64)

enum { ALPHA = 3, MAX_SAMPLES = 4 * RUN };

// A run of pixels with each channel apart. The padding keeps the channels out of each other's way
// in the cache.
typedef struct {
    ALIGNED int32_t channels[4][RUN + 16];
} Planes;

INLINE Pixel pixel_at(const Planes *planes, size_t i) {
    return Pixel(planes->channels[0][i], planes->channels[1][i], planes->channels[2][i],
                 planes->channels[ALPHA][i]);
}

INLINE void set_pixel(Planes *planes, size_t i, Pixel pixel) {
    planes->channels[0][i] = pixel.r;
    planes->channels[1][i] = pixel.g;
    planes->channels[2][i] = pixel.b;
    planes->channels[ALPHA][i] = pixel.a;
}

INLINE int stored_at(const void *samples, int depth, size_t i) {
    return depth == 8    ? ((const uint8_t *)samples)[i]
           : depth == 16 ? ((const uint16_t *)samples)[i]
                         : ((const int32_t *)samples)[i];
}

INLINE void set_stored(void *samples, int depth, size_t i, int value) {
    if (depth == 8)
        ((uint8_t *)samples)[i] = (uint8_t)value;
    else if (depth == 16)
        ((uint16_t *)samples)[i] = (uint16_t)value;
    else
        ((int32_t *)samples)[i] = value;
}

// layout.c converts between stored samples, interleaved ones of 32 bits, and planes.
void samples_load(const void *stored, int depth, size_t count, int32_t *samples)
    PER_ISA(samples_load);
void samples_store(const int32_t *samples, size_t count, int depth, void *stored)
    PER_ISA(samples_store);
// Alpha becomes ONE unless `reads_alpha`.
void planes_split(const int32_t *samples, int channels, bool reads_alpha, size_t width,
                  Planes *planes) PER_ISA(planes_split);
void planes_join(const Planes *planes, size_t width, int channels, int32_t *samples)
    PER_ISA(planes_join);
void planes_load(const void *stored, PixelFormat format, bool reads_alpha, size_t width,
                 Planes *planes) PER_ISA(planes_load);
// Copies the first channel to the other colours if the image is gray.
void planes_spread_gray(Planes *planes, int colors, size_t width) PER_ISA(planes_spread_gray);

// A tile while it is drawn. A row of its first effect's result is put into `samples`, with the
// channels of the tile's input, or into `pixels`.
typedef struct {
    const Tile *tile;
    const Effect *first;
    size_t width;
    bool stores_directly; // nothing is left to do to the first effect's samples
    int centres_row;      // the row that `centres` holds, or -1
    Scratch *scratch;
    Error *error;
    ALIGNED int32_t samples[MAX_SAMPLES + 16];
    Planes pixels;
    Planes centres;
} TileDraw;

// finish.c: takes row `y` of the tile through the rest of the pass, into the output.
void finish_prepare(TileDraw *draw) PER_ISA(finish_prepare);
void finish_load_centres(TileDraw *draw, int y) PER_ISA(finish_load_centres);
void finish_pixels(TileDraw *draw, int y) PER_ISA(finish_pixels);
void finish_samples(TileDraw *draw, int y) PER_ISA(finish_samples);
// As finish_samples(), for a result that has the format of the tile's input.
void finish_stored(TileDraw *draw, int y, const void *stored) PER_ISA(finish_stored);

// There is one drawing function for each kind of pass.
bool draw_window(TileDraw *draw) PER_ISA(draw_window);
bool draw_color_sums(TileDraw *draw) PER_ISA(draw_color_sums);
bool draw_mean(TileDraw *draw) PER_ISA(draw_mean);
void draw_warp(TileDraw *draw) PER_ISA(draw_warp);

// mean.c: the first extends `width` pixels as a mean of the tile needs. The second turns the
// extended means in draw->pixels into ordinary samples, dividing them by their alpha.
void planes_extend(const TileDraw *draw, Planes *planes, size_t width) PER_ISA(planes_extend);
void planes_unpremultiply(TileDraw *draw) PER_ISA(planes_unpremultiply);
// Turns the extended means of opaque pixels into ordinary samples.
void samples_narrow(const TileDraw *draw, int32_t *samples, size_t count) PER_ISA(samples_narrow);
