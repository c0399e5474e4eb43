// Each command is a function of its words, which end with NULL. It frees what it took and
// returns its exit code.
#pragma once

#include <stdbool.h>

// With `may_exit` it may instead end the process, once all is done, to spare the time that a driver
// takes to unload.
int command_filter(char *const *words, bool may_exit);

int command_compare(char *const *words);
int command_info(char *const *words);
int command_list(char *const *words);
int command_devices(char *const *words);
int command_help(void);
int command_help_compare(void);
