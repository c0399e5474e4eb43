// fragfx [INPUT] [STEP...] [-o OUTPUT]
#include "cli/commands.h"
#include "cli/filter_options.h"
#include "cli/report.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *path_or_stream(const char *typed) {
    return typed && strcmp(typed, "-") != 0 ? typed : NULL;
}

static bool stat_path_or_fd(const char *path, int fd, struct stat *status) {
    return (path ? stat(path, status) : fstat(fd, status)) == 0;
}

static bool check_ends(const Job *job, Error *error) {
    if (!job->input && isatty(STDIN_FILENO))
        return FAIL(error, ERROR_USAGE,
                    "no input; name a file or pipe one in, or see 'fragfx --help'");
    int descriptor = sink_descriptor(job->output);
    if (descriptor == STDERR_FILENO)
        return FAIL(error, ERROR_USAGE, "%s: standard error is for messages", job->output);
    if (isatty(descriptor))
        return FAIL(error, ERROR_USAGE, "will not write an image to a terminal; give -o FILE");
    struct stat input;
    struct stat output;
    if (stat_path_or_fd(job->input, STDIN_FILENO, &input) && S_ISREG(input.st_mode) &&
        stat_path_or_fd(job->output, STDOUT_FILENO, &output) && input.st_dev == output.st_dev &&
        input.st_ino == output.st_ino)
        return FAIL(error, ERROR_USAGE,
                    "%s: the output is also the input; give another name, or --in-place",
                    job->output ? job->output : "standard output");
    return true;
}

// A device or a named pipe has no extension to go by, and gets the input's format.
static bool choose_format(Settings *settings, const char *output, Error *error) {
    if (settings->format || !output)
        return true;
    settings->format = format_of_path(output, error);
    struct stat status;
    return settings->format || sink_descriptor(output) >= 0 ||
           (stat(output, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

static bool aim_in_place(const FilterCommand *command, Job *job, Error *error) {
    struct stat status;
    if (command->output || command->settings.format)
        return FAIL(error, ERROR_USAGE,
                    "--in-place: it keeps the name and the format, so it takes no -o or -f");
    if (!job->input || (stat(job->input, &status) == 0 && !S_ISREG(status.st_mode)))
        return FAIL(error, ERROR_USAGE, "--in-place: the input must be a file");
    job->output = job->input;
    return true;
}

static void print_device(Engine *engine) {
    Error ignored;
    const DeviceInfo *device = engine ? engine_device(engine, &ignored) : NULL;
    if (device)
        fprintf(stderr, "device %d: %s, %s\n%-8s %7.1f ms\n", device->index, device->renderer,
                device->version, "start", 1e3 * engine_start_seconds(engine));
    else
        fputs("device: none, as there is nothing to draw\n", stderr);
}

static void print_timings(const Timings *timings, double seconds, int workers) {
    for (int i = 0; i < timings->count; i++)
        fprintf(stderr, "%-8s %7.1f ms\n", timings->stages[i].name,
                1e3 * timings->stages[i].seconds);
    fprintf(stderr, "%-8s %7.1f ms on %d thread%s\n", "elapsed", 1e3 * seconds, workers,
            workers == 1 ? "" : "s");
}

static bool run(FilterCommand *command, Error *error) {
    double began = clock_seconds();
    Settings *settings = &command->settings;
    Job job = {settings, NULL, path_or_stream(command->input), path_or_stream(command->output)};
    if (settings->in_place
            ? !aim_in_place(command, &job, error)
            : !choose_format(settings, job.output, error) || !check_ends(&job, error))
        return false;
    if (settings->chain.count > 0) {
        job.engine = engine_start(
            command->device, engine_raster_threads(&settings->chain, settings->workers), error);
        if (!job.engine)
            return false;
    }
    Timings timings = {0};
    bool ok = job_run(&job, &timings, error);
    if (ok && command->verbose) {
        print_device(job.engine);
        print_timings(&timings, clock_seconds() - began, settings->workers);
    }
    engine_stop(job.engine);
    return ok;
}

int command_filter(char *const *words) {
    FilterCommand command;
    Error error;
    bool ok = filter_options_parse(words, &command, &error) && run(&command, &error);
    filter_options_free(&command);
    return ok ? 0 : report_error(&error);
}
