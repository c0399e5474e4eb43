#include "job/job.h"

#include "job/frame_sink.h"
#include "job/in_place.h"
#include "job/passthrough.h"

#include <stdio.h>

// A job while it runs.
typedef struct {
    const Job *job;
    char name[PATH_MAX + 32]; // of the input, for messages
    Source *source;           // NULL for a blank canvas
    Reader *reader;
    Timeline timeline;
    MeasuredChain measured;
    OutputSpec output_spec;
    Passthrough passthrough;
    FrameSink frame_sink;
    Sequence *sequence;
} Work;

// Leaves the source at the image's end, for those who look at what follows.
static bool finish_input(const Work *work, Error *error) {
    const Job *job = work->job;
    Reader *reader = work->reader;
    if (job->source && job->settings->first_frame && reader->skip_rest)
        return reader->skip_rest(reader, error) || FAIL_IN(error, "%s", work->name);
    return !job->settings->in_place ||
           in_place_finish(job->settings, reader, &work->passthrough, work->frame_sink.sink,
                           error) ||
           FAIL_IN(error, "%s", work->name);
}

static bool passes_through(const Work *work) {
    return work->passthrough.copies || work->passthrough.keeps_extras;
}

// A pipeline that takes the input through `chain`, and has no output yet.
static ImagePipeline pipeline_from_input(const Work *work, const Chain *chain) {
    return (ImagePipeline){
        .reader = work->reader,
        .to_srgb = work->output_spec.to_srgb,
        .chain = chain,
        .engine = work->job->engine,
        .background = work->output_spec.background,
        .color = &work->output_spec.info.color,
        .sequence = work->sequence,
        .workers = work->frame_sink.workers,
        .memory = work->job->memory,
    };
}

static bool filter_frame(const Work *work, int frame, Timings *timings, Error *error) {
    const Job *job = work->job;
    const OutputSpec *output_spec = &work->output_spec;
    int count = work->timeline.count;
    char name[sizeof work->name + 32];
    snprintf(name, sizeof name,
             work->timeline.is_still || count == 1 || passes_through(work) ? "%s" : "%s: frame %d",
             work->name, frame + 1);
    bool moves = chain_first_animated(&job->settings->chain);
    Chain evaluated;
    ImagePipeline pipeline = pipeline_from_input(work, &evaluated);
    pipeline.input_name = name;
    pipeline.writer = work->frame_sink.writer;
    pipeline.output_name = work->frame_sink.name;
    pipeline.output_format = output_spec->info.format;
    pipeline.canvas[0] = moves ? output_spec->info.width : 0;
    pipeline.canvas[1] = moves ? output_spec->info.height : 0;
    if (work->timeline.measured) {
        pipeline.pixels = measured_frame(work->timeline.measured, frame);
        pipeline.reader = NULL;
        pipeline.to_srgb = NULL;
    }
    if (passes_through(work))
        return frame > 0 ||
               passthrough_run(&work->passthrough, &pipeline, &output_spec->info,
                               &job->settings->encode, work->frame_sink.sink, timings, error);
    bool ok = timeline_evaluate(&work->timeline, frame, &evaluated, error) &&
              image_pipeline_run(&pipeline, timings, error);
    chain_free_evaluated(&evaluated);
    return ok;
}

static bool run_frames(Work *work, Timings *timings, Error *error) {
    Sequence *sequence = work->sequence;
    int count = work->timeline.count;
    for (int frame = 0; frame < count; frame++) {
        bool is_last = frame == count - 1;
        if (!frame_sink_begin_frame(&work->frame_sink, sequence->frame, error))
            return false;
        sequence->interval = work->frame_sink.writer->delay =
            timeline_delay(&work->timeline, frame);
        if (!filter_frame(work, frame, timings, error) || (is_last && !finish_input(work, error)) ||
            !frame_sink_end_frame(&work->frame_sink, is_last, error))
            return false;
        sequence->frame++;
        sequence->seconds += sequence->interval;
    }
    return true;
}

static bool open_input(Work *work, Error *error) {
    const Job *job = work->job;
    const Settings *settings = job->settings;
    bool wants_extras = settings->in_place && !settings->drops_extras;
    ReadOptions options = {
        .max_pixels = settings->max_pixels,
        .wants_all_metadata = settings->metadata == METADATA_ALL,
        .salvages = settings->salvages,
        .wants_credits = settings->metadata == METADATA_SAFE || wants_extras,
        .wants_extras = wants_extras,
        .may_copy = passthrough_may_copy(settings),
    };
    if (settings->size[0]) {
        work->reader = reader_open_blank(settings->size[0], settings->size[1], &options, error);
    } else {
        work->source = job->source ? job->source : source_open(job->input, error);
        work->reader = work->source ? reader_open(work->source, &options, error) : NULL;
    }
    return work->reader != NULL;
}

