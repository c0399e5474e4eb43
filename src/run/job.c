#include "run/job.h"

#include "run/outcome.h"
#include "run/outlet.h"

#include <stdio.h>

// A job while it runs.
typedef struct {
    const Job *job;
    char name[PATH_MAX + 32]; // of the input, for messages
    Source *source;           // NULL for a blank canvas
    Reader *reader;
    Timeline timeline;
    Outcome outcome;
    Outlet outlet;
    Sequence *sequence;
} Work;

const char *job_input_name(const Job *job) {
    return job->input ? job->input : job->settings->size[0] ? "--size" : "standard input";
}

const char *job_output_name(const Job *job) {
    return job->output ? job->output : "standard output";
}

// Leaves the source at the image's end, for those who look at what follows.
static bool finish_input(const Work *work, Error *error) {
    const Job *job = work->job;
    Reader *reader = work->reader;
    if (job->source && job->settings->first_frame && reader->skip_rest)
        return reader->skip_rest(reader, error) || FAIL_IN(error, "%s", work->name);
    return !job->settings->in_place || !reader_has_successor(reader, work->source) ||
           FAIL(error, ERROR_IMAGE,
                "%s: it holds further images, which --in-place would lose; see --stream",
                job->input);
}

static bool transfer_frame(const Work *work, int frame, Timings *timings, Error *error) {
    const Job *job = work->job;
    const Outcome *outcome = &work->outcome;
    int count = work->timeline.count;
    char name[sizeof work->name + 32];
    snprintf(name, sizeof name, work->timeline.is_still || count == 1 ? "%s" : "%s: frame %d",
             work->name, frame + 1);
    bool moves = chain_first_motion(&job->settings->chain);
    Chain pose;
    Transfer transfer = {
        .reader = work->reader,
        .input_name = name,
        .to_srgb = outcome->to_srgb,
        .chain = &pose,
        .engine = job->engine,
        .writer = work->outlet.writer,
        .output_name = work->outlet.name,
        .output_format = outcome->info.format,
        .background = outcome->background,
        .color = &outcome->info.color,
        .canvas = {moves ? outcome->info.width : 0, moves ? outcome->info.height : 0},
        .sequence = work->sequence,
        .workers = work->outlet.workers,
        .memory = job->memory,
        .rivals = job->rivals,
        .images = MAX(job->images, 1) * count,
    };
    bool ok = timeline_pose(&work->timeline, frame, &pose, error) &&
              transfer_run(&transfer, timings, error);
    chain_free_pose(&pose);
    return ok;
}

static bool run_frames(Work *work, Timings *timings, Error *error) {
    Sequence *sequence = work->sequence;
    int count = work->timeline.count;
    sequence->is_still = work->timeline.is_still;
    for (int frame = 0; frame < count; frame++) {
        bool is_last = frame == count - 1;
        if (!outlet_begin_frame(&work->outlet, sequence->frame, error))
            return false;
        sequence->interval = work->outlet.writer->delay = timeline_delay(&work->timeline, frame);
        if (!transfer_frame(work, frame, timings, error) ||
            (is_last && !finish_input(work, error)) ||
            !outlet_end_frame(&work->outlet, is_last, error))
            return false;
        sequence->frame++;
        sequence->seconds += sequence->interval;
    }
    return true;
}

static bool open_input(Work *work, Error *error) {
    const Job *job = work->job;
    const Settings *settings = job->settings;
    ReadOptions options = {settings->max_pixels, settings->metadata == METADATA_ALL,
                           settings->salvages};
    if (settings->size[0]) {
        work->reader = reader_open_blank(settings->size[0], settings->size[1], &options, error);
    } else {
        work->source = job->source ? job->source : source_open(job->input, error);
        work->reader = work->source ? reader_open(work->source, &options, error) : NULL;
    }
    return work->reader != NULL;
}

static bool decide(Work *work, Error *error) {
    const Job *job = work->job;
    work->outlet.format = outlet_choose_format(job, work->reader->format);
    if (timeline_make(&work->timeline, job->settings, work->reader, error) &&
        outcome_decide(&work->outcome, &work->timeline, work->outlet.format, &work->reader->info,
                       error))
        return true;
    if (error->kind == ERROR_USAGE)
        error->kind = job_refusal_kind(job);
    return false;
}

bool job_run(const Job *job, Timings *timings, Error *error) {
    Sequence own = job_new_sequence(job);
    Work work = {
        .job = job,
        .outlet = {.job = job,
                   .info = &work.outcome.info,
                   .workers = job->workers ? job->workers : job->settings->workers},
        .sequence = job->sequence ? job->sequence : &own,
    };
    snprintf(work.name, sizeof work.name, job->frame ? "%s: frame %ld" : "%s", job_input_name(job),
             job->frame);
    bool ok = open_input(&work, error) && decide(&work, error)
                  ? outlet_check(&work.outlet, work.sequence->frame, error) &&
                        run_frames(&work, timings, error)
                  : FAIL_IN(error, "%s", work.name);
    if (ok && work.reader->warning.message[0]) {
        error_prefix(&work.reader->warning, "%s: warning", work.name);
        job->settings->warn(&work.reader->warning);
    }
    if (work.reader && job->trailer)
        *job->trailer = work.reader->trailer;
    outlet_close(&work.outlet);
    sequence_free(&own);
    outcome_free(&work.outcome);
    reader_close(work.reader);
    if (!job->source)
        source_close(work.source);
    return ok;
}
