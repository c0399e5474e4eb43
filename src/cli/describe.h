// Steps, as --help and `list` show them.
#pragma once

#include "steps/step.h"

// A line for each step.
void describe_steps(void);

// The step, and a line or two for each of its parameters.
void describe_step(const StepKind *kind);

// One line in the two columns that the lists share.
void describe_row(const char *left, const char *right);
