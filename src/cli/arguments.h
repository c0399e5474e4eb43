// Parses a command line. getopt would not do, as steps must keep their order and names may match
// only in full.
#pragma once

#include "chain/chain.h"

// What an option's value is, for completions.
typedef enum { VALUE_OTHER, VALUE_FILE, VALUE_FORMAT } ValueType;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the tables are written in this order
typedef struct {
    char letter;
    const char *name;
    const char *value; // what --help calls it, or NULL if it takes none
    const char *help;
    bool (*apply)(void *command, const char *value, Error *error);
    size_t flag; // without `apply`: the offset of a bool in the command, which it sets
    ValueType type;
    const char *const *choices; // NULL-terminated; or NULL
} Option;

typedef struct {
    const Option *options; // up to the first NULL name
    bool (*operand)(void *command, const char *word, Error *error);
    Chain *chain; // where steps go; NULL if the command takes none
    void *command;
    const char *help_prefix; // before "--help", for a command that has its own; or NULL
} Grammar;

// Returns the option that a word such as "--name" or "-l" names, ignoring any "=VALUE"; or NULL.
const Option *option_find(const Option *options, const char *word);

// Applies each option, step and operand of `words`, which ends with NULL.
bool arguments_parse(char *const *words, const Grammar *grammar, Error *error);

// Shows `visit` each option and step of `words`, which arguments_parse() has accepted, by its long
// name. `value` may be NULL.
typedef void (*ArgumentVisitor)(void *self, const char *name, const char *value);
void arguments_visit(char *const *words, const Option *options, ArgumentVisitor visit, void *self);

// Whether `option` stands among the words, before any "--", and not as the value of a step or of
// one of `options`.
bool arguments_contain(char *const *words, const Option *options, const char *option);

// These parse the values of options that several commands have.
bool arguments_parse_int(const char *value, int min, int max, int *result, Error *error);
bool arguments_parse_max_pixels(const char *value, int64_t *pixels, Error *error);
