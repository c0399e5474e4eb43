#include "compare/gather.h"

#include "base/paths.h"
#include "base/walk.h"
#include "compare/outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { ROOT_MASK = SIDES, ROOT_DIFF, ROOTS };

typedef struct {
    char roots[ROOTS][PATH_MAX]; // canonical, or empty
    Side side;                   // whose folder is being listed
    Blob names;                  // an array of strings that it owns
} NameCollector;

static bool is_stdin(const char *operand) {
    return strcmp(operand, "-") == 0;
}

// A broken link or an inaccessible file counts as present, so that its error is reported.
static bool is_absent(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

// The other side, the masks or the pictures may be kept inside a folder.
static bool belongs_elsewhere(const NameCollector *collector, const char *relative) {
    const char *root = collector->roots[collector->side];
    char path[PATH_MAX];
    for (int i = 0; i < ROOTS; i++) {
        const char *place = collector->roots[i];
        if (*place && !path_is_inside(root, place) && path_join(root, relative, path) &&
            path_is_inside(path, place))
            return true;
    }
    return false;
}

static bool is_folder_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && path_is_folder(path);
}

// The target of such a link is either compared under its own name, or is not part of the
// comparison.
static bool leads_to_known_place(const NameCollector *collector, const char *path) {
    char target[PATH_MAX];
    if (!is_folder_link(path) || !path_canonical(path, target))
        return false;
    for (int i = 0; i < ROOTS; i++)
        if (*collector->roots[i] && path_is_inside(target, collector->roots[i]))
            return true;
    return false;
}

