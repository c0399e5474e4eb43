// What a driver needs from the machine, found out without loading it.
#pragma once

#include "base/error.h"

// Calls `take` with the path of each render node until it returns true, and returns whether it did.
bool system_find_render_node(bool (*take)(const char *path, void *self), void *self);

// Whether the kernel shows any GPU's device file. It takes microseconds, where asking EGL would
// load every driver.
bool system_may_have_gpu(void);

// Prepares the heap for a driver, and sets Mesa's environment where the user has not: how many
// threads its software renderer may start, and with `wants_software`, that it is not to use a GPU.
// No other thread may be running.
void system_prepare_mesa(int workers, bool wants_software);

// It is an ERROR_DEVICE if the address space is limited to less than a driver needs, because the
// driver would crash.
bool system_check_address_space(Error *error);