static FrameTiming timing_of(const void *timeline, int frame) {
    return (FrameTiming){timeline_time(timeline, frame), timeline_delay(timeline, frame)};
}

// Makes the input ready for the first frame. If steps measure the image, that reads all of it.
static bool prepare_frames(Work *work, Error *error) {
    const Settings *settings = work->job->settings;
    Timeline *timeline = &work->timeline;
    work->sequence->is_still = timeline->is_still;
    if (!work->source && settings->background.alpha > 0)
        reader_paint_blank(work->reader, work->output_spec.background);
    if (!chain_measures(&settings->chain))
        return true;
    MeasureRequest request = {pipeline_from_input(work, &settings->chain), settings->max_pixels,
                              timeline->count, timing_of, timeline};
    if (!measure_chain(&work->measured, &request, error))
        return false;
    timeline->measured = &work->measured;
    work->sequence->is_still &= work->measured.frame_count == 1;
    return output_spec_take_measured(&work->output_spec, timeline, work->frame_sink.format,
                                     &work->reader->info, error);
}

static bool decide(Work *work, Error *error) {
    const Job *job = work->job;
    const Settings *settings = job->settings;
    Reader *reader = work->reader;
    OutputSpec *output_spec = &work->output_spec;
    const Format *format = work->frame_sink.format =
        settings->in_place && reader->variant ? reader->variant
                                              : frame_sink_choose_format(job, reader->format);
    if (settings->heeded_options)
        *settings->heeded_options |= format->options;
    if (format_check_writable(format, error) &&
        timeline_make(&work->timeline, settings, reader, error) &&
        output_spec_decide(output_spec, &work->timeline, format, &reader->info, error) &&
        passthrough_decide(&work->passthrough, job, reader, format, output_spec, error) &&
        (!settings->in_place || in_place_check_start(settings, reader, &output_spec->info.metadata,
                                                     &work->passthrough, error)) &&
        prepare_frames(work, error) &&
        output_spec_settle(output_spec, settings, format, &reader->info, &work->passthrough, error))
        return true;
    if (error->kind == ERROR_USAGE)
        error->kind = job_refusal_kind(job);
    return false;
}

static void warn(const Work *work, const char *text) {
    Error warning;
    error_set(&warning, ERROR_NONE, "%s", text);
    error_prefix(&warning, "%s: warning", work->name);
    work->job->settings->warn(&warning);
}

static void give_warnings(const Work *work, bool leaves_original) {
    const Settings *settings = work->job->settings;
    const ImageInfo *input = &work->reader->info;
    if (reader_has_warning(work->reader))
        warn(work, work->reader->warning.message);
    if (leaves_original)
        warn(work, "another hard link to it still holds the unredacted original");
    bool asked_to_keep =
        settings->format_options & work->frame_sink.format->options & OPTION_QUALITY &&
        !settings->encode.quality;
    if (asked_to_keep && !input->coding.quality && !settings->encode.lossless &&
        !(input->is_lossless_webp && work->frame_sink.format == work->reader->format) &&
        work->job->frame <= 1)
        warn(work, "it has no quality of its own for -q keep, so the default is used");
}

bool job_run(const Job *job, Timings *timings, Error *error) {
    Sequence own = job_new_sequence(job);
    Work work = {
        .job = job,
        .frame_sink = {.job = job,
                       .info = &work.output_spec.info,
                       .workers = job->workers ? job->workers : job->settings->workers},
        .sequence = job->sequence ? job->sequence : &own,
    };
    snprintf(work.name, sizeof work.name, job->frame ? "%s: frame %ld" : "%s", job_input_name(job),
             job->frame);
    bool leaves_original =
        job->settings->in_place && in_place_leaves_original(job->settings, job->input);
    bool ok = open_input(&work, error) && decide(&work, error)
                  ? frame_sink_check(&work.frame_sink, work.sequence->frame, error) &&
                        run_frames(&work, timings, error)
                  : FAIL_IN(error, "%s", work.name);
    if (ok && job->settings->warn)
        give_warnings(&work, leaves_original);
    if (work.reader && job->trailer)
        *job->trailer = work.reader->trailer;
    frame_sink_close(&work.frame_sink);
    sequence_free(&own);
    measured_chain_free(&work.measured);
    output_spec_free(&work.output_spec);
    reader_close(work.reader);
    if (!job->source)
        source_close(work.source);
    return ok;
}
