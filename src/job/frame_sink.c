#include "job/frame_sink.h"

#include "base/fingerprint.h"
#include "base/paths.h"
#include "job/stream_animation.h"

static StreamAnimation *stream_animation_of(const FrameSink *frame_sink) {
    return frame_sink->job->sequence ? frame_sink->job->sequence->animation : NULL;
}

bool frame_sink_is_animation(const FrameSink *frame_sink) {
    return stream_animation_of(frame_sink) ||
           (frame_sink->info->frames > 1 && frame_sink->format->animation &&
            !frame_sink->job->numbered);
}

// The file's name is included because its extension may have chosen the format.
uint64_t frame_sink_fingerprint(uint64_t job, const char *path, long number) {
    return job ? fingerprint_add_number(fingerprint_add_text(job, basename(path)), number) : 0;
}

static bool number_path(const Job *job, long frame, char path[PATH_MAX], Error *error) {
    const char *name = job->input               ? basename(job->input)
                       : job->settings->size[0] ? "canvas"
                                                : "stdin";
    Input input = {job_input_name(job), job->relative ? job->relative : name, false};
    return destination_path(job->numbered, input, frame + 1, path, error);
}

// Without -f the output has the input's format, or the member of its family that the output's
// extension names: a .ppm file must stay RGB.
const Format *frame_sink_choose_format(const Job *job, const Format *input) {
    if (job->settings->format)
        return job->settings->format;
    Error ignored;
    char numbered[PATH_MAX];
    const char *path =
        job->numbered && number_path(job, 0, numbered, &ignored) ? numbered : job->output;
    const Format *named = path ? format_of_path(path, &ignored) : NULL;
    return named && format_belongs_to(named, input) ? named : input;
}

static bool check_numbered(const FrameSink *frame_sink, long first, Error *error) {
    const Job *job = frame_sink->job;
    for (long frame = first; frame < first + frame_sink->info->frames; frame++) {
        char path[PATH_MAX];
        if (!number_path(job, frame, path, error))
            return false;
        if (!job->settings->size[0] && paths_are_one_file(job->input, path))
            return FAIL(error, ERROR_USAGE, "%s: the output is also the input; give another name",
                        path);
    }
    return true;
}

bool frame_sink_check(const FrameSink *frame_sink, long first, Error *error) {
    const Job *job = frame_sink->job;
    int frames = frame_sink->info->frames;
    if (job->numbered)
        return check_numbered(frame_sink, first, error);
    if (frames == 1 || frame_sink_is_animation(frame_sink) || job->output_is_stream)
        return true;
    if (job->settings->frames)
        return FAIL(error, job_refusal_kind(job),
                    "%s: a %s file cannot hold %d frames; use png or webp, or {frame} in the name",
                    job->output, frame_sink->format->name, frames);
    return FAIL(
        error, ERROR_IMAGE,
        "%s: it is an animation of %d frames, which a %s file cannot hold; use png or webp, "
        "{frame} in the name, or --first-frame",
        job_input_name(job), frames, frame_sink->format->name);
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

Sink *frame_sink_open_sink(const Job *job, const char *path, long frame, Error *error) {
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
        .fingerprint =
            frame_sink_fingerprint(job->fingerprint, path, job->numbered ? frame + 1 : 0),
    };
    return sink_open_with(path, options, error);
}

static Writer *open_writer(const FrameSink *frame_sink, Error *error) {
    const EncodeOptions *options = &frame_sink->job->settings->encode;
    StreamAnimation *shared = stream_animation_of(frame_sink);
    if (shared)
        return (shared->writer ||
                stream_animation_open(shared, frame_sink->format, frame_sink->sink,
                                      frame_sink->info, options, frame_sink->workers, error)) &&
                       stream_animation_add_frame(shared, frame_sink->info, error)
                   ? shared->writer
                   : NULL;
    return frame_sink_is_animation(frame_sink)
               ? animation_writer_open(frame_sink->format, frame_sink->sink, frame_sink->info,
                                       options, frame_sink->workers, error)
               : writer_open(frame_sink->format, frame_sink->sink, frame_sink->info, options,
                             error);
}

bool frame_sink_begin_frame(FrameSink *frame_sink, long frame, Error *error) {
    const Job *job = frame_sink->job;
    if (job->numbered && !number_path(job, frame, frame_sink->numbered, error))
        return false;
    frame_sink->name = job->numbered ? frame_sink->numbered : job_output_name(job);
    if (!frame_sink->sink)
        frame_sink->sink = frame_sink_open_sink(
            job, job->numbered ? frame_sink->numbered : job->output, frame, error);
    if (frame_sink->sink && !frame_sink->writer)
        frame_sink->writer = open_writer(frame_sink, error);
    return frame_sink->writer || FAIL_IN(error, "%s", frame_sink->name);
}

static void close_writer(FrameSink *frame_sink) {
    if (!stream_animation_of(frame_sink))
        writer_close(frame_sink->writer);
    frame_sink->writer = NULL;
}

bool frame_sink_end_frame(FrameSink *frame_sink, bool is_last, Error *error) {
    const Job *job = frame_sink->job;
    bool ends_file = job->numbered || (is_last && !job->sink);
    bool ok = ends_file ? sink_commit(frame_sink->sink, job->settings->in_place, error)
                        : sink_flush(frame_sink->sink, error);
    if (ends_file && job->has_written)
        *job->has_written |= !sink_was_skipped(frame_sink->sink);
    if (ends_file)
        frame_sink_close(frame_sink);
    else if (stream_animation_of(frame_sink) || !frame_sink_is_animation(frame_sink))
        close_writer(frame_sink);
    return ok || FAIL_IN(error, "%s", frame_sink->name);
}

void frame_sink_close(FrameSink *frame_sink) {
    close_writer(frame_sink);
    if (frame_sink->sink != frame_sink->job->sink)
        sink_close(frame_sink->sink);
    frame_sink->sink = NULL;
}
