#include "job/clashes.h"

#include "base/paths.h"
#include "job/timeline.h"

#include <stdlib.h>

// Identifies the path of an input or an output. Only its hash is kept, so that memory follows the
// number of files and not the length of their paths. Paths with equal hashes are built again and
// compared.
typedef struct {
    uint32_t hash;
    uint32_t index;
    int frame; // of an output, from 1; 0 for the input itself
} HashedPath;

typedef struct {
    const Inputs *inputs;
    const Destination *destination;
    const char *fence; // the folder that outputs must stay in, or NULL
    Blob paths;
} ClashCheck;

// Builds the path as typed and in canonical form. Returns false if there is none; the file's own
// job then says why.
static bool build_path(const ClashCheck *check, HashedPath path, char typed[PATH_MAX],
                       char canonical[PATH_MAX]) {
    Error ignored;
    Input input = inputs_get(check->inputs, path.index);
    return !input.is_folder &&
           (path.frame ? destination_path(check->destination, input, path.frame, typed, &ignored)
                       : path_beside("", input.path, typed)) &&
           path_canonical(typed, canonical);
}

// Orders by hash, with inputs before outputs where hashes are equal.
static int by_hash(const void *left, const void *right) {
    const HashedPath *a = left;
    const HashedPath *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (!a->frame != !b->frame)
        return a->frame - b->frame;
    return (a->index > b->index) - (a->index < b->index);
}

static bool check_pair(const ClashCheck *check, HashedPath other, HashedPath output, Error *error) {
    char typed[PATH_MAX];
    char canonical[2][PATH_MAX];
    if (!build_path(check, other, typed, canonical[0]) ||
        !build_path(check, output, typed, canonical[1]) || strcmp(canonical[0], canonical[1]) != 0)
        return true;
    const char *first = inputs_get(check->inputs, other.index).path;
    const char *second = inputs_get(check->inputs, output.index).path;
    if (other.frame)
        return FAIL(error, ERROR_USAGE, "%s: both %s and %s would be written to it", typed, first,
                    second);
    return FAIL(error, ERROR_USAGE,
                "%s: the output for %s is also an input; write to a folder of its own%s", typed,
                second, other.index == output.index ? ", or use --in-path" : "");
}

static bool add_path(ClashCheck *check, HashedPath path, Error *error) {
    char typed[PATH_MAX];
    char canonical[PATH_MAX];
    if (!build_path(check, path, typed, canonical))
        return true;
    if (path.frame && check->fence && !path_is_inside(canonical, check->fence))
        return FAIL(error, ERROR_USAGE, "%s: a link leads it out of the output folder", typed);
    path.hash = (uint32_t)path_hash(canonical);
    return BLOB_PUSH(&check->paths, path, error);
}

bool clashes_refuse(const Inputs *inputs, const Destination *destination, const Settings *settings,
                    Error *error) {
    char folder[PATH_MAX];
    bool is_fenced =
        destination->kind == DESTINATION_FOLDER && destination_folder(destination, folder);
    ClashCheck check = {inputs, destination, is_fenced ? folder : NULL, {0}};
    bool is_numbered = destination_has_frame(destination);
    bool ok = true;
    for (size_t i = 0; ok && i < inputs_count(inputs); i++) {
        int frames = is_numbered ? timeline_count_of_file(settings, inputs_get(inputs, i).path) : 1;
        int first = destination->kind == DESTINATION_IN_PLACE ? 1 : 0;
        for (int frame = first; ok && frame <= MAX(frames, 1); frame++)
            ok = add_path(&check, (HashedPath){0, i, frame}, error);
    }
    HashedPath *paths = BLOB_ITEMS(&check.paths, HashedPath);
    size_t count = BLOB_COUNT(&check.paths, HashedPath);
    if (count > 0)
        qsort(paths, count, sizeof *paths, by_hash);
    for (size_t i = 1; ok && i < count; i++)
        for (size_t j = i; ok && paths[i].frame && j > 0 && paths[j - 1].hash == paths[i].hash; j--)
            ok = check_pair(&check, paths[j - 1], paths[i], error);
    blob_free(&check.paths);
    return ok;
}
