// Each command is a function of its words, which end with NULL. It frees what it took and
// returns its exit code.
#pragma once

#include "cli/signals.h"
#include "run/engine.h"

typedef struct {
    Engine *engine; // one that is already started and outlives the command, or NULL
    // The command may end the process once all is done, to spare the time that a driver takes to
    // unload.
    bool may_exit;
} Lifetime;

int command_filter(char *const *words, Lifetime lifetime);
int command_warm(char *const *words, const Inherited *inherited);
int command_compare(char *const *words);
int command_info(char *const *words);
int command_list(char *const *words);
int command_devices(char *const *words);
int command_help(void);
int command_help_compare(void);
