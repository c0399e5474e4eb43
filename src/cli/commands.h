// Each command is a function of its words, which end with NULL. It frees what it took and
// returns its exit code.
#pragma once

#include "backend/engine.h"
#include "cli/signals.h"

// `started` is an engine that is already running and outlives the command, or NULL.
int command_filter(char *const *words, Engine *started);
int command_warm(char *const *words, const InheritedSignals *inherited);
int command_compare(char *const *words);
int command_info(char *const *words);
int command_list(char *const *words);
int command_devices(char *const *words);
int command_help(void);
int command_help_compare(void);
int command_complete(char *const *words);
int command_step_examples(void);

// A command that a first word names. Any other first word starts the filter.
typedef struct {
    const char *name;
    const char *flag; // its only option, or NULL
    const char *operands;
    const char *summary;
    int (*run)(char *const *words); // NULL for warm, which needs more than its words
} NamedCommand;

extern const NamedCommand named_commands[]; // up to the first NULL name

// Returns the command that `word` names, or NULL for the filter command. `word` may be NULL.
const NamedCommand *named_command_find(const char *word);
