#include "job/job.h"

#include "job/frame_sink.h"
#include "job/in_place.h"
#include "job/passthrough.h"

#include <stdio.h>

// The state of a job while it runs.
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
} JobState;

// Moves the source to the end of the image, for a stream or --in-place, which read what follows.
static bool finish_input(const JobState *state, Error *error) {
    const Job *job = state->job;
    Reader *reader = state->reader;
    if (job->source && job->settings->first_frame && reader->skip_rest)
        return reader->skip_rest(reader, error) || FAIL_IN(error, "%s", state->name);
    return !job->settings->in_place ||
           in_place_finish(job->settings, reader, &state->passthrough, state->frame_sink.sink,
                           error) ||
           FAIL_IN(error, "%s", state->name);
}

static bool passes_through(const JobState *state) {
    return state->passthrough.copies || state->passthrough.keeps_extras;
}

// A pipeline that takes the input through `chain`, and has no output yet.
static ImagePipeline pipeline_from_input(const JobState *state, const Chain *chain) {
    return (ImagePipeline){
        .reader = state->reader,
        .to_srgb = state->output_spec.to_srgb,
        .chain = chain,
        .engine = state->job->engine,
        .background = state->output_spec.background,
        .color = &state->output_spec.info.color,
        .sequence = state->sequence,
        .workers = state->frame_sink.workers,
        .memory = state->job->memory,
    };
}

static bool filter_frame(const JobState *state, int frame, Timings *timings, Error *error) {
    const Job *job = state->job;
    const OutputSpec *output_spec = &state->output_spec;
    int count = state->timeline.count;
    char name[sizeof state->name + 32];
    snprintf(name, sizeof name,
             state->timeline.is_still || count == 1 || passes_through(state) ? "%s"
                                                                             : "%s: frame %d",
             state->name, frame + 1);
    bool moves = chain_first_animated(&job->settings->chain);
    Chain evaluated;
    ImagePipeline pipeline = pipeline_from_input(state, &evaluated);
    pipeline.input_name = name;
    pipeline.writer = state->frame_sink.writer;
    pipeline.output_name = state->frame_sink.name;
    pipeline.output_format = output_spec->info.format;
    pipeline.canvas[0] = moves ? output_spec->info.width : 0;
    pipeline.canvas[1] = moves ? output_spec->info.height : 0;
    if (state->timeline.measured) {
        pipeline.pixels = measured_frame(state->timeline.measured, frame);
        pipeline.reader = NULL;
        pipeline.to_srgb = NULL;
    }
    if (passes_through(state))
        return frame > 0 ||
               passthrough_run(&state->passthrough, &pipeline, &output_spec->info,
                               &job->settings->encode, state->frame_sink.sink, timings, error);
    bool ok = timeline_evaluate(&state->timeline, frame, &evaluated, error) &&
              image_pipeline_run(&pipeline, timings, error);
    chain_free_evaluated(&evaluated);
    return ok;
}

static bool run_frames(JobState *state, Timings *timings, Error *error) {
    Sequence *sequence = state->sequence;
    int count = state->timeline.count;
    for (int frame = 0; frame < count; frame++) {
        bool is_last = frame == count - 1;
        if (!frame_sink_begin_frame(&state->frame_sink, sequence->frame, error))
            return false;
        sequence->interval = state->frame_sink.writer->delay =
            timeline_delay(&state->timeline, frame);
        if (!filter_frame(state, frame, timings, error) ||
            (is_last && !finish_input(state, error)) ||
            !frame_sink_end_frame(&state->frame_sink, is_last, error))
            return false;
        sequence->frame++;
        sequence->seconds += sequence->interval;
    }
    return true;
}

static bool open_input(JobState *state, Error *error) {
    const Job *job = state->job;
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
        state->reader = reader_open_blank(settings->size[0], settings->size[1], &options, error);
    } else {
        state->source = job->source ? job->source : source_open(job->input, error);
        state->reader = state->source ? reader_open(state->source, &options, error) : NULL;
    }
    return state->reader != NULL;
}

static FrameTiming timing_of(const void *timeline, int frame) {
    return (FrameTiming){timeline_time(timeline, frame), timeline_delay(timeline, frame)};
}

