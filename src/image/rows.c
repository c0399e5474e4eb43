#include "image/rows.h"

#include <stdlib.h>

bool row_store_init(RowStore *store, size_t row_bytes, int height, int strip_rows, uint8_t *pixels,
                    Error *error) {
    *store = (RowStore){.row_bytes = row_bytes, .strip_rows = strip_rows, .is_whole = pixels};
    int count = divide_up(height, strip_rows);
    store->strips = allocate(count, sizeof *store->strips, error);
    for (int i = 0; store->strips && pixels && i < count; i++)
        store->strips[i] = pixels + row_bytes * strip_rows * i;
    return store->strips != NULL;
}

void row_store_free(RowStore *store) {
    free(store->strips);
}

uint8_t *row_store_claim(RowStore *store, int strip, Arena *arena, Error *error) {
    if (store->is_whole)
        return store->strips[strip];
    void *memory = store->spare;
    if (memory)
        store->spare = *(void **)memory;
    else
        memory = arena_allocate(arena, store->row_bytes * store->strip_rows + STRIP_SLACK, error);
    store->strips[strip] = memory;
    return memory;
}

void row_store_release_before(RowStore *store, int strip) {
    for (; !store->is_whole && store->released < strip; store->released++) {
        void *memory = store->strips[store->released];
        store->strips[store->released] = NULL;
        *(void **)memory = store->spare;
        store->spare = memory;
    }
}

void rows_copy(const RowStore *store, Span rows, uint8_t *output) {
    for (int y = rows.first; y < rows.end; y++, output += store->row_bytes)
        memcpy(output, row_at(store, y), store->row_bytes);
}
