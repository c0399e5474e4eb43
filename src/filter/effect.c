#include "filter/effect.h"

#include "base/memory.h"

#include <assert.h>
#include <isa-l/crc64.h>
#include <stdlib.h>

Table *table_create(int count, Error *error) {
    Table *table = allocate(1, sizeof *table + count * sizeof *table->values, error);
    if (table)
        table->count = count;
    return table;
}

void table_seal(Table *table) {
    table->checksum =
        crc64_ecma_refl(0, (const uint8_t *)table->values, table->count * sizeof *table->values);
}

static Uniform *add_uniform(Effect *effect, const char *name, const Table *table) {
    int slot = 0;
    while (slot < MAX_UNIFORMS && effect->uniforms[slot].name)
        slot++;
    assert(slot < MAX_UNIFORMS);
    effect->uniforms[slot] = (Uniform){name, table->values, table->count, table->checksum, NULL};
    return &effect->uniforms[slot];
}

void effect_use_table(Effect *effect, const char *name, const Table *table) {
    add_uniform(effect, name, table);
}

bool effect_set(Effect *effect, const char *name, const int32_t *values, int count, Error *error) {
    Table *copy = table_create(count, error);
    if (!copy)
        return false;
    memcpy(copy->values, values, count * sizeof *values);
    table_seal(copy);
    add_uniform(effect, name, copy)->owned = copy;
    return true;
}

bool effect_set_int(Effect *effect, const char *name, int32_t value, Error *error) {
    return effect_set(effect, name, &value, 1, error);
}

void effect_free(Effect *effect) {
    for (int i = 0; i < MAX_UNIFORMS; i++)
        free(effect->uniforms[i].owned);
}
