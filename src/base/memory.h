// Allocation with checked sizes. On failure these set `error` and return NULL.
#pragma once

#include "base/error.h"
#include "base/util.h"

#define FAIL_MEMORY(error) FAIL(error, ERROR_IMAGE, "out of memory")

// Has malloc() keep what is freed, so that each image of a batch need not fault its memory in anew.
void memory_prepare_heap(void);

// Spares a GL driver thousands of page faults as it starts. Call it before any thread starts.
void memory_grow_heap_on_huge_pages(void);

// Asks the kernel for huge pages under a large block that is not yet touched and is about to be
// filled.
void memory_advise_huge_pages(void *memory, size_t size);

// Returns zeroed memory. Release it with free().
void *allocate(size_t count, size_t size, Error *error);

// Returns uninitialised memory, for large buffers that are written before they are read. A block of
// several megabytes lies on huge pages.
void *allocate_raw(size_t count, size_t size, Error *error);

char *format_text(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// A buffer that is used again and again, and only grows. Starts zeroed.
typedef struct {
    void *memory;
    size_t size;
} Scratch;

// Returns at least `size` uninitialised bytes, aligned to 64. The buffer's old content may be lost.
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

// Returns an uninitialised block that is aligned to 64 bytes and valid until arena_free().
void *arena_allocate(Arena *arena, size_t size, Error *error);
void arena_free(Arena *arena);
