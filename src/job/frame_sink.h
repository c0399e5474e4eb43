// Where a job's frames go: into one animation, into numbered files, or one after another into a
// stream.
#pragma once

#include "job/job_spec.h"

// Set the first four members, and start with the rest zero.
typedef struct {
    const Job *job;
    const Format *format;
    ImageInfo *info; // of the output, with the number of its frames
    int workers;

    const char *name; // for messages
    Writer *writer;
    Sink *sink;
    char numbered[PATH_MAX];
} FrameSink;

const Format *frame_sink_choose_format(const Job *job, const Format *input);

// Whether the frames go into an animation, and not each into a still of its own.
bool frame_sink_is_animation(const FrameSink *frame_sink);

// The fingerprint to stamp an output with, given that of its job. `number` is the output's {frame},
// or 0.
uint64_t frame_sink_fingerprint(uint64_t job, const char *path, long number);

// Refuses an output that cannot hold the frames, or that would overwrite the input. `first` is the
// number of the first frame, from 0.
bool frame_sink_check(const FrameSink *frame_sink, long first, Error *error);

// Returns the job's own sink if it has one. Otherwise it opens `path`, unless a step reads that
// image.
Sink *frame_sink_open_sink(const Job *job, const char *path, long frame, Error *error);

// Makes `name` and `writer` ready for the frame.
bool frame_sink_begin_frame(FrameSink *frame_sink, long frame, Error *error);

// Commits the file if this frame completes it, and otherwise flushes it.
bool frame_sink_end_frame(FrameSink *frame_sink, bool is_last, Error *error);

// Closes the writer, and discards any file that was not committed.
void frame_sink_close(FrameSink *frame_sink);
