#include "compare/suite.h"

#include "base/paths.h"

#include <errno.h>
#include <stdlib.h>

const char *status_name(Status status) {
    static const char *const names[] = {"same", "new",     "different", "profile",
                                        "size", "missing", "error"};
    return names[status];
}

const char *pair_label(const ImagePair *pair, Side side) {
    return strcmp(pair->paths[side], "-") == 0 ? "standard input" : pair->paths[side];
}

void pair_set_error(ImagePair *pair, const Error *error) {
    free(pair->reason);
    pair->reason = strdup(error->message);
    pair->status = STATUS_ERROR;
    pair->is_measured = false;
}

Source *suite_open_file(const Suite *suite, const ImagePair *pair, Side side, Error *error) {
    Source *source = suite->sources[side];
    if (!source)
        source = source_open(pair->paths[side], error);
    else if (!source_rewind(source, error))
        source = NULL;
    if (!source)
        error_prefix(error, "%s", pair_label(pair, side));
    return source;
}

void suite_close_file(const Suite *suite, Source *source) {
    if (source != suite->sources[GOLDEN] && source != suite->sources[ACTUAL])
        source_close(source);
}

bool suite_picture_path(const Suite *suite, const ImagePair *pair, char path[PATH_MAX],
                        Error *error) {
    const char *diff = suite->request->diff;
    const char *extension = path_extension(pair->name);
    char name[PATH_MAX + 8];
    snprintf(name, sizeof name, "%s%s", pair->name,
             extension && strcasecmp(extension, "png") == 0 ? "" : ".png");
    return (suite->has_diff_folder ? path_join(diff, name, path) : path_join("", diff, path)) ||
           FAIL(error, ERROR_IMAGE, "%s: cannot write: %s", diff, strerror(errno));
}

int suite_workers_for(const Suite *suite, size_t index, size_t count) {
    int workers = suite->request->workers;
    return divide_up(workers, (int)MIN(count - index, (size_t)workers));
}

void suite_free(Suite *suite) {
    for (ImagePair *pair = suite->pairs; pair && pair < suite->pairs + suite->count; pair++) {
        free(pair->paths[GOLDEN]);
        free(pair->paths[ACTUAL]);
        free(pair->reason);
    }
    free(suite->pairs);
    source_close(suite->sources[GOLDEN]);
    source_close(suite->sources[ACTUAL]);
    mask_free(&suite->mask);
}
