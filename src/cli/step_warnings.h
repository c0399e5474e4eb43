// What steps have to say that is no failure.
#pragma once

#include "chain/chain.h"

// What was noticed as they were parsed.
void step_warnings_before(const Chain *chain);

// What was noticed as they ran.
void step_warnings_after(const Chain *chain);
