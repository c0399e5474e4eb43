// The steps of a command, in the order in which they run.
#pragma once

#include "chain/animated.h"
#include "steps/region.h"

enum { MAX_STEPS = 256 };

// Starts zeroed. --region and --linear are typed as steps are, but become attributes: of the steps
// that follow, and of the whole chain.
typedef struct {
    Step *steps;                    // those with FROM..TO stand at FROM
    AnimatedValue *animated_values; // one for each step
    int count;
    Step *regions; // every --region; a step's `regions` are indices into these
    AnimatedValue *animated_regions;
    int region_count;
    Table *light;               // with --linear: the table for shaders/common/blend.glsl
    uint64_t files_fingerprint; // of all files that the steps came from or read

    // While steps are added.
    int typed_count;       // of steps, regions and --linear together
    Span open_regions;     // the last run of regions
    bool follows_region;   // the last thing added was a region
    bool ends_with_region; // no step has been added since a region
} Chain;

// Appends a step. `value` is what follows the option, or NULL.
bool chain_add(Chain *chain, const StepKind *kind, const char *value, Error *error);

// Appends a step from a preset, whose folder is where relative paths start.
bool chain_add_from(Chain *chain, const char *preset, const StepKind *kind, const char *value,
                    Error *error);
void chain_free(Chain *chain);

// Returns the rectangles that were in force where the step was typed.
Regions chain_regions(const Chain *chain, const Step *step);

// A redaction must never pass silently undone, so a region that no step uses is an ERROR_USAGE.
bool chain_check_regions(const Chain *chain, Error *error);

// Whether the step or one of its regions has FROM..TO.
bool chain_step_is_animated(const Chain *chain, const Step *step);

// Returns the first FROM..TO of the chain, or NULL.
const AnimatedValue *chain_first_animated(const Chain *chain);

// Evaluates the chain for one frame. The steps without FROM..TO, and all images, still belong to
// `chain`. Call chain_free_evaluated() even after a failure.
bool chain_evaluate(const Chain *chain, FrameTime time_of_frame, Chain *evaluated, Error *error);
void chain_free_evaluated(Chain *evaluated);
