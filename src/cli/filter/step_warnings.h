// Prints the warnings of a chain's steps.
#pragma once

#include "chain/chain.h"

// Prints the warnings that arose while the steps were parsed.
void step_warnings_before(const Chain *chain);

// Prints the warnings that arose while the steps ran.
void step_warnings_after(const Chain *chain);
