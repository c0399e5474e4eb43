#include "job/clashes.h"

#include "base/paths.h"
#include "job/timeline.h"

#include <stdlib.h>

// Only hashes are kept, so that memory follows the number of files and not the length of their
// paths. Equal ones are then spelled out again.
typedef struct {
    uint32_t hash;
    uint32_t index;
    int frame; // of an output, from 1; 0 for the input itself
} Place;

typedef struct {
    const Inputs *inputs;
    const Destination *destination;
    const char *fence; // the folder that outputs must stay in, or NULL
    Blob places;
} Check;

// False where there is no such path; the file's own job then says why.
static bool spell(const Check *check, Place place, char typed[PATH_MAX], char canonical[PATH_MAX]) {
    Error ignored;
    Input input = inputs_get(check->inputs, place.index);
    return !input.is_folder &&
           (place.frame ? destination_path(check->destination, input, place.frame, typed, &ignored)
                        : path_beside("", input.path, typed)) &&
           path_canonical(typed, canonical);
}

// Outputs last among equals.
static int by_hash(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (!a->frame != !b->frame)
        return a->frame - b->frame;
    return (a->index > b->index) - (a->index < b->index);
}

static bool check_pair(const Check *check, Place other, Place output, Error *error) {
    char typed[PATH_MAX];
    char canonical[2][PATH_MAX];
    if (!spell(check, other, typed, canonical[0]) || !spell(check, output, typed, canonical[1]) ||
        strcmp(canonical[0], canonical[1]) != 0)
        return true;
    const char *first = inputs_get(check->inputs, other.index).path;
    const char *second = inputs_get(check->inputs, output.index).path;
    if (other.frame)
        return FAIL(error, ERROR_USAGE, "%s: both %s and %s would be written to it", typed, first,
                    second);
    return FAIL(error, ERROR_USAGE,
                "%s: the output for %s is also an input; write to a folder of its own%s", typed,
                second, other.index == output.index ? ", or use --in-place" : "");
}

static bool add_place(Check *check, Place place, Error *error) {
    char typed[PATH_MAX];
    char canonical[PATH_MAX];
    if (!spell(check, place, typed, canonical))
        return true;
    if (place.frame && check->fence && !path_is_inside(canonical, check->fence))
        return FAIL(error, ERROR_USAGE, "%s: a link leads it out of the output folder", typed);
    place.hash = (uint32_t)path_hash(canonical);
    return BLOB_PUSH(&check->places, place, error);
}

bool clashes_refuse(const Inputs *inputs, const Destination *destination, const Settings *settings,
                    Error *error) {
    char folder[PATH_MAX];
    bool is_fenced =
        destination->kind == DESTINATION_FOLDER && destination_folder(destination, folder);
    Check check = {inputs, destination, is_fenced ? folder : NULL, {0}};
    bool is_numbered = destination_has_frame(destination);
    bool ok = true;
    for (size_t i = 0; ok && i < inputs_count(inputs); i++) {
        int frames = is_numbered ? timeline_count_of_file(settings, inputs_get(inputs, i).path) : 1;
        int first = destination->kind == DESTINATION_IN_PLACE ? 1 : 0;
        for (int frame = first; ok && frame <= MAX(frames, 1); frame++)
            ok = add_place(&check, (Place){0, i, frame}, error);
    }
    Place *places = BLOB_ITEMS(&check.places, Place);
    size_t count = BLOB_COUNT(&check.places, Place);
    if (count > 0)
        qsort(places, count, sizeof *places, by_hash);
    for (size_t i = 1; ok && i < count; i++)
        for (size_t j = i; ok && places[i].frame && j > 0 && places[j - 1].hash == places[i].hash;
             j--)
            ok = check_pair(&check, places[j - 1], places[i], error);
    blob_free(&check.places);
    return ok;
}
