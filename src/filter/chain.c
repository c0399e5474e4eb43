#include "filter/chain.h"

#include "base/memory.h"

#include <stdlib.h>

bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error) {
    return chain_add_from(chain, "", kind, value, error);
}

bool chain_add_from(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                    Error *error) {
    if (chain->count == MAX_STEPS)
        return FAIL(error, ERROR_USAGE, "a command may have at most %d steps", MAX_STEPS);
    if (!chain->steps)
        chain->steps = allocate(MAX_STEPS, sizeof *chain->steps, error);
    if (!chain->motions)
        chain->motions = allocate(MAX_STEPS, sizeof *chain->motions, error);
    if (!chain->steps || !chain->motions)
        return false;
    Motion *motion = &chain->motions[chain->count];
    Step *step = &chain->steps[chain->count++];
    if (!motion_find(motion, kind, value, preset, error) ||
        !(motion->ranges.size > 0 ? motion_parse_step(motion, (Moment){0, 1}, step, error)
                                  : step_parse(step, kind, value, preset, error)))
        return false;
    chain->files_fingerprint += step->files_fingerprint;
    return true;
}

void chain_free(Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        step_free(&chain->steps[i]);
        motion_free(&chain->motions[i]);
    }
    free(chain->steps);
    free(chain->motions);
    *chain = (Chain){0};
}

const Motion *chain_first_motion(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].moves)
            return &chain->motions[i];
    return NULL;
}

bool chain_pose(const Chain *chain, Moment moment, Chain *pose, Error *error) {
    *pose = (Chain){.steps = allocate(chain->count, sizeof *pose->steps, error)};
    bool ok = pose->steps != NULL;
    for (int i = 0; ok && i < chain->count; i++) {
        Step *step = &pose->steps[pose->count++];
        *step = chain->steps[i];
        if (!step->moves)
            continue;
        ok = motion_parse_step(&chain->motions[i], moment, step, error) &&
             step_borrow_images(step, &chain->steps[i], error);
        // What drawing notices must outlast the frame.
        free(step->came_out_blank);
        step->came_out_blank = chain->steps[i].came_out_blank;
    }
    return ok;
}

void chain_free_pose(Chain *pose) {
    for (int i = 0; i < pose->count; i++) {
        pose->steps[i].came_out_blank = NULL;
        if (pose->steps[i].moves)
            step_free(&pose->steps[i]);
    }
    free(pose->steps);
}