// A file with an image's extension is taken without being opened, and so is a folder that cannot be
// listed, so that errors in both are reported.
static bool add_name(void *self, const char *path, const char *relative, bool is_folder,
                     Error *error) {
    NameCollector *collector = self;
    Error ignored;
    if (belongs_elsewhere(collector, relative) ||
        (is_folder && leads_to_known_place(collector, path)) ||
        !(is_folder || format_of_path(path, &ignored) || file_is_image(path)))
        return true;
    char *name = format_text(error, "%s", relative);
    if (name && BLOB_PUSH(&collector->names, name, error))
        return true;
    free(name);
    return false;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_pair(Suite *suite, const char *name, Error *error) {
    ImagePair *pair = &suite->pairs[suite->count++];
    for (Side side = GOLDEN; side < SIDES; side++) {
        const char *folder = suite->request->operands[side];
        char path[PATH_MAX];
        if (!path_join(folder, name, path))
            return FAIL_ERRNO(error, folder);
        pair->paths[side] = format_text(error, "%s", path);
        if (!pair->paths[side])
            return false;
        pair->name = pair->paths[side] + strlen(path) - strlen(name);
        pair->is_present[side] = !is_absent(path);
        // Opening a named pipe would wait for ever.
        if (is_folder_link(path) || (is_special(path) && !path_is_folder(path))) {
            Error odd;
            error_set(&odd, ERROR_IMAGE, "%s: %s", path,
                      is_folder_link(path)
                          ? "a link to a folder is not followed; compare that folder by itself"
                          : "not a regular file");
            pair_set_error(pair, &odd);
        }
    }
    return true;
}

static bool add_placeholder(Suite *suite, Error *error) {
    ImagePair *pair = &suite->pairs[suite->count++];
    for (Side side = GOLDEN; side < SIDES; side++)
        pair->paths[side] = format_text(error, "%s", suite->request->operands[side]);
    pair->name = pair->paths[GOLDEN];
    pair->status = STATUS_MISSING;
    pair->reason =
        format_text(error, "there is no image here or in %s", suite->request->operands[ACTUAL]);
    return pair->paths[GOLDEN] && pair->paths[ACTUAL] && pair->reason;
}

static bool pair_names(Suite *suite, char **names, size_t count, Error *error) {
    suite->pairs = allocate(count, sizeof *suite->pairs, error);
    if (!suite->pairs || count == 0)
        return suite->pairs && add_placeholder(suite, error);
    qsort(names, count, sizeof *names, by_name);
    for (size_t i = 0; i < count; i++)
        if ((i == 0 || strcmp(names[i - 1], names[i]) != 0) && !add_pair(suite, names[i], error))
            return false;
    return true;
}

static bool pair_folders(Suite *suite, Error *error) {
    const Request *request = suite->request;
    const char *roots[] = {request->operands[GOLDEN], request->operands[ACTUAL], request->mask,
                           request->diff};
    NameCollector collector = {0};
    for (int i = 0; i < ROOTS; i++)
        if (roots[i] && !path_canonical(roots[i], collector.roots[i]))
            return FAIL_ERRNO(error, roots[i]);
    bool ok = true;
    for (; ok && collector.side < SIDES; collector.side++)
        ok = is_absent(roots[collector.side]) ||
             walk_folder(roots[collector.side], &(Walk){true, NULL, add_name, &collector, true},
                         error);
    char **names = BLOB_ITEMS(&collector.names, char *);
    size_t count = BLOB_COUNT(&collector.names, char *);
    ok = ok && pair_names(suite, names, count, error);
    for (size_t i = 0; i < count; i++)
        free(names[i]);
    blob_free(&collector.names);
    return ok;
}

static bool open_once(Suite *suite, ImagePair *pair, Side side, Error *error) {
    const Request *request = suite->request;
    const char *path = pair->paths[side];
    bool is_read_again = request->diff || request->report || request->updates;
    suite->sources[side] = source_open(is_stdin(path) ? NULL : path, error);
    return (suite->sources[side] && (!is_read_again || source_keep(suite->sources[side], error))) ||
           FAIL_IN(error, "%s", pair_label(pair, side));
}

static bool pair_files(Suite *suite, Error *error) {
    const Request *request = suite->request;
    ImagePair *pair = suite->pairs = allocate(1, sizeof *pair, error);
    if (!pair)
        return false;
    suite->count = 1;
    for (Side side = GOLDEN; side < SIDES; side++) {
        const char *path = request->operands[side];
        pair->paths[side] = format_text(error, "%s", path);
        if (!pair->paths[side])
            return false;
        pair->is_present[side] = side == ACTUAL || !request->updates || !is_absent(path);
        Error failure;
        if (pair->status != STATUS_ERROR && pair->is_present[side] &&
            !open_once(suite, pair, side, &failure))
            pair_set_error(pair, &failure);
    }
    pair->name = basename(pair->paths[is_stdin(pair->paths[GOLDEN]) ? ACTUAL : GOLDEN]);
    return true;
}

static bool check_operands(Suite *suite, Error *error) {
    const Request *request = suite->request;
    const char *golden = request->operands[GOLDEN];
    bool is_folder[SIDES];
    for (Side side = GOLDEN; side < SIDES; side++)
        is_folder[side] =
            !is_stdin(request->operands[side]) && path_is_folder(request->operands[side]);
    suite->is_of_folders = is_folder[GOLDEN] || is_folder[ACTUAL];
    if (is_stdin(golden) && is_stdin(request->operands[ACTUAL]))
        return FAIL(error, ERROR_USAGE, "only one of the images can be standard input");
    if (request->updates && (is_stdin(golden) || (!is_folder[GOLDEN] && is_special(golden))))
        return FAIL(error, ERROR_USAGE, "--update: the golden must be a file or a folder");
    for (Side side = GOLDEN; suite->is_of_folders && side < SIDES; side++) {
        const char *path = request->operands[side];
        if (!is_folder[side] && (is_stdin(path) || !is_absent(path)))
            return FAIL(error, ERROR_USAGE, "%s is a folder and %s is not; give two of a kind",
                        request->operands[!side], path);
        if (!is_folder[side] && (side == ACTUAL || !request->updates))
            return FAIL(error, ERROR_IMAGE, "%s: there is no such folder%s", path,
                        side == GOLDEN ? "; --update makes it" : "");
    }
    return true;
}

bool suite_gather(Suite *suite, const Request *request, Error *error) {
    *suite = (Suite){
        .request = request,
        .has_mask_folder = request->mask && path_is_folder(request->mask),
        .memory = budget_of(request->workers * MEMORY_PER_WORKER),
    };
    return check_operands(suite, error) && outputs_settle(suite, error) &&
           (!request->mask || suite->has_mask_folder ||
            mask_load(&suite->mask, request->mask, request->max_pixels, error)) &&
           (suite->is_of_folders ? pair_folders : pair_files)(suite, error) &&
           outputs_spare_inputs(suite, error);
}
