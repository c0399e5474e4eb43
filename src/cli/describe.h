// Steps, as --help and `list` show them.
#pragma once

#include "steps/step.h"

// Prints one line for each step.
void describe_steps(void);

// Prints a step, and a line or two for each of its parameters.
void describe_step(const StepKind *kind);

// Prints one line in the two-column layout that all lists share.
void describe_row(const char *left, const char *right);
