// The steps of a command, in the order in which they run.
#pragma once

#include "filter/motion.h"

enum { MAX_STEPS = 256 };

// Starts zeroed.
typedef struct {
    Step *steps;     // those that move stand at FROM
    Motion *motions; // one for each step
    int count;
    uint64_t files_fingerprint; // of all files that the steps came from or read
} Chain;

// `value` is what follows the option, or NULL.
bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error);

// The same from a preset, whose folder is where relative paths start.
bool chain_add_from(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                    Error *error);

void chain_free(Chain *chain);

// The motion of the first step that has FROM..TO, or NULL.
const Motion *chain_first_motion(const Chain *chain);

// The chain as it is in one frame. The steps that do not move, and all images, still belong to
// `chain`. Call chain_free_pose() even after a failure.
bool chain_pose(const Chain *chain, Moment moment, Chain *pose, Error *error);
void chain_free_pose(Chain *pose);
