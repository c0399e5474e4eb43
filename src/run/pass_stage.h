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

// What a tiled pass keeps for one context. It is set up at first use, when the device is known.
typedef struct {
    Drawing drawings[CELL_KINDS];
    bool overlaps; // its tiles' transfers with drawing
    Blob bands;
    Resident *resident; // or NULL
} Desk;

// Starts zeroed.
typedef struct {
    const Pass *pass;
    PassSetting setting;
    int strip_rows;
    int seats; // that it can use
    Desk desks[SEATS];
    struct Studio *studio; // of an EFFECT_RENDER
} PassStage;

enum { PASS_STAGES = 2 };

// Fills in stages that point to `self`, of which the last gives the pass's output. Returns how
// many, or 0 on failure. Call pass_stage_free() even then.
int pass_stage_make(PassStage *self, const Pass *pass, const PassSetting *setting,
                    const Stage *const inputs[STAGE_INPUTS], Stage stages[PASS_STAGES],
                    Error *error);
void pass_stage_free(PassStage *self);

// For Stage.would_wait, where `self` is a PassStage that draws.
bool pass_stage_would_wait(void *self);

int strip_rows_for(Shape shape, Tuning tuning);
