#include "filter/effect.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool effect_set(Effect *effect, const char *name, const int32_t *values, int count, Error *error) {
    int32_t *copy = allocate(count, sizeof *copy, error);
    if (!copy)
        return false;
    memcpy(copy, values, count * sizeof *copy);
    int slot = 0;
    while (slot < MAX_UNIFORMS && effect->uniforms[slot].name)
        slot++;
    assert(slot < MAX_UNIFORMS);
    effect->uniforms[slot] = (Uniform){name, copy, count};
    return true;
}

bool effect_set_int(Effect *effect, const char *name, int32_t value, Error *error) {
    return effect_set(effect, name, &value, 1, error);
}

void effect_free(Effect *effect) {
    for (int i = 0; i < MAX_UNIFORMS; i++)
        free(effect->uniforms[i].values);
}
