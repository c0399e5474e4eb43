// The options of the compare command.
#pragma once

#include "cli/arguments.h"
#include "compare/suite.h"

typedef struct {
    Request request;
    bool as_json;
} CompareCommand;

extern const Option compare_options[];

// Call compare_options_free() even after a failure.
bool compare_options_parse(char *const *words, CompareCommand *command, Error *error);
void compare_options_free(CompareCommand *command);
