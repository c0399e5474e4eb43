#include "backend/bands.h"

#include "base/memory.h"

#include <stdlib.h>

// For each source from the least on: its index in the band plus 1, or 0 if the band lacks it.
typedef struct {
    uint16_t *places;
    int least;
} SourceMap;

static int compare_sources(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

// Takes outputs up to `end`, as long as their sources surely fit.
static void gather_sources(Band *band, const SeparablePass *separable, int end, SourceMap map) {
    bool is_sorted = true;
    for (Span *outputs = &band->outputs; outputs->end < end; outputs->end++) {
        const Tap *first = separable->taps + separable->starts[outputs->end];
        const Tap *last = separable->taps + separable->starts[outputs->end + 1];
        if (band->source_count + (last - first) > MAX_BAND_SOURCES)
            break;
        for (const Tap *tap = first; tap < last; tap++) {
            if (map.places[tap->source - map.least])
                continue;
            map.places[tap->source - map.least] = 1;
            is_sorted &= !band->source_count || band->sources[band->source_count - 1] < tap->source;
            band->sources[band->source_count++] = tap->source;
        }
    }
    if (!is_sorted)
        qsort(band->sources, band->source_count, sizeof *band->sources, compare_sources);
}

static bool fill_band(Band *band, const SeparablePass *separable, int end, SourceMap map,
                      Error *error) {
    band->sources = allocate_raw(MAX_BAND_SOURCES, sizeof *band->sources, error);
    if (!band->sources)
        return false;
    gather_sources(band, separable, end, map);
    const size_t *starts = separable->starts + band->outputs.first;
    int outputs = span_length(band->outputs);
    int tap_count = (int)(starts[outputs] - starts[0]);
    band->starts = table_create(outputs + 1, error);
    band->taps = table_create(2 * tap_count, error);
    if (!band->starts || !band->taps)
        return false;
    for (int i = 0; i <= outputs; i++)
        band->starts->values[i] = (int32_t)(starts[i] - starts[0]);
    for (int i = 0; i < band->source_count; i++)
        map.places[band->sources[i] - map.least] = (uint16_t)(i + 1);
    for (int i = 0; i < tap_count; i++) {
        Tap tap = separable->taps[starts[0] + i];
        band->taps->values[2 * i] = map.places[tap.source - map.least] - 1;
        band->taps->values[2 * i + 1] = tap.weight;
    }
    for (int i = 0; i < band->source_count; i++)
        map.places[band->sources[i] - map.least] = 0;
    table_seal(band->starts);
    table_seal(band->taps);
    return true;
}

bool bands_plan(Blob *bands, const SeparablePass *separable, Span outputs, Error *error) {
    Span sources = separable_sources(separable, outputs);
    SourceMap map = {allocate(span_length(sources), sizeof *map.places, error), sources.first};
    bool ok = map.places;
    for (int next = outputs.first; ok && next < outputs.end;) {
        Band *band = (Band *)blob_extend(bands, sizeof *band, error);
        if (band)
            *band = (Band){.outputs = {next, next}};
        ok = band &&
             fill_band(band, separable, MIN(next + MAX_BAND_OUTPUTS, outputs.end), map, error);
        next = ok ? band->outputs.end : next;
    }
    free(map.places);
    return ok;
}

void bands_free(Blob *bands) {
    for (size_t i = 0; i < BLOB_COUNT(bands, Band); i++) {
        Band *band = &BLOB_ITEMS(bands, Band)[i];
        free(band->sources);
        free(band->starts);
        free(band->taps);
    }
    blob_free(bands);
}
