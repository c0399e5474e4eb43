// fragfx [INPUT...] [STEP...] [-o OUTPUT]
#include "backend/cpu/cpu.h"
#include "chain/analysis.h"
#include "cli/commands.h"
#include "cli/filter/filter_batch.h"
#include "cli/filter/filter_mode.h"
#include "cli/filter/ignored_options.h"
#include "cli/filter/step_warnings.h"
#include "cli/report.h"
#include "job/stream.h"
#include "pipeline/render/shader_program.h"

#include <unistd.h>

static void print_devices(EngineUse use) {
    if (use.device)
        fprintf(report_stream(), "device %d: %s, %s\n%-8s %7.1f ms\n", use.device->index,
                use.device->renderer, use.device->version, "start", 1e3 * use.start_seconds);
    if (use.cpu_reason)
        fprintf(report_stream(), "device: cpu with %s, as %s\n", cpu_vectors(), use.cpu_reason);
    if (!use.device && !use.cpu_reason)
        fputs("device: none, as there is nothing to draw\n", report_stream());
}

static void print_timings(const Timings *timings, double seconds, int workers) {
    for (int i = 0; i < timings->count; i++)
        fprintf(report_stream(), "%-8s %7.1f ms\n", timings->stages[i].name,
                1e3 * timings->stages[i].seconds);
    fprintf(report_stream(), "%-8s %7.1f ms on %d thread%s\n", "elapsed", 1e3 * seconds, workers,
            workers == 1 ? "" : "s");
}

static bool run_targets(const FilterCommand *command, const FilterTargets *targets, Engine *engine,
                        Timings *timings, Error *error) {
    const Destination *destination = &targets->destination;
    // One file is written whole or not at all, so its decoding need not wait for the device.
    if (!command->is_dry_run && (targets->mode != MODE_SINGLE || targets->output_is_stream) &&
        !shader_programs_check(&command->settings.chain, engine, error))
        return false;
    Job job = {.settings = &command->settings,
               .engine = engine,
               .input = targets->input,
               .output = targets->output,
               .output_is_stream = targets->output_is_stream,
               .numbered = destination_has_frame(destination) ? destination : NULL};
    if (targets->mode == MODE_SINGLE)
        return job_run(&job, timings, error);
    if (targets->mode == MODE_STREAM)
        return stream_run(job, timings, error);
    Inputs inputs = {0};
    bool ok = filter_batch_gather(command, destination, &inputs, error) &&
              filter_batch_run(command, destination, &inputs, engine, timings, error);
    inputs_free(&inputs);
    return ok;
}

static bool run(FilterCommand *command, Engine *started, Error *error) {
    double began = clock_seconds();
    const Settings *settings = &command->settings;
    FilterTargets targets;
    if (!filter_choose_targets(command, &targets, error))
        return false;
    if (targets.mode == MODE_SKIPPED)
        return true;
    step_warnings_before(&settings->chain);
    bool renders = chain_renders(&settings->chain);
    if (renders && command->device.rule == DEVICE_CPU)
        return REFUSE(error, NEEDS_EGL);
    EngineOptions options = {command->device, settings->workers, renders && !command->is_dry_run,
                             report_warning};
    Engine *engine = started ? started : engine_create(options, error);
    if (!engine)
        return false;
    Timings timings = {0};
    bool ok = run_targets(command, &targets, engine, &timings, error);
    if (ok)
        step_warnings_after(&settings->chain);
    EngineUse use = engine_take_use(engine);
    if (ok)
        ignored_options_warn(command);
    if (ok && command->verbose) {
        print_devices(use);
        print_timings(&timings, clock_seconds() - began, settings->workers);
    }
    if (!started)
        engine_destroy(engine);
    return ok;
}

int command_filter(char *const *words, Engine *started) {
    FilterCommand command;
    Error error;
    bool ok = filter_options_parse(words, &command, &error) && run(&command, started, &error);
    filter_options_free(&command);
    return ok ? 0 : report_error(&error);
}
