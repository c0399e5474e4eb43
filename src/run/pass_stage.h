// The stage that carries out one pass, of any kind.
#pragma once

#include "run/draw.h"
#include "run/sequence.h"

// Choices that never change a pixel. Zero leaves each to the engine.
typedef struct {
    int strip_rows;
    Packing packing;
    int max_texture_side;
} Tuning;

// What is the same for all passes over an image.
typedef struct {
    Engine *engine;
    Sequence *sequence;
    size_t images; // that will be drawn alike
    Tuning tuning;
} PassSetting;

// Starts zeroed.
typedef struct {
    const Pass *pass;
    PassSetting setting;
    int strip_rows;
    Drawing drawings[CELL_KINDS]; // set up at the first strip, when the device is known
    bool overlaps;                // its tiles' transfers with drawing
    Blob bands;
    Resident *resident;
    struct Studio *studio; // of an EFFECT_RENDER
} PassStage;

// Fills in `stage`, which then points to `self`. Call pass_stage_free() even after a failure.
bool pass_stage_make(PassStage *self, const Pass *pass, const PassSetting *setting,
                     const Stage *const inputs[STAGE_INPUTS], Stage *stage, Error *error);
void pass_stage_free(PassStage *self);

// For Stage.would_wait, where `self` is a PassStage that draws.
bool pass_stage_would_wait(void *self);

int strip_rows_for(Shape shape, Tuning tuning);
