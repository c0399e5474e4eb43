// fragfx compare GOLDEN ACTUAL [OPTION...]
#include "compare/compare.h"
#include "cli/commands.h"
#include "cli/compare_options.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "compare/report/json.h"

enum { EXIT_DIFFERENT = 1 };

static void advance(void *progress) {
    progress_advance(progress, true);
}

// Returns 0, or the exit code if the line could not be made.
static int print_pair(const Suite *suite, const ImagePair *pair, bool as_json) {
    int status = 0;
    if (as_json) {
        status = report_json_line(pair_as_json(suite, pair));
    } else if (pair->reason && pair->status != STATUS_ERROR) {
        bool is_nowhere = !pair->is_present[GOLDEN] && !pair->is_present[ACTUAL];
        report_text(stdout, pair_label(pair, is_nowhere ? GOLDEN : ACTUAL));
        fputs(": ", stdout);
        report_text(stdout, pair->reason);
        puts(pair->is_updated ? "; updated" : "");
    }
    if (pair->status == STATUS_ERROR) {
        Error error;
        error_set(&error, ERROR_IMAGE, "%s", pair_reason(pair));
        fflush(stdout); // a log that takes both streams keeps its order
        report_error(&error);
    }
    return status;
}

// Returns the exit code.
static int print_results(const Suite *suite, bool as_json) {
    int status = 0;
    size_t failures = 0;
    for (const ImagePair *pair = suite->pairs; pair < suite->pairs + suite->count; pair++) {
        int printed = print_pair(suite, pair, as_json);
        status = MAX(status, printed);
        failures += pair_fails(pair);
        if (pair_fails(pair))
            status = MAX(status, pair->status == STATUS_ERROR ? ERROR_IMAGE : EXIT_DIFFERENT);
    }
    fflush(stdout);
    if (failures > 0 && suite->count > 1)
        fprintf(report_stream(), "fragfx: %zu of %zu images failed\n", failures, suite->count);
    return status;
}

static int compare(Suite *suite, bool as_json) {
    Progress progress = progress_start(suite->count);
    compare_judge(suite, advance, &progress);
    progress_hide(&progress);
    Error error;
    bool ok = compare_conclude(suite, &error);
    int status = print_results(suite, as_json);
    return ok ? status : report_error(&error);
}

int command_compare(char *const *words) {
    CompareCommand command;
    Suite suite = {0};
    Error error;
    int status = compare_options_parse(words, &command, &error) &&
                         suite_gather(&suite, &command.request, &error)
                     ? compare(&suite, command.as_json)
                     : report_error(&error);
    suite_free(&suite);
    compare_options_free(&command);
    return status;
}
