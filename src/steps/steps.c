#include "steps/steps.h"

#include <string.h>

#define ADDRESS(name) &step_##name,
const StepKind *const step_kinds[] = {ALL_STEPS(ADDRESS) NULL};

const StepKind *step_kind_find(const char *name) {
    for (const StepKind *const *kind = step_kinds; *kind; kind++)
        if (strcmp((*kind)->name, name) == 0)
            return *kind;
    return NULL;
}
