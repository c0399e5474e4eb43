#include "pipeline/sequence.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct {
    int pass;
    void (*release)(void *kept);
    void *memory;
} PassState;

void *sequence_keep(Sequence *sequence, int pass, size_t size, void (*release)(void *kept),
                    Error *error) {
    for (size_t i = 0; i < BLOB_COUNT(&sequence->kept, PassState); i++) {
        const PassState *kept = &BLOB_ITEMS(&sequence->kept, PassState)[i];
        if (kept->pass == pass && kept->release == release)
            return kept->memory;
    }
    PassState kept = {pass, release, allocate(1, size, error)};
    if (kept.memory && BLOB_PUSH(&sequence->kept, kept, error))
        return kept.memory;
    free(kept.memory);
    return NULL;
}

void sequence_free(Sequence *sequence) {
    for (size_t i = 0; i < BLOB_COUNT(&sequence->kept, PassState); i++) {
        const PassState *kept = &BLOB_ITEMS(&sequence->kept, PassState)[i];
        kept->release(kept->memory);
        free(kept->memory);
    }
    blob_free(&sequence->kept);
}
