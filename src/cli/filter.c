// fragfx [INPUT...] [STEP...] [-o OUTPUT]
#include "cli/commands.h"
#include "cli/filter_batch.h"
#include "cli/filter_mode.h"
#include "cli/ignored_options.h"
#include "cli/report.h"
#include "cli/step_warnings.h"
#include "plan/survey.h"
#include "run/shader_program.h"
#include "run/stream.h"

#include <unistd.h>

static void print_device(Engine *engine) {
    Error ignored;
    const DeviceInfo *device = engine ? engine_device(engine, &ignored) : NULL;
    if (device)
        fprintf(report_stream(), "device %d: %s, %s\n%-8s %7.1f ms\n", device->index,
                device->renderer, device->version, "start", 1e3 * engine_start_seconds(engine));
    else
        fputs("device: none, as there is nothing to draw\n", report_stream());
}

static void print_timings(const Timings *timings, double seconds, int workers) {
    for (int i = 0; i < timings->count; i++)
        fprintf(report_stream(), "%-8s %7.1f ms\n", timings->stages[i].name,
                1e3 * timings->stages[i].seconds);
    fprintf(report_stream(), "%-8s %7.1f ms on %d thread%s\n", "elapsed", 1e3 * seconds, workers,
            workers == 1 ? "" : "s");
}

static bool run_route(const FilterCommand *command, const Route *route, Engine *engine,
                      Timings *timings, Error *error) {
    const Destination *destination = &route->destination;
    // One file is written whole or not at all, so its decoding need not wait for the device.
    if (engine && (route->mode != MODE_SINGLE || route->output_is_stream) &&
        !shader_programs_check(&command->settings.chain, engine, error))
        return false;
    Job job = {.settings = &command->settings,
               .engine = engine,
               .input = route->input,
               .output = route->output,
               .output_is_stream = route->output_is_stream,
               .numbered = destination_has_frame(destination) ? destination : NULL};
    if (route->mode == MODE_SINGLE)
        return job_run(&job, timings, error);
    if (route->mode == MODE_STREAM)
        return stream_run(job, timings, error);
    Inputs inputs = {0};
    bool ok = filter_batch_gather(command, destination, &inputs, error) &&
              filter_batch_run(command, destination, &inputs, engine, timings, error);
    inputs_free(&inputs);
    return ok;
}

static bool run(FilterCommand *command, Lifetime lifetime, Error *error) {
    double began = clock_seconds();
    const Settings *settings = &command->settings;
    Route route;
    if (!filter_route(command, &route, error))
        return false;
    step_warnings_before(&settings->chain);
    Engine *engine = NULL;
    if (chain_draws(&settings->chain) && !command->is_dry_run) {
        engine = lifetime.engine
                     ? lifetime.engine
                     : engine_start(command->device,
                                    engine_staffing(&settings->chain, settings->workers), error);
        if (!engine)
            return false;
    }
    Timings timings = {0};
    bool ok = run_route(command, &route, engine, &timings, error);
    if (ok)
        step_warnings_after(&settings->chain);
    if (ok)
        ignored_options_warn(command);
    if (ok && command->verbose) {
        print_device(engine);
        print_timings(&timings, clock_seconds() - began, settings->workers);
    }
    if (ok && lifetime.may_exit && engine && !engine_needs_stop(engine) && fflush(NULL) == 0 &&
        !ferror(stdout))
        _exit(0);
    if (!lifetime.engine)
        engine_stop(engine);
    return ok;
}

int command_filter(char *const *words, Lifetime lifetime) {
    FilterCommand command;
    Error error;
    bool ok = filter_options_parse(words, &command, &error) && run(&command, lifetime, &error);
    filter_options_free(&command);
    return ok ? 0 : report_error(&error);
}
