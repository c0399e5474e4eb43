#include "compare/outputs.h"

#include "base/paths.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    dev_t device;
    ino_t inode;
} FileId;

static bool are_same_path(const char *a, const char *b) {
    char canonical[2][PATH_MAX];
    struct stat status;
    return a && b && path_canonical(a, canonical[0]) && path_canonical(b, canonical[1]) &&
           strcmp(canonical[0], canonical[1]) == 0 &&
           !(stat(a, &status) == 0 && S_ISCHR(status.st_mode)); // /dev/null
}

static bool settle_diff(Suite *suite, Error *error) {
    const char *diff = suite->request->diff;
    const char *extension = path_extension(diff);
    bool is_png = extension && strcasecmp(extension, "png") == 0;
    suite->has_diff_folder = diff[strlen(diff) - 1] == '/' || path_is_folder(diff) ||
                             (suite->is_of_folders && !extension);
    if (suite->has_diff_folder)
        return true;
    if (suite->is_of_folders)
        return FAIL(error, ERROR_USAGE, "--diff %s: folders need a folder, such as diff/", diff);
    return is_png || !extension ||
           FAIL(error, ERROR_USAGE, "--diff %s: the picture is a PNG; end its name in .png", diff);
}

bool outputs_settle(Suite *suite, Error *error) {
    enum { OUTPUTS = 3 };
    const Request *request = suite->request;
    const char *paths[] = {request->diff,
                           request->report,
                           request->junit,
                           request->operands[GOLDEN],
                           request->operands[ACTUAL],
                           request->mask};
    static const char *const roles[] = {"--diff",     "--report",   "--junit",
                                        "the golden", "the actual", "--mask"};
    for (int i = 0; i < OUTPUTS; i++)
        for (int j = i + 1; j < COUNT(paths); j++)
            if (are_same_path(paths[i], paths[j]))
                return FAIL(error, ERROR_USAGE, "%s %s: it is %s too", roles[i], paths[i],
                            roles[j]);
    return !request->diff || settle_diff(suite, error);
}

static bool identify(const char *path, FileId *identity) {
    struct stat status;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0)
        return false;
    *identity = (FileId){status.st_dev, status.st_ino};
    return S_ISREG(status.st_mode);
}

static int by_identity(const void *a, const void *b) {
    return memcmp(a, b, sizeof(FileId));
}

// Lists the input files in sorted order, and returns how many there are. `inputs` has room for
// three files for each pair.
static size_t identify_inputs(const Suite *suite, FileId *inputs) {
    const char *mask = suite->request->mask;
    size_t count = 0;
    for (const ImagePair *pair = suite->pairs; pair < suite->pairs + suite->count; pair++) {
        char path[PATH_MAX];
        count += identify(pair->paths[GOLDEN], &inputs[count]);
        count += identify(pair->paths[ACTUAL], &inputs[count]);
        if (mask && (!suite->has_mask_folder || path_join(mask, pair->name, path)))
            count += identify(suite->has_mask_folder ? path : mask, &inputs[count]);
    }
    qsort(inputs, count, sizeof *inputs, by_identity);
    return count;
}

static bool check_output(const char *path, const FileId *inputs, size_t count, Error *error) {
    FileId output;
    return !path || !identify(path, &output) ||
           !bsearch(&output, inputs, count, sizeof *inputs, by_identity) ||
           FAIL(error, ERROR_USAGE, "%s: it is an input, and would be overwritten", path);
}

static int by_pair_name(const void *name, const void *pair) {
    return strcmp(name, ((const ImagePair *)pair)->name);
}

// The picture for a.jpg is a.jpg.png, which may be another pair's name.
static bool check_name_is_free(const Suite *suite, const ImagePair *pair, const char *path,
                               Error *error) {
    char longer[PATH_MAX + 8];
    snprintf(longer, sizeof longer, "%s.png", pair->name);
    return strcmp(basename(path), basename(longer)) != 0 ||
           !bsearch(longer, suite->pairs, suite->count, sizeof *pair, by_pair_name) ||
           FAIL(error, ERROR_USAGE, "%s: the pictures for both %s and %s would be written to it",
                path, pair->name, longer);
}

bool outputs_spare_inputs(const Suite *suite, Error *error) {
    const Request *request = suite->request;
    if (!request->diff && !request->report && !request->junit)
        return true;
    FileId *inputs = allocate(suite->count, (SIDES + 1) * sizeof *inputs, error);
    if (!inputs)
        return false;
    size_t count = identify_inputs(suite, inputs);
    bool ok = check_output(request->report, inputs, count, error) &&
              check_output(request->junit, inputs, count, error);
    for (size_t i = 0; ok && request->diff && i < suite->count; i++) {
        char path[PATH_MAX];
        ok = suite_picture_path(suite, &suite->pairs[i], path, error) &&
             check_output(path, inputs, count, error) &&
             check_name_is_free(suite, &suite->pairs[i], path, error);
    }
    free(inputs);
    return ok;
}
