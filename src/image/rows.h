// The rows of an image on their way from one stage to the next, in strips that are recycled
// once nothing needs them. Callers lock around everything but row_at().
#pragma once

#include "base/memory.h"
#include "image/pixels.h"

// This many spare bytes follow each strip, so that copies can move whole vectors.
enum { STRIP_SLACK = 64 };

typedef struct {
    size_t row_bytes; // the rows of a strip follow each other without a gap
    int strip_rows;
    uint8_t **strips;
    int released;  // every strip before this one is gone
    bool is_whole; // it lies in one block, and nothing is recycled
    void *spare;   // released strips, each pointing to the next
} RowStore;

// If `pixels` is not NULL, all rows are stored there; STRIP_SLACK spare bytes must follow them.
bool row_store_init(RowStore *store, size_t row_bytes, int height, int strip_rows, uint8_t *pixels,
                    Error *error);
void row_store_free(RowStore *store);

// Returns memory for a strip, in which row_at() finds its rows from then on. The arena owns it.
uint8_t *row_store_claim(RowStore *store, int strip, Arena *arena, Error *error);
void row_store_release_before(RowStore *store, int strip);

static inline const uint8_t *row_at(const RowStore *store, int y) {
    return store->strips[y / store->strip_rows] + store->row_bytes * (y % store->strip_rows);
}

// How many of `rows`, from the first, follow each other in memory.
static inline int rows_together(const RowStore *store, Span rows) {
    return MIN(span_length(rows), store->strip_rows - rows.first % store->strip_rows);
}

void rows_copy(const RowStore *store, Span rows, uint8_t *output);
