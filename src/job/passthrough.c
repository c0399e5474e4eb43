#include "job/passthrough.h"

#include "steps/steps.h"

// A resize or a transform may turn out to change nothing, as with enlarge=no.
static bool is_only_geometry(const Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        const StepKind *kind = chain->steps[i].kind;
        if (!step_kind_moves_pixels(kind) || kind->renders || kind->measure)
            return false;
    }
    return !chain_first_animated(chain);
}

bool passthrough_may_copy(const Settings *settings) {
    return is_only_geometry(&settings->chain) && !settings->salvages && !settings->frames &&
           (!settings->format || settings->format->remux);
}

static bool follow_pass(View *view, const Pass *pass) {
    const Effect *effect = pass->effects[0];
    if (effect->kind == EFFECT_TURN) {
        *view = view_turn(*view, effect->orientation);
        return true;
    }
    if (effect->kind != EFFECT_PLACE)
        return false;
    Span columns = {-effect->place.left, pass->output.width - effect->place.left};
    Span rows = {-effect->place.top, pass->output.height - effect->place.top};
    *view = view_crop(*view, columns, rows);
    return columns.first >= 0 && columns.end <= pass->input.width && rows.first >= 0 &&
           rows.end <= pass->input.height;
}

static bool has_resize(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind == &step_resize)
            return true;
    return false;
}

// Applies the chain to `view`. `is_view` says whether the chain only crops, flips and turns.
static bool follow_chain(View *view, bool *is_view, const Chain *chain,
                         const OutputSpec *output_spec, Error *error) {
    const ImageInfo *output = &output_spec->info;
    Shape input = {span_length(view->x.stored), span_length(view->y.stored), output->format};
    *is_view = false;
    // Planning a real resize builds its tables, which is too dear for this question.
    if (has_resize(chain) && (input.width != output->width || input.height != output->height))
        return true;
    Plan plan;
    bool ok = plan_build(
        &plan, &(PlanRequest){chain, input, output_spec->background, .output_depth = 8}, error);
    *is_view = ok;
    for (int i = 0; *is_view && i < plan.pass_count; i++)
        *is_view = follow_pass(view, &plan.passes[i]);
    plan_free(&plan);
    return ok;
}

// Whether the output has the input's frames, and its samples mean the same.
static bool keeps_samples(const Job *job, const Reader *reader, const OutputSpec *output_spec) {
    const Settings *settings = job->settings;
    const ImageInfo *input = &reader->info;
    if (output_spec->info.frames != input->frames ||
        (input->frames > 1 && (settings->fps || job->numbered)))
        return false;
    // The frames of a stream may have to be joined into one animation.
    if (job->frame && !job->numbered && reader->format->animation)
        return false;
    return !output_spec->to_srgb && formats_equal(input->format, output_spec->info.format);
}

// CMYK becomes sRGB, except with --in-place, which would lose the only copy of the inks.
static bool may_keep_inks(const Settings *settings, const ImageInfo *input) {
    return input->format.colors == CMYK && settings->in_place && !settings->drops_extras &&
           !settings->srgb && settings->metadata != METADATA_NONE;
}

static bool asks_for_encoding(const Settings *settings, const Reader *reader) {
    unsigned options = OPTION_QUALITY | OPTION_SUBSAMPLING | OPTION_PROGRESSIVE |
                       OPTION_COMPRESSION | OPTION_LOSSLESS;
    if (!settings->encode.quality) // -q keep
        options &= ~OPTION_QUALITY;
    // A palette and a depth below 8 are read as 8 bits, but are not what --depth 8 asks for.
    if (settings->depth && reader->format->options & OPTION_16_BITS)
        return true;
    return settings->format_options & reader->format->options & options;
}

