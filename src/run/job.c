#include "run/job.h"

static ImageInfo describe_output(const Settings *settings, const Format *format,
                                 const ImageInfo *input) {
    ImageInfo output = *input;
    PixelFormat wanted = plan_result_format(&settings->chain, input->format);
    if (settings->depth)
        wanted.depth = settings->depth;
    output.format = format->storable(wanted);
    return output;
}

static bool write_image(const Job *job, Reader *reader, const char *input_name, Timings *timings,
                        Error *error) {
    const Settings *settings = job->settings;
    const Format *format = settings->format ? settings->format : reader->format;
    const char *name = job->output ? job->output : "standard output";
    ImageInfo info = describe_output(settings, format, &reader->info);
    Sink *sink = sink_open(job->output, error);
    Transfer transfer = {
        .reader = reader,
        .input_name = input_name,
        .chain = &settings->chain,
        .engine = job->engine,
        .writer = sink ? writer_open(format, sink, &info, &settings->encode, error) : NULL,
        .output_name = name,
        .output_format = info.format,
        .background = settings->background,
        .workers = settings->workers,
    };
    bool ok = (transfer.writer || FAIL_IN(error, "%s", name)) &&
              transfer_run(&transfer, timings, error) &&
              (sink_commit(sink, error) || FAIL_IN(error, "%s", name));
    writer_close(transfer.writer);
    sink_close(sink);
    return ok;
}

bool job_run(const Job *job, Timings *timings, Error *error) {
    const char *name = job->input ? job->input : "standard input";
    Source *source = source_open(job->input, error);
    Reader *reader = source ? reader_open(source, job->settings->max_pixels, error) : NULL;
    bool ok = reader ? write_image(job, reader, name, timings, error) : FAIL_IN(error, "%s", name);
    reader_close(reader);
    source_close(source);
    return ok;
}