// Makes the input ready for the first frame. If steps measure the image, that reads all of it.
static bool prepare_frames(JobState *state, Error *error) {
    const Settings *settings = state->job->settings;
    Timeline *timeline = &state->timeline;
    state->sequence->is_still = timeline->is_still;
    if (!state->source && settings->background.alpha > 0)
        reader_paint_blank(state->reader, state->output_spec.background);
    if (!chain_measures(&settings->chain))
        return true;
    MeasureRequest request = {pipeline_from_input(state, &settings->chain), settings->max_pixels,
                              timeline->count, timing_of, timeline};
    if (!measure_chain(&state->measured, &request, error))
        return false;
    timeline->measured = &state->measured;
    state->sequence->is_still &= state->measured.frame_count == 1;
    return output_spec_take_measured(&state->output_spec, timeline, state->frame_sink.format,
                                     &state->reader->info, error);
}

static bool decide(JobState *state, Error *error) {
    const Job *job = state->job;
    const Settings *settings = job->settings;
    Reader *reader = state->reader;
    OutputSpec *output_spec = &state->output_spec;
    const Format *format = state->frame_sink.format =
        settings->in_place && reader->variant ? reader->variant
                                              : frame_sink_choose_format(job, reader->format);
    if (settings->heeded_options)
        *settings->heeded_options |= format->options;
    if (format_check_writable(format, error) &&
        timeline_make(&state->timeline, settings, reader, error) &&
        output_spec_decide(output_spec, &state->timeline, format, &reader->info, error) &&
        passthrough_decide(&state->passthrough, job, reader, format, output_spec, error) &&
        (!settings->in_place || in_place_check_start(settings, reader, &output_spec->info.metadata,
                                                     &state->passthrough, error)) &&
        prepare_frames(state, error) &&
        output_spec_settle(output_spec, settings, format, &reader->info, &state->passthrough,
                           error))
        return true;
    if (error->kind == ERROR_USAGE)
        error->kind = job_refusal_kind(job);
    return false;
}

static void warn(const JobState *state, const char *text) {
    Error warning;
    error_set(&warning, ERROR_NONE, "%s", text);
    error_prefix(&warning, "%s: warning", state->name);
    state->job->settings->warn(&warning);
}

static void give_warnings(const JobState *state, bool leaves_original) {
    const Settings *settings = state->job->settings;
    const ImageInfo *input = &state->reader->info;
    if (reader_has_warning(state->reader))
        warn(state, state->reader->warning.message);
    if (leaves_original)
        warn(state, "another hard link to it still holds the unredacted original");
    bool asked_to_keep =
        settings->format_options & state->frame_sink.format->options & OPTION_QUALITY &&
        !settings->encode.quality;
    if (asked_to_keep && !input->coding.quality && !settings->encode.lossless &&
        !(input->is_lossless_webp && state->frame_sink.format == state->reader->format) &&
        state->job->frame <= 1)
        warn(state, "it has no quality of its own for -q keep, so the default is used");
}

bool job_run(const Job *job, Timings *timings, Error *error) {
    Sequence own = job_new_sequence(job);
    JobState state = {
        .job = job,
        .frame_sink = {.job = job,
                       .info = &state.output_spec.info,
                       .workers = job->workers ? job->workers : job->settings->workers},
        .sequence = job->sequence ? job->sequence : &own,
    };
    snprintf(state.name, sizeof state.name, job->frame ? "%s: frame %ld" : "%s",
             job_input_name(job), job->frame);
    bool leaves_original =
        job->settings->in_place && in_place_leaves_original(job->settings, job->input);
    bool ok = open_input(&state, error) && decide(&state, error)
                  ? frame_sink_check(&state.frame_sink, state.sequence->frame, error) &&
                        run_frames(&state, timings, error)
                  : FAIL_IN(error, "%s", state.name);
    if (ok && job->settings->warn)
        give_warnings(&state, leaves_original);
    if (state.reader && job->trailer)
        *job->trailer = state.reader->trailer;
    frame_sink_close(&state.frame_sink);
    sequence_free(&own);
    measured_chain_free(&state.measured);
    output_spec_free(&state.output_spec);
    reader_close(state.reader);
    if (!job->source)
        source_close(state.source);
    return ok;
}