bool passthrough_decide(Passthrough *passthrough, const Job *job, const Reader *reader,
                        const Format *format, const OutputSpec *output_spec, Error *error) {
    const Settings *settings = job->settings;
    const ImageInfo *input = &reader->info;
    bool keeps_inks = may_keep_inks(settings, input);
    if (!reader->copy || format != reader->format || !passthrough_may_copy(settings) ||
        (format->copies_only_in_place && !settings->in_place) ||
        !(keeps_inks || keeps_samples(job, reader, output_spec)))
        return true;
    View stored = view_whole(input->width, input->height);
    View upright = view_turn(stored, input->orientation);
    View view = upright;
    bool is_view = false;
    if (!follow_chain(&view, &is_view, &settings->chain, output_spec, error))
        return false;
    bool drops_still = settings->drops_extras && reader->extras.kinds & EXTRA_HIDDEN_STILL;
    bool may_copy = is_view && !drops_still && !asks_for_encoding(settings, reader) &&
                    reader->can_copy(reader, stored);
    if (!is_view || (keeps_inks && !may_copy))
        return true;
    bool is_unchanged = view_equals(view, upright);
    // Extras are found through the XMP and the maker note, and lie as the stored picture does.
    // They may also have a location of their own.
    unsigned extras = reader->extras.kinds & ~(EXTRA_LOSSLESS_CODING | EXTRA_HIDDEN_STILL);
    bool may_keep_extras = is_unchanged && settings->in_place && !settings->drops_extras &&
                           settings->metadata == METADATA_ALL;
    if (may_keep_extras && extras && !(extras & EXTRA_FURTHER_IMAGES) &&
        (may_copy || input->frames == 1))
        *passthrough = (Passthrough){may_copy, true, stored, .is_as_stored = true};
    else if (may_copy && (view_equals(view, stored) || reader->can_copy(reader, view)))
        *passthrough = (Passthrough){.copies = true, .view = view};
    else if (may_copy && is_unchanged &&
             (settings->in_place || settings->metadata != METADATA_NONE))
        *passthrough = (Passthrough){.copies = true, .view = stored, .is_as_stored = true};
    passthrough->keeps_trailer = may_keep_extras;
    return true;
}

static bool copy_picture(const ImagePipeline *pipeline, View view, Blob *file, Timings *timings,
                         Error *error) {
    Reader *reader = pipeline->reader;
    const ImageInfo *input = &reader->info;
    double began = clock_seconds();
    // Moving blocks holds them all, at two bytes a sample.
    size_t held = view_equals(view, view_whole(input->width, input->height))
                      ? reader->held_bytes
                      : 2 * image_bytes(input);
    if (pipeline->memory)
        budget_take(pipeline->memory, held);
    bool ok = reader->copy(reader, view, file, error) || FAIL_IN(error, "%s", pipeline->input_name);
    if (pipeline->memory)
        budget_return(pipeline->memory, held);
    if (ok && timings)
        timings_add(timings, "copy", clock_seconds() - began);
    return ok;
}

// Encodes the picture without turning it upright, so that it still matches the extras.
static bool encode_picture(ImagePipeline pipeline, const ImageInfo *info,
                           const EncodeOptions *options, Blob *file, Timings *timings,
                           Error *error) {
    const Chain no_steps = {0};
    Sink *sink = sink_open_blob(file, error);
    pipeline.writer =
        sink ? writer_open(pipeline.reader->format, sink, info, options, error) : NULL;
    pipeline.chain = &no_steps;
    pipeline.reader->info.orientation = 1;
    bool ok = (pipeline.writer || FAIL_IN(error, "%s", pipeline.output_name)) &&
              image_pipeline_run(&pipeline, timings, error) && sink_commit(sink, false, error);
    writer_close(pipeline.writer);
    sink_close(sink);
    return ok;
}

bool passthrough_run(const Passthrough *passthrough, const ImagePipeline *pipeline,
                     const ImageInfo *info, const EncodeOptions *options, Sink *sink,
                     Timings *timings, Error *error) {
    const Reader *reader = pipeline->reader;
    const Extras *extras = passthrough->keeps_extras ? &reader->extras : &(Extras){0};
    Blob file = {0};
    bool ok =
        (passthrough->copies ? copy_picture(pipeline, passthrough->view, &file, timings, error)
                             : encode_picture(*pipeline, info, options, &file, timings, error)) &&
        (reader->format->remux(blob_bytes(&file), info, extras, sink, error) ||
         FAIL_IN(error, "%s", pipeline->output_name));
    blob_free(&file);
    return ok;
}
