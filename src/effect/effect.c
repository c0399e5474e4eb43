#include "effect/effect.h"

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
    count = round_up(count, 4);
    Table *table = allocate(1, sizeof *table + count * sizeof *table->values, error);
    if (table)
        table->count = count;
    return table;
}

void table_seal(Table *table) {
    table->checksum =
        crc64_ecma_refl(0, (const uint8_t *)table->values, table->count * sizeof *table->values);
}

bool effect_copy_table(Effect *effect, const int32_t *values, int count, Error *error) {
    Table *copy = table_create(count, error);
    if (!copy)
        return false;
    memcpy(copy->values, values, count * sizeof *values);
    table_seal(copy);
    effect->table = effect->owned = copy;
    return true;
}

void effect_set_uniforms(Effect *effect, const void *uniforms, size_t size) {
    assert(size == shader_infos[effect->shader].uniforms_size);
    memcpy(effect->uniforms, uniforms, size);
}

Span separable_sources(const SeparablePass *separable, Span outputs) {
    Span sources = {separable->earliest[outputs.first], 0};
    for (int i = outputs.first; i < outputs.end; i++)
        sources.end = MAX(sources.end, separable->taps[separable->starts[i + 1] - 1].source + 1);
    return sources;
}

void separable_free(SeparablePass *separable) {
    free(separable->starts);
    free(separable->taps);
    free(separable->earliest);
}

bool effect_reaches(const Effect *effect, Rectangle part) {
    const Table *region = effect->region;
    if (!region)
        return true;
    for (const int32_t *box = region->values; box < region->values + region->count; box += 4)
        if (box[0] < part.right && box[1] < part.bottom && box[2] > part.left && box[3] > part.top)
            return true;
    return false;
}

void effect_free(Effect *effect) {
    free(effect->region);
    free(effect->owned);
    if (effect->kind == EFFECT_SEPARABLE)
        separable_free(&effect->separable);
}
