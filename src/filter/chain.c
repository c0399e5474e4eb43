#include "filter/chain.h"

#include "base/memory.h"

#include <stdlib.h>

bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error) {
    return chain_add_from(chain, "", kind, value, error);
}

// Parses a step or a region onto the end of its array. NULL on failure.
static Step *append(Step **steps, Motion **motions, int *count, const char *preset,
                    const StepKind *kind, const char *value, Error *error) {
    if (!*steps)
        *steps = allocate(MAX_STEPS, sizeof **steps, error);
    if (!*motions)
        *motions = allocate(MAX_STEPS, sizeof **motions, error);
    if (!*steps || !*motions)
        return NULL;
    Motion *motion = &(*motions)[*count];
    Step *step = &(*steps)[(*count)++];
    bool ok = motion_find(motion, kind, value, preset, error) &&
              (motion->ranges.size > 0 ? motion_parse_step(motion, (Moment){0, 1}, step, error)
                                       : step_parse(step, kind, value, preset, error));
    return ok ? step : NULL;
}

static bool add_region(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                       Error *error) {
    if (!chain->follows_region)
        chain->open_regions.first = chain->region_count;
    Step *region = append(&chain->regions, &chain->region_motions, &chain->region_count, preset,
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
    Step *step = append(&chain->steps, &chain->motions, &chain->count, preset, kind, value, error);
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

static void free_steps(Step *steps, Motion *motions, int count) {
    for (int i = 0; i < count; i++) {
        step_free(&steps[i]);
        motion_free(&motions[i]);
    }
    free(steps);
    free(motions);
}

void chain_free(Chain *chain) {
    free_steps(chain->steps, chain->motions, chain->count);
    free_steps(chain->regions, chain->region_motions, chain->region_count);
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
    const Step *next = index + 1 < chain->region_count ? region + 1 : NULL;
    bool adds_up = next && next->regions.first <= index && !region_is_all(next);
    const char *text = region->arguments[0].text;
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

// The index of the first of the step's regions that has FROM..TO, or -1.
static int first_moving_region(const Chain *chain, const Step *step) {
    for (int i = step->regions.first; i < step->regions.end; i++)
        if (chain->regions[i].moves)
            return i;
    return -1;
}

bool chain_step_moves(const Chain *chain, const Step *step) {
    return step->moves || first_moving_region(chain, step) >= 0;
}

const Motion *chain_first_motion(const Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        int region = first_moving_region(chain, &chain->steps[i]);
        if (region >= 0 || chain->steps[i].moves)
            return region >= 0 ? &chain->region_motions[region] : &chain->motions[i];
    }
    return NULL;
}

static bool pose_steps(const Step *steps, const Motion *motions, int count, Moment moment,
                       Step **posed, int *posed_count, Error *error) {
    *posed = allocate(count, sizeof **posed, error);
    bool ok = *posed != NULL;
    for (int i = 0; ok && i < count; i++) {
        Step *step = &(*posed)[(*posed_count)++];
        *step = steps[i];
        if (!step->moves)
            continue;
        ok = motion_parse_step(&motions[i], moment, step, error) &&
             step_borrow_images(step, &steps[i], error);
        step->regions = steps[i].regions;
        step->starts_region = steps[i].starts_region;
        // What drawing notices must outlast the frame.
        free(step->came_out_blank);
        step->came_out_blank = steps[i].came_out_blank;
    }
    return ok;
}

bool chain_pose(const Chain *chain, Moment moment, Chain *pose, Error *error) {
    *pose = (Chain){.light = chain->light, .ends_with_region = chain->ends_with_region};
    return pose_steps(chain->steps, chain->motions, chain->count, moment, &pose->steps,
                      &pose->count, error) &&
           pose_steps(chain->regions, chain->region_motions, chain->region_count, moment,
                      &pose->regions, &pose->region_count, error);
}

static void free_posed_steps(Step *steps, int count) {
    for (int i = 0; i < count; i++) {
        steps[i].came_out_blank = NULL;
        if (steps[i].moves)
            step_free(&steps[i]);
    }
    free(steps);
}

void chain_free_pose(Chain *pose) {
    free_posed_steps(pose->steps, pose->count);
    free_posed_steps(pose->regions, pose->region_count);
}
