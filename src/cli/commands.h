// Each command is a function of its words, which end with NULL. It frees what it took and
// returns its exit code.
#pragma once

int command_filter(char *const *words);
int command_info(char *const *words);
int command_list(char *const *words);
int command_devices(char *const *words);
int command_help(void);
