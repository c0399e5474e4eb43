// Runs stages over an image, strip by strip, on several threads at once.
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
    const char *file; // what its failures are about, or NULL
    Concurrency concurrency;
    int height;
    int strip_rows;
    size_t row_bytes;  // of its output; 0 if it leaves no rows
    size_t lead_bytes; // how far it may run ahead, beyond two strips for each worker
    size_t held_bytes; // besides its strips
    void *self;

    // If set, the stage may run exactly `fixed_lead_rows` ahead of what its readers wait for. This
    // replaces both `lead_bytes` and the two strips for each worker.
    bool has_fixed_lead;
    int fixed_lead_rows;

    // Earlier stages, for a strip's input and the image aside; or NULL.
    const struct Stage *inputs[STAGE_INPUTS];

    // Optional: all of its output goes here, followed by STRIP_SLACK. Without `run` it is there
    // already.
    uint8_t *pixels;

    // The rows of an input for a strip; NULL means the same rows. `first` must not fall from one
    // strip to the next, because the rows before it are dropped.
    Span (*needs[STAGE_INPUTS])(const void *self, Span rows);
    bool (*run)(void *self, const Strip *strip, Error *error);

    // For a stage that takes turns with EGL: whether `run` would have to wait just now.
    bool (*would_wait)(void *self);

    double seconds; // spent in `run`, on all threads together
} Stage;

// Stops at the first failure.
bool scheduler_run(Stage *stages, int count, int workers, Error *error);

// About the most that its strips will take.
size_t scheduler_memory(const Stage *stages, int count, int workers);
