#include "cli/compare_options.h"

#include "base/number.h"
#include "base/workers.h"

static Request *request_of(void *command) {
    return &((CompareCommand *)command)->request;
}

static Rules *rules_of(void *command) {
    return &request_of(command)->rules;
}

// A second value would silently cancel the first, and every limit that is given must hold.
static bool claim(Limit *limit, Error *error) {
    bool was_given = limit->is_given;
    limit->is_given = true;
    return !was_given || FAIL(error, ERROR_USAGE, "is given twice");
}

static bool set_limit(Limit *limit, const char *value, double max, Error *error) {
    return claim(limit, error) && number_parse(value, 0, max, &limit->value, error);
}

static bool set_tolerance(void *command, const char *value, Error *error) {
    return set_limit(&rules_of(command)->tolerance, value, 255, error);
}

static bool set_threshold(void *command, const char *value, Error *error) {
    return set_limit(&rules_of(command)->threshold, value, 1, error);
}

static bool set_min_psnr(void *command, const char *value, Error *error) {
    return set_limit(&rules_of(command)->min_psnr, value, 1000, error);
}

static bool set_min_ssim(void *command, const char *value, Error *error) {
    return set_limit(&rules_of(command)->min_ssim, value, 1, error);
}

static bool set_max_diff(void *command, const char *value, Error *error) {
    Rules *rules = rules_of(command);
    double *most = &rules->max_diff.value;
    if (!claim(&rules->max_diff, error))
        return false;
    const char *end = number_scan(value, most);
    rules->max_diff_is_percent = end && strcmp(end, "%") == 0;
    return (rules->max_diff_is_percent ? *most >= 0 && *most <= 100
                                       : number_parse_whole(value, 0, MOST_PIXELS, most, error)) ||
           FAIL(error, ERROR_USAGE, "'%s' is not a number of pixels, or a share such as 0.5%%",
                value);
}

static bool add_ignored(void *command, const char *value, Error *error) {
    Rectangle rectangle;
    if (!rectangle_parse(value, &rectangle, NULL))
        return FAIL(error, ERROR_USAGE, "'%s' is not WxH+X+Y with sides from 1 to %d", value,
                    MAX_SIDE);
    return BLOB_PUSH(&rules_of(command)->ignored, rectangle, error);
}

static bool set_path(const char **path, const char *value, Error *error) {
    if (*path)
        return FAIL(error, ERROR_USAGE, "is given twice");
    *path = value;
    return (*value && strcmp(value, "-") != 0) ||
           FAIL(error, ERROR_USAGE, "needs a file's name, not '%s'", value);
}

static bool set_mask(void *command, const char *value, Error *error) {
    return set_path(&request_of(command)->mask, value, error);
}

static bool set_diff(void *command, const char *value, Error *error) {
    return set_path(&request_of(command)->diff, value, error);
}

static bool set_report(void *command, const char *value, Error *error) {
    return set_path(&request_of(command)->report, value, error);
}

static bool set_junit(void *command, const char *value, Error *error) {
    return set_path(&request_of(command)->junit, value, error);
}

static bool set_max_pixels(void *command, const char *value, Error *error) {
    return arguments_parse_max_pixels(value, &request_of(command)->max_pixels, error);
}

static bool set_jobs(void *command, const char *value, Error *error) {
    return arguments_parse_int(value, 1, MAX_WORKERS, &request_of(command)->workers, error);
}

#define FLAG(member) .flag = offsetof(CompareCommand, member)

const Option compare_options[] = {
    {0, "tolerance", "N", "A sample may be off by N levels of 255", .apply = set_tolerance},
    {0, "threshold", "T", "Perceptual, as in pixelmatch; 0.1 is usual", .apply = set_threshold},
    {0, "include-aa", NULL, "With it, count anti-aliased pixels too",
     FLAG(request.rules.includes_antialiased)},
    {0, "max-diff", "N|P%", "So many pixels may differ", .apply = set_max_diff},
    {0, "metrics", NULL, "Show PSNR and SSIM for every pair", FLAG(request.rules.wants_metrics)},
    {0, "min-psnr", "DB", "Pass or fail by PSNR instead of by count", .apply = set_min_psnr},
    {0, "min-ssim", "S", "Pass or fail by SSIM instead of by count", .apply = set_min_ssim},
    {0, "ignore", "WxH+X+Y", "Leave out a rectangle; repeats", .apply = add_ignored},
    {0, "mask", "FILE|DIR/", "Leave out what is white in the mask", .apply = set_mask,
     .type = VALUE_FILE},
    {0, "ignore-profile", NULL, "Let the colour spaces differ",
     FLAG(request.rules.ignores_profile)},
    {0, "diff", "FILE|DIR/", "Write a PNG of the differences", .apply = set_diff,
     .type = VALUE_FILE},
    {0, "report", "FILE.html", "Write a page for judging the failures", .apply = set_report,
     .type = VALUE_FILE},
    {0, "junit", "FILE.xml", "Write the results for a CI server", .apply = set_junit,
     .type = VALUE_FILE},
    {0, "json", NULL, "Print a line of JSON for every pair", FLAG(as_json)},
    {0, "update", NULL, "Copy failing and new images over the goldens", FLAG(request.updates)},
    {0, "max-pixels", "N", "Refuse larger images (1000000000)", .apply = set_max_pixels},
    {'j', "jobs", "N", "Threads (all allowed cores)", .apply = set_jobs},
    {0},
};

static bool add_operand(void *command, const char *word, Error *error) {
    const char **operands = request_of(command)->operands;
    if (operands[ACTUAL])
        return FAIL(error, ERROR_USAGE, "%s: compare takes two images or two folders", word);
    operands[operands[GOLDEN] ? ACTUAL : GOLDEN] = word;
    return *word || FAIL(error, ERROR_USAGE, "compare: a name is empty");
}

bool compare_options_parse(char *const *words, CompareCommand *command, Error *error) {
    *command = (CompareCommand){.request.max_pixels = DEFAULT_MAX_PIXELS};
    Request *request = &command->request;
    if (!arguments_parse(words, &(Grammar){compare_options, add_operand, NULL, command, "compare "},
                         error))
        return false;
    if (!request->operands[ACTUAL])
        return FAIL(error, ERROR_USAGE,
                    "compare: name GOLDEN and ACTUAL, two images or two folders");
    if (request->rules.includes_antialiased && !request->rules.threshold.is_given)
        return FAIL(error, ERROR_USAGE, "--include-aa: only --threshold excuses anti-aliasing");
    if (!request->workers)
        request->workers = workers_allowed();
    return true;
}

void compare_options_free(CompareCommand *command) {
    blob_free(&command->request.rules.ignored);
}
