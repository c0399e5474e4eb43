#include "run/job.h"

#include "base/paths.h"
#include "run/outcome.h"

#include <stdio.h>

static bool check_frames(const Settings *settings, const ImageInfo *info, Error *error) {
    if (info->frames == 1)
        return true;
    if (settings->in_place)
        return FAIL(error, ERROR_IMAGE, "it is an animation, whose %d frames --in-place would lose",
                    info->frames);
    if (!settings->first_frame)
        return FAIL(error, ERROR_IMAGE,
                    "it is an animation of %d frames; --first-frame takes the first alone",
                    info->frames);
    return !info->has_poster ||
           FAIL(error, ERROR_IMAGE,
                "an animated PNG whose still image is not its first frame is not supported");
}

// In a batch, a step that does not suit one file leaves the others to go on.
static bool decide(const Job *job, Outcome *outcome, const Format *format, ImageInfo *info,
                   Error *error) {
    if (outcome_decide(outcome, job->settings, format, info, error))
        return true;
    error->kind = job->images ? ERROR_IMAGE : error->kind;
    return false;
}

// A file that keeps its name must stay what its name says, and .ppm says colour.
static const Format *choose_format(const Job *job, const Reader *reader) {
    if (job->settings->format)
        return job->settings->format;
    Error ignored;
    const Format *named = job->output ? format_of_path(job->output, &ignored) : NULL;
    return named && named->open_writer == reader->format->open_writer ? named : reader->format;
}

const char *job_input_name(const Job *job) {
    return job->input ? job->input : "standard input";
}

const char *job_output_name(const Job *job) {
    return job->output ? job->output : "standard output";
}

static Sink *open_sink(const Job *job, Error *error) {
    if (job->sink)
        return job->sink;
    if (!job->makes_folders || path_make_parents(job->output))
        return sink_open(job->output, error);
    error_from_errno(error, "cannot make its folder");
    return NULL;
}

// A smaller JPEG after a JPEG is a camera's preview, which is to be dropped.
static bool check_nothing_follows(const Job *job, const Reader *reader, Source *source,
                                  Error *error) {
    if (!job->settings->in_place || !skip_to_next_image(source, reader->trailer))
        return true;
    Reader *next = reader_open(source, &(ReadOptions){.max_pixels = INT64_MAX}, error);
    bool is_frame =
        next && (strcmp(reader->format->name, "jpeg") != 0 || next->format != reader->format ||
                 next->info.width >= reader->info.width);
    reader_close(next);
    return !is_frame ||
           FAIL(error, ERROR_IMAGE,
                "%s: it holds further images, which --in-place would lose; see --stream",
                job->input);
}

static bool write_image(const Job *job, Source *source, Transfer *transfer, const Format *format,
                        const Outcome *outcome, Timings *timings, Error *error) {
    const char *name = job_output_name(job);
    Sink *sink = open_sink(job, error);
    transfer->writer =
        sink ? writer_open(format, sink, &outcome->info, &job->settings->encode, error) : NULL;
    transfer->output_name = name;
    transfer->output_format = outcome->info.format;
    transfer->to_srgb = outcome->to_srgb;
    transfer->background = outcome->background;
    transfer->color = &outcome->info.color;
    bool ok = (transfer->writer || FAIL_IN(error, "%s", name)) &&
              transfer_run(transfer, timings, error) &&
              check_nothing_follows(job, transfer->reader, source, error) &&
              ((job->sink ? sink_flush(sink, error)
                          : sink_commit(sink, job->settings->in_place, error)) ||
               FAIL_IN(error, "%s", name));
    writer_close(transfer->writer);
    if (!job->sink)
        sink_close(sink);
    return ok;
}

bool job_run(const Job *job, Timings *timings, Error *error) {
    const Settings *settings = job->settings;
    char name[PATH_MAX + 32];
    if (job->frame)
        snprintf(name, sizeof name, "%s: frame %ld", job_input_name(job), job->frame);
    ReadOptions options = {settings->max_pixels, settings->metadata == METADATA_ALL};
    Source *source = job->source ? job->source : source_open(job->input, error);
    Transfer transfer = {
        .reader = source ? reader_open(source, &options, error) : NULL,
        .input_name = job->frame ? name : job_input_name(job),
        .chain = &settings->chain,
        .engine = job->engine,
        .workers = job->workers ? job->workers : settings->workers,
        .memory = job->memory,
        .rivals = job->rivals,
        .images = job->images,
    };
    Reader *reader = transfer.reader;
    const Format *format = reader ? choose_format(job, reader) : NULL;
    Outcome outcome = {0};
    bool ok = reader && check_frames(settings, &reader->info, error) &&
                      decide(job, &outcome, format, &reader->info, error)
                  ? write_image(job, source, &transfer, format, &outcome, timings, error)
                  : FAIL_IN(error, "%s", transfer.input_name);
    if (reader && job->trailer)
        *job->trailer = reader->trailer;
    outcome_free(&outcome);
    reader_close(reader);
    if (!job->source)
        source_close(source);
    return ok;
}
