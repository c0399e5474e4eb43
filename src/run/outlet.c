#include "run/outlet.h"

#include "base/fingerprint.h"
#include "base/paths.h"
#include "run/stream_animation.h"

static StreamAnimation *stream_animation_of(const Outlet *outlet) {
    return outlet->job->sequence ? outlet->job->sequence->animation : NULL;
}

bool outlet_is_animation(const Outlet *outlet) {
    return stream_animation_of(outlet) ||
           (outlet->info->frames > 1 && outlet->format->animation && !outlet->job->numbered);
}

// The name counts because its extension may have chosen the format.
uint64_t outlet_fingerprint(uint64_t job, const char *path, long number) {
    return job ? fingerprint_add_number(fingerprint_add_text(job, basename(path)), number) : 0;
}

static bool number_path(const Job *job, long frame, char path[PATH_MAX], Error *error) {
    const char *name = job->input               ? basename(job->input)
                       : job->settings->size[0] ? "canvas"
                                                : "stdin";
    Input input = {job_input_name(job), job->relative ? job->relative : name, false};
    return destination_path(job->numbered, input, frame + 1, path, error);
}

// A file that keeps its name must stay what its name says, and .ppm says colour.
const Format *outlet_choose_format(const Job *job, const Format *input) {
    if (job->settings->format)
        return job->settings->format;
    Error ignored;
    char numbered[PATH_MAX];
    const char *path =
        job->numbered && number_path(job, 0, numbered, &ignored) ? numbered : job->output;
    const Format *named = path ? format_of_path(path, &ignored) : NULL;
    return named && format_belongs_to(named, input) ? named : input;
}

static bool check_numbered(const Outlet *outlet, long first, Error *error) {
    const Job *job = outlet->job;
    for (long frame = first; frame < first + outlet->info->frames; frame++) {
        char path[PATH_MAX];
        if (!number_path(job, frame, path, error))
            return false;
        if (!job->settings->size[0] && paths_are_one_file(job->input, path))
            return FAIL(error, ERROR_USAGE, "%s: the output is also the input; give another name",
                        path);
    }
    return true;
}

bool outlet_check(const Outlet *outlet, long first, Error *error) {
    const Job *job = outlet->job;
    int frames = outlet->info->frames;
    if (job->numbered)
        return check_numbered(outlet, first, error);
    if (frames == 1 || outlet_is_animation(outlet) || job->output_is_stream)
        return true;
    if (job->settings->frames)
        return FAIL(error, job_refusal_kind(job),
                    "%s: a %s file cannot hold %d frames; use png or webp, or {frame} in the name",
                    job->output, outlet->format->name, frames);
    return FAIL(
        error, ERROR_IMAGE,
        "%s: it is an animation of %d frames, which a %s file cannot hold; use png or webp, "
        "{frame} in the name, or --first-frame",
        job_input_name(job), frames, outlet->format->name);
}

static bool is_read_by_a_step(const Chain *chain, const char *path) {
    for (int i = 0; i < chain->count; i++) {
        const Blob *images = &chain->steps[i].images;
        for (size_t k = 0; k < BLOB_COUNT(images, StepImage); k++)
            if (paths_are_one_file(BLOB_ITEMS(images, StepImage)[k].path, path))
                return true;
    }
    return false;
}

Sink *outlet_open_sink(const Job *job, const char *path, long frame, Error *error) {
    if (job->sink)
        return job->sink;
    if (is_read_by_a_step(&job->settings->chain, path)) {
        error_set(error, job_refusal_kind(job),
                  "a step reads this image, so it cannot be the output");
        return NULL;
    }
    SinkOptions options = {
        .makes_folders = job->makes_folders || job->numbered,
        .keeps_existing = job->settings->keeps_existing,
        .fingerprint = outlet_fingerprint(job->fingerprint, path, job->numbered ? frame + 1 : 0),
    };
    return sink_open_with(path, options, error);
}

static Writer *open_writer(const Outlet *outlet, Error *error) {
    const EncodeOptions *options = &outlet->job->settings->encode;
    StreamAnimation *shared = stream_animation_of(outlet);
    if (shared)
        return (shared->writer ||
                stream_animation_open(shared, outlet->format, outlet->sink, outlet->info, options,
                                      outlet->workers, error)) &&
                       stream_animation_add_frame(shared, outlet->info, error)
                   ? shared->writer
                   : NULL;
    return outlet_is_animation(outlet)
               ? animation_writer_open(outlet->format, outlet->sink, outlet->info, options,
                                       outlet->workers, error)
               : writer_open(outlet->format, outlet->sink, outlet->info, options, error);
}

bool outlet_begin_frame(Outlet *outlet, long frame, Error *error) {
    const Job *job = outlet->job;
    if (job->numbered && !number_path(job, frame, outlet->numbered, error))
        return false;
    outlet->name = job->numbered ? outlet->numbered : job_output_name(job);
    if (!outlet->sink)
        outlet->sink =
            outlet_open_sink(job, job->numbered ? outlet->numbered : job->output, frame, error);
    if (outlet->sink && !outlet->writer)
        outlet->writer = open_writer(outlet, error);
    return outlet->writer || FAIL_IN(error, "%s", outlet->name);
}

static void close_writer(Outlet *outlet) {
    if (!stream_animation_of(outlet))
        writer_close(outlet->writer);
    outlet->writer = NULL;
}

bool outlet_end_frame(Outlet *outlet, bool is_last, Error *error) {
    const Job *job = outlet->job;
    bool ends_file = job->numbered || (is_last && !job->sink);
    bool ok = ends_file ? sink_commit(outlet->sink, job->settings->in_place, error)
                        : sink_flush(outlet->sink, error);
    if (ends_file && job->has_written)
        *job->has_written |= !sink_was_skipped(outlet->sink);
    if (ends_file)
        outlet_close(outlet);
    else if (stream_animation_of(outlet) || !outlet_is_animation(outlet))
        close_writer(outlet);
    return ok || FAIL_IN(error, "%s", outlet->name);
}

void outlet_close(Outlet *outlet) {
    close_writer(outlet);
    if (outlet->sink != outlet->job->sink)
        sink_close(outlet->sink);
    outlet->sink = NULL;
}
