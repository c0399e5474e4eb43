#include "run/clashes.h"

#include "base/memory.h"
#include "base/paths.h"

#include <stdlib.h>

// Only hashes are kept, so that memory follows the number of files and not the length of their
// paths. Equal ones are then spelled out again.
typedef struct {
    uint32_t hash;
    uint32_t index : 31;
    uint32_t is_output : 1;
} Place;

typedef struct {
    const Inputs *inputs;
    const Destination *destination;
} Check;

// False where there is no such path; the file's own job then says why.
static bool spell(const Check *check, Place place, char typed[PATH_MAX], char canonical[PATH_MAX]) {
    Error ignored;
    Input input = inputs_get(check->inputs, place.index);
    return !input.is_folder &&
           (place.is_output ? destination_path(check->destination, input, 1, typed, &ignored)
                            : path_beside("", input.path, typed)) &&
           path_canonical(typed, canonical);
}

// Outputs last among equals.
static int by_hash(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->is_output != b->is_output ? a->is_output - b->is_output : a->index - b->index;
}

static bool check_pair(const Check *check, Place other, Place output, Error *error) {
    char typed[PATH_MAX];
    char canonical[2][PATH_MAX];
    if (!spell(check, other, typed, canonical[0]) || !spell(check, output, typed, canonical[1]) ||
        strcmp(canonical[0], canonical[1]) != 0)
        return true;
    const char *first = inputs_get(check->inputs, other.index).path;
    const char *second = inputs_get(check->inputs, output.index).path;
    if (other.is_output)
        return FAIL(error, ERROR_USAGE, "%s: both %s and %s would be written to it", typed, first,
                    second);
    return FAIL(error, ERROR_USAGE,
                "%s: the output for %s is also an input; write to a folder of its own%s", typed,
                second, other.index == output.index ? ", or use --in-place" : "");
}

static bool is_inside(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 1 || path[length] == '/' || !path[length]);
}

bool clashes_refuse(const Inputs *inputs, const Destination *destination, Error *error) {
    Check check = {inputs, destination};
    Place *places = allocate_raw(inputs_count(inputs), 2 * sizeof *places, error);
    if (!places)
        return false;
    char folder[PATH_MAX];
    bool is_fenced =
        destination->kind == DESTINATION_FOLDER && destination_folder(destination, folder);
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < 2 * inputs_count(inputs); i++) {
        char typed[PATH_MAX];
        char canonical[PATH_MAX];
        Place place = {0, i / 2, i % 2};
        if ((place.is_output || destination->kind != DESTINATION_IN_PLACE) &&
            spell(&check, place, typed, canonical)) {
            place.hash = (uint32_t)path_hash(canonical);
            places[count++] = place;
            ok = !place.is_output || !is_fenced || is_inside(canonical, folder) ||
                 FAIL(error, ERROR_USAGE, "%s: a link leads it out of the output folder", typed);
        }
    }
    qsort(places, count, sizeof *places, by_hash);
    for (size_t i = 1; ok && i < count; i++)
        for (size_t j = i;
             ok && places[i].is_output && j > 0 && places[j - 1].hash == places[i].hash; j--)
            ok = check_pair(&check, places[j - 1], places[i], error);
    free(places);
    return ok;
}
