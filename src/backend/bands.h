// Cuts a separable pass into bands: runs of outputs whose sources together fit a tile.
#pragma once

#include "base/blob.h"
#include "effect/effect.h"

enum { MAX_BAND_OUTPUTS = 512, MAX_BAND_SOURCES = 1024 };

typedef struct {
    Span outputs;
    int *sources; // the rows or columns of the input that they read, in rising order
    int source_count;
    // The taps of the band's output `i` run from starts[i] up to starts[i + 1]. Each is a Tap whose
    // source is an index into `sources`.
    Table *starts, *taps;
} Band;

static inline const Tap *band_taps(const Band *band, int output) {
    return (const Tap *)band->taps->values + band->starts->values[output];
}

// Appends to an array of Band, which bands_free() releases even after a failure.
bool bands_plan(Blob *bands, const SeparablePass *separable, Span outputs, Error *error);
void bands_free(Blob *bands);
