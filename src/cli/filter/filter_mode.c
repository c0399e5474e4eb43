#include "cli/filter/filter_mode.h"

#include "base/names.h"
#include "base/paths.h"
#include "cli/commands.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *path_or_stream(const char *typed) {
    return typed && strcmp(typed, "-") != 0 ? typed : NULL;
}

// Returns whether the path names a device, a named pipe or an open descriptor.
static bool is_special(const char *path) {
    struct stat status;
    return path_descriptor(path) >= 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static bool check_ends(const Settings *settings, const FilterTargets *targets, Error *error) {
    bool has_input = !settings->size[0];
    if (has_input && !targets->input && isatty(STDIN_FILENO))
        return REFUSE(error, "no input; name a file or pipe one in, or see 'fragfx --help'");
    int descriptor = targets->output ? path_descriptor(targets->output) : STDOUT_FILENO;
    if (descriptor == STDERR_FILENO)
        return REFUSE(error, "%s: standard error is for messages", targets->output);
    if (isatty(descriptor))
        return REFUSE(error, "will not write an image to a terminal; give -o FILE");
    if (has_input && paths_are_one_file(targets->input, targets->output))
        return REFUSE(error, "%s: the output is also the input; give another name, or --in-place",
                      targets->output ? targets->output : "standard output");
    return true;
}

static bool check_in_place(const FilterCommand *command, const FilterTargets *targets,
                           bool has_many, Error *error) {
    if (command->output || command->settings.format)
        return REFUSE(error,
                      "--in-place: it keeps the name and the format, so it takes no -o or -f");
    if (command->skips_done)
        return REFUSE(error, "--skip-done: it cannot tell which files --in-place has done");
    if (command->settings.keeps_existing)
        return REFUSE(error, "--no-clobber: with --in-place every output exists");
    if (command->streams || (!has_many && (!targets->input || is_special(targets->input))))
        return REFUSE(error, "--in-place: the input must be a file");
    return true;
}

static bool check_batch(const FilterCommand *command, const FilterTargets *targets, bool has_many,
                        Error *error) {
    DestinationKind kind = targets->destination.kind;
    if (command->streams)
        return REFUSE(error, "--stream: it takes one input, none of the options for batches, and "
                             "as -o a file or a template with {frame}");
    if (has_many && kind == DESTINATION_FILE)
        return REFUSE(
            error,
            "several inputs need -o DIR/, a template such as -o '{stem}.png', or --in-place%s",
            BLOB_COUNT(&command->inputs, char *) == 2 && !targets->output
                ? "; if the last is the output, put -o before it"
                : "");
    if (command->settings.size[0])
        return REFUSE(error, "--size: it takes none of the options for batches, and as -o a file "
                             "or a template with {frame}");
    if (!has_many && !targets->input)
        return REFUSE(error, "standard input has no name for a batch to go by; name a file");
    return kind != DESTINATION_FILE || !targets->output_is_stream ||
           REFUSE(error, "the options for batches need -o with a file or a folder");
}

// The words after a mistyped command would be taken for a batch's inputs.
static bool check_first_input(const char *input, Error *error) {
    Suggestion suggestion = {.typed = input};
    for (const NamedCommand *command = named_commands; command->name; command++)
        suggestion_offer(&suggestion, command->name);
    if (!suggestion.best || path_extension(input) || access(input, F_OK) == 0)
        return true;
    return REFUSE(error, "%s: no such file or command; did you mean 'fragfx %s ...'?", input,
                  suggestion.best);
}

static bool check_animation(const FilterCommand *command, Error *error) {
    const Settings *settings = &command->settings;
    if (settings->size[0] && (command->inputs.size > 0 || command->lists.size > 0 ||
                              command->streams || settings->in_place))
        return REFUSE(error, "--size: it makes a canvas instead of reading an input; "
                             "--resize changes an image's size");
    if (command->streams && (settings->frames || chain_first_animated(&settings->chain)))
        return REFUSE(error,
                      "--stream: its length is not known, so it takes no --frames or FROM..TO");
    return true;
}

// Even the name of one file may have doubled braces to undo.
static bool take_output(const Settings *settings, FilterTargets *targets, Error *error) {
    if (!destination_parse(targets->output, settings->format, &targets->destination, error))
        return false;
    if (targets->destination.kind != DESTINATION_FILE)
        return true;
    Input unused = {targets->output, targets->output, false};
    targets->output = targets->file;
    return destination_path(&targets->destination, unused, 1, targets->file, error);
}

bool filter_choose_targets(FilterCommand *command, FilterTargets *targets, Error *error) {
    Settings *settings = &command->settings;
    size_t operands = BLOB_COUNT(&command->inputs, char *);
    *targets = (FilterTargets){
        .input = operands ? path_or_stream(BLOB_ITEMS(&command->inputs, const char *)[0]) : NULL,
        .output = path_or_stream(command->output)};
    targets->output_is_stream = !targets->output || is_special(targets->output);
    if ((targets->input && !check_first_input(targets->input, error)) ||
        !check_animation(command, error))
        return false;
    bool has_many = operands > 1 || command->lists.size > 0 ||
                    (targets->input && path_is_folder(targets->input));
    if (targets->output && !take_output(settings, targets, error))
        return false;
    if (settings->in_place) {
        if (!check_in_place(command, targets, has_many, error))
            return false;
        targets->destination.kind = DESTINATION_IN_PLACE;
        targets->output = targets->input;
        targets->output_is_stream = false;
    }
    bool numbers_frames = destination_has_frame(&targets->destination);
    bool names_outputs = targets->destination.kind == DESTINATION_FOLDER ||
                         targets->destination.kind == DESTINATION_TEMPLATE;
    bool is_batch = has_many || (names_outputs && !numbers_frames) || command->as_json ||
                    command->is_dry_run || command->skips_done || command->shards;
    targets->mode = is_batch ? MODE_BATCH : command->streams ? MODE_STREAM : MODE_SINGLE;
    if (is_batch ? !check_batch(command, targets, has_many, error)
                 : !settings->in_place && !check_ends(settings, targets, error))
        return false;
    if (settings->keeps_existing && !is_batch && !numbers_frames && !targets->output_is_stream &&
        path_is_file(targets->output))
        targets->mode = MODE_SKIPPED;
    // A device or a named pipe has no extension to go by, and gets the input's format.
    return !targets->output ||
           destination_format(&targets->destination, &settings->format, error) ||
           targets->output_is_stream;
}
