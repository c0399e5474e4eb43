// Runs a graph of stages over an image, strip by strip, on several threads at once. A stage makes
// rows from the rows of up to two earlier stages. A strip is recycled once no later stage needs it,
// so memory follows the image's width and not its area.
#pragma once

#include "image/rows.h"

typedef enum {
    STAGE_IN_ORDER, // one strip at a time, from the top
    STAGE_PARALLEL,
} Concurrency;

typedef struct {
    const RowStore *input, *second; // they hold the rows that `needs` named
    Span rows;
    uint8_t *output; // for `rows`
} Strip;

enum { STAGE_INPUTS = 2 };

typedef struct Stage {
    const char *name; // what it does, for timings
    const char *file; // the name to put before its error messages, or NULL
    Concurrency concurrency;
    int height;
    int strip_rows;
    size_t row_bytes;  // of its output; 0 if it leaves no rows
    size_t lead_bytes; // how far it may run ahead, beyond two strips for each worker
    size_t held_bytes; // the memory that it needs besides its strips
    void *self;

    // If set, the stage may run exactly `fixed_lead_rows` ahead of what its readers wait for. This
    // replaces both `lead_bytes` and the two strips for each worker.
    bool has_fixed_lead;
    int fixed_lead_rows;

    // The earlier stages that make a strip's `input` and its `second` input. Each may be NULL.
    const struct Stage *inputs[STAGE_INPUTS];

    // Optional: a buffer for the stage's whole output, followed by STRIP_SLACK bytes. If the stage
    // has no `run`, the buffer is already filled.
    uint8_t *pixels;

    // These return the rows of each input that a strip needs; NULL means the strip's own rows.
    // `first` must not decrease from one strip to the next, because the rows before it are
    // released.
    Span (*needs[STAGE_INPUTS])(const void *self, Span rows);
    bool (*run)(void *self, const Strip *strip, Error *error);

    // Optional, for a stage that shares the EGL context: returns whether `run` would have to wait
    // for it just now.
    bool (*would_wait)(void *self);

    double seconds; // spent in `run`, on all threads together
} Stage;

// Runs all strips of all stages, and stops at the first failure. A stage's inputs must come before
// it in `stages`.
bool scheduler_run(Stage *stages, int count, int workers, Error *error);

// Estimates the most bytes that the stages' strips will take at one time.
size_t scheduler_memory(const Stage *stages, int count, int workers);
