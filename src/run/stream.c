#include "run/stream.h"

#include "base/paths.h"

// A stream's length is not known; this is enough for the fastest shader to pay.
enum { EXPECTED_FRAMES = 1000 };

static bool run_frames(Job job, const Destination *numbered, Timings *timings, Error *error) {
    Input input = {job.input, job.input ? basename(job.input) : "stdin", false};
    Trailer trailer = {0};
    job.trailer = &trailer;
    job.images = EXPECTED_FRAMES;
    job.makes_folders = numbered != NULL;
    for (job.frame = 1; job.frame == 1 || skip_to_next_image(job.source, trailer); job.frame++) {
        char output[PATH_MAX];
        if (numbered && !destination_path(numbered, input, job.frame, output, error))
            return false;
        if (numbered && paths_are_one_file(job.input, output))
            return FAIL(error, ERROR_USAGE, "%s: the output is also the input; give another name",
                        output);
        Job frame = job;
        frame.output = numbered ? output : job.output;
        if (!job_run(&frame, timings, error))
            return false;
    }
    return !source_has_failed(job.source) || source_fail(job.source, error) ||
           FAIL_IN(error, "%s", job_input_name(&job));
}

bool stream_run(Job job, const Destination *numbered, Timings *timings, Error *error) {
    job.source = source_open(job.input, error);
    if (!job.source)
        return FAIL_IN(error, "%s", job_input_name(&job));
    job.sink = numbered ? NULL : sink_open(job.output, error);
    bool ok = (numbered || job.sink || FAIL_IN(error, "%s", job_output_name(&job))) &&
              run_frames(job, numbered, timings, error) &&
              (numbered || sink_commit(job.sink, false, error) ||
               FAIL_IN(error, "%s", job_output_name(&job)));
    sink_close(job.sink);
    source_close(job.source);
    return ok;
}
