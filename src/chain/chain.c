#include "chain/chain.h"

#include "base/memory.h"

#include <stdlib.h>

bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error) {
    return chain_add_from(chain, "", kind, value, error);
}

// Parses a step or a region onto the end of its array. Returns NULL on failure.
static Step *append(Step **steps, AnimatedValue **animated_values, int *count, const char *preset,
                    const StepKind *kind, const char *value, Error *error) {
    if (!*steps)
        *steps = allocate(MAX_STEPS, sizeof **steps, error);
    if (!*animated_values)
        *animated_values = allocate(MAX_STEPS, sizeof **animated_values, error);
    if (!*steps || !*animated_values)
        return NULL;
    AnimatedValue *animated = &(*animated_values)[*count];
    Step *step = &(*steps)[(*count)++];
    bool ok =
        animated_find(animated, kind, value, preset, error) &&
        (animated->ranges.size > 0 ? animated_parse_step(animated, (FrameTime){0, 1}, step, error)
                                   : step_parse(step, kind, value, preset, error));
    return ok ? step : NULL;
}

static bool add_region(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                       Error *error) {
    if (!chain->follows_region)
        chain->open_regions.first = chain->region_count;
    Step *region = append(&chain->regions, &chain->animated_regions, &chain->region_count, preset,
                          kind, value, error);
    chain->open_regions.end = chain->region_count;
    if (region) {
        region->regions = chain->open_regions;
        region->next_step = chain->count;
    }
    chain->ends_with_region = true;
    return region != NULL;
}

static bool set_linear(Chain *chain, const StepKind *kind, const char *value, Error *error) {
    Step step;
    bool ok = step_parse(&step, kind, value, "", error);
    if (ok && !chain->light) {
        chain->light = step.loaded;
        step.loaded = NULL;
    }
    step_free(&step);
    return ok;
}

static bool add_step(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                     Error *error) {
    Step *step =
        append(&chain->steps, &chain->animated_values, &chain->count, preset, kind, value, error);
    if (!step)
        return false;
    step->regions = chain->open_regions;
    step->starts_region = chain->ends_with_region;
    chain->ends_with_region = false;
    chain->files_fingerprint += step->files_fingerprint;
    return true;
}

bool chain_add_from(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                    Error *error) {
    if (chain->typed_count++ == MAX_STEPS)
        return FAIL(error, ERROR_USAGE, "a command may have at most %d steps", MAX_STEPS);
    bool ok = kind->sets == SETS_REGION   ? add_region(chain, preset, kind, value, error)
              : kind->sets == SETS_LINEAR ? set_linear(chain, kind, value, error)
                                          : add_step(chain, preset, kind, value, error);
    chain->follows_region = kind->sets == SETS_REGION;
    return ok;
}

static void free_steps(Step *steps, AnimatedValue *animated_values, int count) {
    for (int i = 0; i < count; i++) {
        step_free(&steps[i]);
        animated_free(&animated_values[i]);
    }
    free(steps);
    free(animated_values);
}

void chain_free(Chain *chain) {
    free_steps(chain->steps, chain->animated_values, chain->count);
    free_steps(chain->regions, chain->animated_regions, chain->region_count);
    free(chain->light);
    *chain = (Chain){0};
}

Regions chain_regions(const Chain *chain, const Step *step) {
    for (int i = step->regions.first; i < step->regions.end; i++)
        if (region_is_all(&chain->regions[i]))
            return (Regions){0};
    int count = span_length(step->regions);
    return (Regions){count ? &chain->regions[step->regions.first] : NULL, count};
}

static bool check_region(const Chain *chain, int index, Error *error) {
    const Step *region = &chain->regions[index];
    const char *text = region->arguments[0].text;
    const Step *next = index + 1 < chain->region_count ? region + 1 : NULL;
    bool adds_up = next && next->regions.first <= index && !region_is_all(next);
    if (region_is_all(region))
        return !adds_up ||
               REFUSE(error, "--region all: no step uses it, and it would swallow the next region");
    for (int i = region->next_step; i < (next ? next->next_step : chain->count); i++) {
        const StepKind *kind = chain->steps[i].kind;
        if (!kind->is_geometry)
            return true;
        if (step_kind_moves_pixels(kind))
            return REFUSE(error,
                          "--region %s: no step uses it before --%s moves the pixels; put it right "
                          "before the step that it confines",
                          text, kind->name);
    }
    return adds_up || REFUSE(error,
                             "--region %s: no step uses it; it confines the colour, neighbourhood "
                             "and shader steps after it",
                             text);
}

bool chain_check_regions(const Chain *chain, Error *error) {
    for (int i = 0; i < chain->region_count; i++)
        if (!check_region(chain, i, error))
            return false;
    return true;
}

// Returns the index of the first of the step's regions that has FROM..TO, or -1.
static int first_animated_region(const Chain *chain, const Step *step) {
    for (int i = step->regions.first; i < step->regions.end; i++)
        if (chain->regions[i].moves)
            return i;
    return -1;
}

bool chain_step_is_animated(const Chain *chain, const Step *step) {
    return step->moves || first_animated_region(chain, step) >= 0;
}

const AnimatedValue *chain_first_animated(const Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        int region = first_animated_region(chain, &chain->steps[i]);
        if (region >= 0 || chain->steps[i].moves)
            return region >= 0 ? &chain->animated_regions[region] : &chain->animated_values[i];
    }
    return NULL;
}

static bool evaluate_steps(const Step *steps, const AnimatedValue *animated_values, int count,
                           FrameTime time_of_frame, Step **evaluated, int *evaluated_count,
                           Error *error) {
    *evaluated = allocate(count, sizeof **evaluated, error);
    bool ok = *evaluated != NULL;
    for (int i = 0; ok && i < count; i++) {
        Step *step = &(*evaluated)[(*evaluated_count)++];
        *step = steps[i];
        if (!step->moves)
            continue;
        ok = animated_parse_step(&animated_values[i], time_of_frame, step, error) &&
             step_borrow_images(step, &steps[i], error);
        step->regions = steps[i].regions;
        step->starts_region = steps[i].starts_region;
        step->measurement = steps[i].measurement;
        // Whether a step came out blank is reported after the last frame, so the flag stays with
        // the chain.
        free(step->came_out_blank);
        step->came_out_blank = steps[i].came_out_blank;
    }
    return ok;
}

bool chain_evaluate(const Chain *chain, FrameTime time_of_frame, Chain *evaluated, Error *error) {
    *evaluated = (Chain){.light = chain->light, .ends_with_region = chain->ends_with_region};
    return evaluate_steps(chain->steps, chain->animated_values, chain->count, time_of_frame,
                          &evaluated->steps, &evaluated->count, error) &&
           evaluate_steps(chain->regions, chain->animated_regions, chain->region_count,
                          time_of_frame, &evaluated->regions, &evaluated->region_count, error);
}

static void free_evaluated_steps(Step *steps, int count) {
    for (int i = 0; i < count; i++) {
        steps[i].came_out_blank = NULL;
        if (steps[i].moves)
            step_free(&steps[i]);
    }
    free(steps);
}

void chain_free_evaluated(Chain *evaluated) {
    free_evaluated_steps(evaluated->steps, evaluated->count);
    free_evaluated_steps(evaluated->regions, evaluated->region_count);
}
