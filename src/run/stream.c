#include "run/stream.h"

// A stream's length is not known; this is enough for the fastest shader to pay.
enum { EXPECTED_FRAMES = 1000 };

static bool run_frames(Job job, Timings *timings, Error *error) {
    Trailer trailer = {0};
    job.trailer = &trailer;
    job.images = EXPECTED_FRAMES;
    job.output_is_stream = true;
    for (job.frame = 1; job.frame == 1 || skip_to_next_image(job.source, trailer); job.frame++)
        if (!job_run(&job, timings, error))
            return false;
    return !source_has_failed(job.source) || source_fail(job.source, error) ||
           FAIL_IN(error, "%s", job_input_name(&job));
}

bool stream_run(Job job, Timings *timings, Error *error) {
    job.source = source_open(job.input, error);
    if (!job.source)
        return FAIL_IN(error, "%s", job_input_name(&job));
    Sequence sequence = job_new_sequence(&job);
    job.sequence = &sequence;
    job.sink = job.numbered ? NULL : sink_open(job.output, error);
    bool ok = (job.numbered || job.sink || FAIL_IN(error, "%s", job_output_name(&job))) &&
              run_frames(job, timings, error) &&
              (job.numbered || sink_commit(job.sink, false, error) ||
               FAIL_IN(error, "%s", job_output_name(&job)));
    sequence_free(&sequence);
    sink_close(job.sink);
    source_close(job.source);
    return ok;
}
