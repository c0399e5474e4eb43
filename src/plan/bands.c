#include "plan/bands.h"

#include "base/memory.h"
#include "filter/sweep.h"

#include <stdlib.h>

// A group is the outputs that one fragment makes. A band has at least one.
enum { MAX_GROUP_TAPS = 4 * MAX_SWEEP_TAPS, MAX_WEIGHTS = 16 * MAX_GROUP_TAPS };

typedef struct {
    const Sweep *sweep;
    int least_source;
    int sources[MAX_TILE_SIDE];
    int source_count;
    int entry_of_row[MAX_TILE_SIDE]; // the last that named each row of the texture
    int32_t entries[MAX_WEIGHTS + MAX_CHUNK][4];
    int entry_count;
    int32_t ranges[MAX_TILE_SIDE][4];
    uint16_t row_of_source[]; // from 1; 0 if the texture does not hold it
} Draft;

static int32_t *entry_for(Draft *draft, int source, int first_of_group) {
    uint16_t *place = &draft->row_of_source[source - draft->least_source];
    if (*place == 0) {
        draft->entry_of_row[draft->source_count] = -1;
        draft->sources[draft->source_count++] = source;
        *place = (uint16_t)draft->source_count;
    }
    int row = *place - 1;
    if (draft->entry_of_row[row] < first_of_group) {
        draft->entry_of_row[row] = draft->entry_count++;
        memcpy(draft->entries[draft->entry_of_row[row]], (int32_t[]){row & 255, row >> 8, 0, 0},
               sizeof draft->entries[0]);
    }
    return draft->entries[draft->entry_of_row[row]];
}

static void add_group(Draft *draft, Span outputs, int chunk, int32_t range[4]) {
    const Sweep *sweep = draft->sweep;
    int first = draft->entry_count;
    for (int i = outputs.first; i < outputs.end; i++)
        for (const Tap *tap = sweep->taps + sweep->starts[i];
             tap < sweep->taps + sweep->starts[i + 1]; tap++)
            entry_for(draft, tap->source, first)[i - outputs.first] += tap->weight * 256;
    for (; (draft->entry_count - first) % chunk != 0; draft->entry_count++)
        memset(draft->entries[draft->entry_count], 0, sizeof draft->entries[0]);
    memcpy(range, (int32_t[]){first, draft->entry_count, 0, 0}, 4 * sizeof *range);
}

static bool finish_band(Draft *draft, Band *band, int groups, Error *error) {
    band->source_count = draft->source_count;
    band->weights = draft->entry_count;
    band->sources = allocate(band->source_count, sizeof *band->sources, error);
    band->table = table_create(4 * (band->weights + groups), error);
    if (!band->sources || !band->table)
        return false;
    memcpy(band->sources, draft->sources, band->source_count * sizeof *band->sources);
    memcpy(mempcpy(band->table->values, draft->entries, band->weights * sizeof draft->entries[0]),
           draft->ranges, groups * sizeof draft->ranges[0]);
    table_seal(band->table);
    for (int i = 0; i < band->source_count; i++)
        draft->row_of_source[band->sources[i] - draft->least_source] = 0;
    return true;
}

// From band->outputs.first, as far as fits, and at most up to `end`.
static bool fill_band(Draft *draft, Band *band, int end, const Tiling *tiling, Error *error) {
    draft->source_count = draft->entry_count = 0;
    int groups = 0;
    for (; band->outputs.end < end && groups < tiling->side; groups++) {
        Span group = {band->outputs.end, MIN(band->outputs.end + tiling->targets, end)};
        int taps = (int)(draft->sweep->starts[group.end] - draft->sweep->starts[group.first]);
        if (groups > 0 &&
            (draft->source_count + taps > tiling->side || draft->entry_count + taps > MAX_WEIGHTS))
            break;
        add_group(draft, group, tiling->chunk, draft->ranges[groups]);
        band->outputs.end = group.end;
    }
    return finish_band(draft, band, groups, error);
}

bool bands_plan(Blob *bands, const Sweep *sweep, Span outputs, const Tiling *tiling, Error *error) {
    Span sources = sweep_sources(sweep, outputs);
    size_t size = span_length(sources) * sizeof(uint16_t);
    Draft *draft = allocate_raw(1, sizeof *draft + size, error);
    if (!draft)
        return false;
    draft->sweep = sweep;
    draft->least_source = sources.first;
    memset(draft->row_of_source, 0, size);
    bool ok = true;
    for (int next = outputs.first; ok && next < outputs.end;) {
        Band *band = (Band *)blob_extend(bands, sizeof *band, error);
        if (band)
            *band = (Band){.outputs = {next, next}};
        ok = band && fill_band(draft, band, outputs.end, tiling, error);
        next = ok ? band->outputs.end : next;
    }
    free(draft);
    return ok;
}

void bands_free(Blob *bands) {
    for (size_t i = 0; i < BLOB_COUNT(bands, Band); i++) {
        free(BLOB_ITEMS(bands, Band)[i].sources);
        free(BLOB_ITEMS(bands, Band)[i].table);
    }
    blob_free(bands);
}
