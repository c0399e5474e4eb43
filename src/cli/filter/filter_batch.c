#include "cli/filter/filter_batch.h"

#include "base/paths.h"
#include "cli/filter/filter_fingerprint.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "job/batch.h"
#include "job/clashes.h"
#include "job/timeline.h"

#include <unistd.h>

typedef struct {
    const FilterCommand *command;
    Progress progress;
    bool shares_terminal; // standard output would write over the bar
    size_t failures;
} Reporter;

// With an animated parameter, a still image among animations is only that file's failure. If all
// inputs are stills, the command itself is wrong.
static bool check_animated_steps(const Settings *settings, const Inputs *inputs, Error *error) {
    if (settings->frames || !chain_first_animated(&settings->chain) || inputs_count(inputs) == 0)
        return true;
    for (size_t i = 0; i < inputs_count(inputs); i++)
        if (timeline_count_of_file(settings, inputs_get(inputs, i).path) != 1)
            return true;
    return timeline_refuse_animated(settings, error);
}

bool filter_batch_gather(const FilterCommand *command, const Destination *destination,
                         Inputs *inputs, Error *error) {
    char folder[PATH_MAX];
    Scanning scanning = {command->descends,
                         destination_folder(destination, folder) ? folder : NULL};
    const char *last = NULL;
    for (size_t i = 0; i < BLOB_COUNT(&command->inputs, char *); i++) {
        const char *path = BLOB_ITEMS(&command->inputs, const char *)[i];
        char canonical[PATH_MAX];
        // When a command is run again, the shell's * also matches the output folder.
        bool is_output = scanning.skipped_folder && BLOB_COUNT(&command->inputs, char *) > 1 &&
                         path_is_folder(path) && destination->kind == DESTINATION_FOLDER &&
                         path_canonical(path, canonical) && strcmp(canonical, folder) == 0;
        if (is_output)
            continue;
        if (strcmp(path, "-") == 0)
            return REFUSE(error, "standard input has no name for a batch to go by");
        if (!inputs_add(inputs, path, scanning, error))
            return false;
        last = path;
    }
    // An empty list or shard just means that there is nothing to do, but folders without images are
    // a mistake.
    if (command->inputs.size > 0 && command->lists.size == 0 && inputs_count(inputs) == 0)
        return last ? FAIL(error, ERROR_IMAGE, "%s: there is no image in it%s", last,
                           scanning.descends ? "" : "; -r descends into its folders")
                    : FAIL(error, ERROR_IMAGE, "there is no input but the output folder");
    for (size_t i = 0; i < BLOB_COUNT(&command->lists, char *); i++) {
        const char *list = BLOB_ITEMS(&command->lists, const char *)[i];
        if (!inputs_add_listed(inputs, strcmp(list, "-") == 0 ? NULL : list, command->nul_separated,
                               error))
            return false;
    }
    // Clashes are looked for before sharding, so that two machines cannot write the same file.
    if (!clashes_refuse(inputs, destination, &command->settings, error) ||
        !check_animated_steps(&command->settings, inputs, error))
        return false;
    if (command->shards)
        inputs_keep_shard(inputs, command->shard - 1, command->shards);
    return true;
}

// Returns false if the line could not be made.
static bool print_result(const FilterCommand *command, const FileResult *result) {
    static const char *const statuses[] = {"ok", "skipped", "planned", "error"};
    if (command->as_json) {
        int status = report_json_line(
            json_pack("{s:o, s:o, s:s, s:o}", "input", json_output_text(result->input), "output",
                      json_output_text(result->output), "status", statuses[result->status], "error",
                      json_output_text(result->error ? result->error->message : NULL)));
        fflush(stdout);
        return status == 0;
    }
    if (result->status == FILE_PLANNED) {
        report_text(stdout, result->input);
        fputs(" -> ", stdout);
        report_text(stdout, result->output);
        putchar('\n');
    }
    return true;
}

static void report_result(void *self, const FileResult *result) {
    Reporter *reporter = self;
    if (result->error || reporter->shares_terminal)
        progress_hide(&reporter->progress);
    if (!print_result(reporter->command, result) || result->error)
        reporter->failures++;
    if (result->error)
        report_error(result->error);
    progress_advance(&reporter->progress, result->status != FILE_SKIPPED);
}

bool filter_batch_run(const FilterCommand *command, const Destination *destination,
                      const Inputs *inputs, Engine *engine, Timings *timings, Error *error) {
    size_t count = inputs_count(inputs);
    Reporter reporter = {
        .command = command,
        .progress = progress_start(command->is_dry_run ? 0 : count),
        .shares_terminal = command->as_json && isatty(STDOUT_FILENO),
    };
    Batch batch = {
        .settings = &command->settings,
        .engine = engine,
        .inputs = inputs,
        .destination = *destination,
        .fingerprint = filter_fingerprint(command),
        .skips_done = command->skips_done,
        .is_dry_run = command->is_dry_run,
        .report = report_result,
        .self = &reporter,
    };
    bool ok = batch_run(&batch, timings, error);
    progress_hide(&reporter.progress);
    return ok && (reporter.failures == 0 || FAIL(error, ERROR_IMAGE, "%zu of %zu file%s failed",
                                                 reporter.failures, count, count == 1 ? "" : "s"));
}
