#include "base/memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64 };
#define HUGE_PAGE (2 * MIB)

// Below this, clearing whole huge pages costs more than the faults that they spare.
#define LEAST_ON_HUGE_PAGES (2 * HUGE_PAGE)
#ifdef FRAGFX_SANITIZED
#define CHUNK_BYTES ((size_t)0) // a chunk for each block, so that overruns are seen
#else
#define CHUNK_BYTES (16 * MIB)
#endif

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
} ArenaChunk;

void memory_prepare_heap(void) {
    mallopt(M_MMAP_THRESHOLD, 32 * MIB);
    mallopt(M_TRIM_THRESHOLD, 256 * MIB);
}

void memory_grow_heap_on_huge_pages(void) {
    // One heap for all threads, which grows once, by more than most jobs touch.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 128 * MIB);
    uint8_t *start = sbrk(0);
    void *volatile growth = malloc(16 * MIB);
    free(growth);
    // Under a cap on address space, further growth must not ask for so much to spare.
    mallopt(M_TOP_PAD, MIB);
    memory_advise_huge_pages(start, (uint8_t *)sbrk(0) - start);
}

void memory_advise_huge_pages(void *memory, size_t size) {
    size_t before = (uintptr_t)memory % getpagesize();
    if (size >= LEAST_ON_HUGE_PAGES)
        madvise((uint8_t *)memory - before, before + size, MADV_HUGEPAGE);
}

static void *checked(void *memory, Error *error) {
    if (!memory)
        (void)FAIL_MEMORY(error);
    return memory;
}

void *allocate(size_t count, size_t size, Error *error) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)), error);
}

void *allocate_raw(size_t count, size_t size, Error *error) {
    void *memory = reallocarray(NULL, MAX(count, 1), MAX(size, 1));
    if (memory)
        memory_advise_huge_pages(memory, count * size);
    return checked(memory, error);
}

char *format_text(Error *error, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text, error);
}

void *scratch_reserve(Scratch *scratch, size_t size, Error *error) {
    if (size > scratch->size) {
        free(scratch->memory);
        *scratch = (Scratch){0};
        if (posix_memalign(&scratch->memory, CACHE_LINE, size) != 0)
            return checked(NULL, error);
        scratch->size = size;
    }
    return scratch->memory;
}

void scratch_free(Scratch *scratch) {
    free(scratch->memory);
    *scratch = (Scratch){0};
}

void *arena_allocate(Arena *arena, size_t size, Error *error) {
    size = roundup(size, CACHE_LINE);
    if (size > arena->left) {
        size_t bytes = MAX(CACHE_LINE + size, MIN(arena->expected, CHUNK_BYTES));
        void *memory = NULL;
        if (posix_memalign(&memory, bytes < LEAST_ON_HUGE_PAGES ? CACHE_LINE : HUGE_PAGE, bytes) !=
            0)
            return checked(NULL, error);
        memory_advise_huge_pages(memory, bytes);
        ArenaChunk *chunk = memory;
        chunk->previous = arena->chunks;
        *arena =
            (Arena){arena->expected, chunk, (uint8_t *)memory + CACHE_LINE, bytes - CACHE_LINE};
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (Arena){0};
}
