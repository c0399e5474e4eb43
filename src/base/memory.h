// Allocation with checked sizes. On failure these set `error` and return NULL.
#pragma once

#include "base/error.h"
#include "base/util.h"

#define FAIL_MEMORY(error) FAIL(error, ERROR_IMAGE, "out of memory")

// Has malloc() keep what is freed, so that each image of a batch need not fault its memory in anew.
void memory_prepare_heap(void);

// Spares a GL driver thousands of page faults as it starts. Call it before any thread starts.
void memory_grow_heap_on_huge_pages(void);

// For a large block that is not yet touched, and is about to be filled.
void memory_advise_huge_pages(void *memory, size_t size);

// Zeroed. Release with free().
void *allocate(size_t count, size_t size, Error *error);

// Not zeroed, for large buffers that are written before they are read.
void *allocate_raw(size_t count, size_t size, Error *error);

char *format_text(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// A buffer that is used again and again, and only grows. Starts zeroed.
typedef struct {
    void *memory;
    size_t size;
} Scratch;

// At least `size` bytes, aligned to 64 and not zeroed. What it held may be lost.
void *scratch_reserve(Scratch *scratch, size_t size, Error *error);
void scratch_free(Scratch *scratch);

// Hands out pixel blocks from huge pages: faulting in a photograph's worth of small pages costs
// a third as much as decoding it. Starts zeroed; not thread-safe.
typedef struct {
    size_t expected; // set it to about the total, so that a small job takes no huge page
    struct ArenaChunk *chunks;
    uint8_t *next;
    size_t left;
} Arena;

// Aligned to 64 bytes, not zeroed, and valid until arena_free().
void *arena_allocate(Arena *arena, size_t size, Error *error);
void arena_free(Arena *arena);
