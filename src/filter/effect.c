#include "filter/effect.h"

#include "base/memory.h"

#include <assert.h>
#include <isa-l/crc64.h>
#include <stdlib.h>

int edge_apply(Edge edge, int at, int length) {
    if (at >= 0 && at < length)
        return at;
    if (edge == EDGE_REPEAT)
        return at < 0 ? 0 : length - 1;
    int period = edge == EDGE_MIRROR ? 2 * length : length;
    int phase = (at % period + period) % period;
    return phase < length ? phase : period - 1 - phase;
}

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

bool effect_set_color(Effect *effect, const char *name, Color color, Error *error) {
    return effect_set(effect, name, (int32_t[]){color.red, color.green, color.blue, color.alpha}, 4,
                      error);
}

Span sweep_sources(const Sweep *sweep, Span outputs) {
    Span sources = {sweep->earliest[outputs.first], 0};
    for (int i = outputs.first; i < outputs.end; i++)
        sources.end = MAX(sources.end, sweep->taps[sweep->starts[i + 1] - 1].source + 1);
    return sources;
}

void sweep_free(Sweep *sweep) {
    free(sweep->starts);
    free(sweep->taps);
    free(sweep->earliest);
}

void effect_free(Effect *effect) {
    for (int i = 0; i < MAX_UNIFORMS; i++)
        free(effect->uniforms[i].owned);
    free(effect->owned);
    if (effect->kind == EFFECT_SWEEP)
        sweep_free(&effect->sweep);
}
