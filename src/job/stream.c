#include "job/stream.h"

#include "codec/animation_write.h"
#include "job/frame_sink.h"
#include "job/stream_animation.h"

static bool run_frames(Job job, Timings *timings, Error *error) {
    Trailer trailer = {0};
    job.trailer = &trailer;
    job.output_is_stream = true;
    for (job.frame = 1; job.frame == 1 || skip_to_next_image(job.source, trailer); job.frame++)
        if (!job_run(&job, timings, error))
            return false;
    return !source_has_failed(job.source) || source_fail(job.source, error) ||
           FAIL_IN(error, "%s", job_input_name(&job));
}

static bool finish_output(const Job *job, Error *error) {
    const StreamAnimation *animation = job->sequence->animation;
    return ((!animation || animation_writer_finish(animation->writer, error)) &&
            sink_commit(job->sink, false, error)) ||
           FAIL_IN(error, "%s", job_output_name(job));
}

bool stream_run(Job job, Timings *timings, Error *error) {
    job.source = source_open(job.input, error);
    if (!job.source)
        return FAIL_IN(error, "%s", job_input_name(&job));
    Sequence sequence = job_new_sequence(&job);
    job.sequence = &sequence;
    // Whoever reads a pipe waits for each image, so only a file becomes an animation.
    StreamAnimation animation = {0};
    if (!job.numbered && !job.output_is_stream && job.settings->format->animation)
        sequence.animation = &animation;
    job.sink = job.numbered ? NULL : frame_sink_open_sink(&job, job.output, 0, error);
    bool ok = (job.numbered || job.sink || FAIL_IN(error, "%s", job_output_name(&job))) &&
              run_frames(job, timings, error) && (job.numbered || finish_output(&job, error));
    stream_animation_free(&animation);
    sequence_free(&sequence);
    sink_close(job.sink);
    source_close(job.source);
    return ok;
}
