// Describes one job: its input, its output, and what it shares with other jobs. job.h runs it.
#pragma once

#include "job/destination.h"
#include "job/settings.h"
#include "pipeline/image_pipeline.h"

// Members that are left zero give the behaviour for a single file.
typedef struct {
    const Settings *settings;
    Engine *engine;
    const char *input;  // NULL for standard input
    const char *output; // NULL for standard output
    bool makes_folders;
    bool output_is_stream;       // it may take several images, one after another
    const Destination *numbered; // if each frame gets a file of its own, instead of `output`
    const char *relative;        // the input's relative path for `numbered`, or NULL

    int workers;    // 0 for the number in `settings`
    Budget *memory; // shared with jobs that run at the same time

    bool is_in_batch;
    uint64_t fingerprint; // of the command and the input, to stamp the outputs with; or 0
    bool *has_written;    // or NULL; it stays false if --no-clobber skipped every output
    // For a frame of a stream.
    long frame;
    Source *source;
    Sink *sink;
    Sequence *sequence; // the job moves it on past its frames
    Trailer *trailer;   // gets where the frame's previews lie
} Job;

// Makes the sequence that a job or a stream starts with.
static inline Sequence job_new_sequence(const Job *job) {
    return (Sequence){.seconds = job->settings->time};
}

// The kind of error for settings that do not suit the input. In a batch only that file fails, and
// the rest go on.
static inline ErrorKind job_refusal_kind(const Job *job) {
    return job->is_in_batch ? ERROR_IMAGE : ERROR_USAGE;
}

static inline const char *job_input_name(const Job *job) {
    return job->input ? job->input : job->settings->size[0] ? "--size" : "standard input";
}

static inline const char *job_output_name(const Job *job) {
    return job->output ? job->output : "standard output";
}
