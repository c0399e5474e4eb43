#include "cli/arguments.h"

#include "base/names.h"
#include "base/number.h"
#include "steps/steps.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Grammar *grammar;
    char *const *next;
    Error *error;
    ArgumentVisitor visit; // if set, it gets each option and step, and none is applied
} Walk;

static bool visited(const Walk *walk, const char *name, const char *value) {
    if (walk->visit)
        walk->visit(walk->grammar->command, name, value);
    return walk->visit != NULL;
}

const Option *option_find(const Option *options, const char *word) {
    size_t length = strcspn(word, "=");
    for (const Option *option = options; word[0] == '-' && length > 1 && option->name; option++)
        if (word[1] == '-' ? length == 2 + strlen(option->name) &&
                                 strncmp(word + 2, option->name, length - 2) == 0
                           : length == 2 && word[1] == option->letter)
            return option;
    return NULL;
}

// A required value is the next word, whatever it looks like.
static bool take_value(Walk *walk, const char *name, const char *what, const char **value) {
    if (!*value && *walk->next)
        *value = *walk->next++;
    return *value || FAIL(walk->error, ERROR_USAGE, "--%s: needs a value, %s", name, what);
}

static bool apply_option(Walk *walk, const Option *option, const char *value) {
    if (!option->value && value)
        return FAIL(walk->error, ERROR_USAGE, "--%s: takes no value", option->name);
    if (option->value && !take_value(walk, option->name, option->value, &value))
        return false;
    if (visited(walk, option->name, value))
        return true;
    if (!option->apply) {
        *(bool *)((char *)walk->grammar->command + option->flag) = true;
        return true;
    }
    return option->apply(walk->grammar->command, value, walk->error) ||
           FAIL_IN(walk->error, "--%s", option->name);
}

static bool refuse_option(const Walk *walk, const char *word, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (const Option *option = walk->grammar->options; option->name; option++)
        suggestion_offer(&suggestion, option->name);
    for (const StepKind *const *kind = step_kinds; walk->grammar->chain && *kind; kind++)
        suggestion_offer(&suggestion, (*kind)->name);
    return suggestion.best
               ? FAIL(walk->error, ERROR_USAGE, "%s: unknown option; did you mean --%s?", word,
                      suggestion.best)
               : FAIL(walk->error, ERROR_USAGE, "%s: unknown option; see 'fragfx %s--help'", word,
                      walk->grammar->help_prefix ? walk->grammar->help_prefix : "");
}

// Taken for an input, a word such as 0.5 or black would let the step run without it, even
// --in-place. A value that is wrong, such as 50%, is told from a missing file by its looks.
static bool is_stray_value(const StepKind *kind, const char *word) {
    if (!word || word[0] == '-' || !kind->parameters[0].name || access(word, F_OK) == 0)
        return false;
    double number = 0;
    const char *end = number_scan(word, &number);
    return (end && !end[strspn(end, "%")]) || !strpbrk(word, "./");
}

static bool parse_long(Walk *walk, const char *word) {
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : NULL;
    const Option *option = option_find(walk->grammar->options, word);
    if (option)
        return apply_option(walk, option, value);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    const StepKind *kind = walk->grammar->chain ? step_kind_find(name) : NULL;
    if (!kind)
        return refuse_option(walk, word, name);
    if (!walk->visit && !value && !step_kind_needs_value(kind) && is_stray_value(kind, *walk->next))
        return FAIL(walk->error, ERROR_USAGE, "%s: an optional value needs =, as in %s=%s", word,
                    word, *walk->next);
    return (!step_kind_needs_value(kind) || take_value(walk, name, kind->usage, &value)) &&
           (visited(walk, name, value) ||
            chain_add(walk->grammar->chain, kind, value, walk->error));
}

static bool parse_letters(Walk *walk, const char *word) {
    // ImageMagick's "-output" must not write a file called "utput".
    char as_long[64];
    snprintf(as_long, sizeof as_long, "-%s", word);
    if (option_find(walk->grammar->options, as_long) || step_kind_find(word + 1))
        return refuse_option(walk, word, word + 1);
    for (const char *letter = word + 1; *letter; letter++) {
        const Option *option = walk->grammar->options;
        while (option->name && option->letter != *letter)
            option++;
        if (!option->name)
            return refuse_option(walk, word, word + 1);
        if (option->value)
            return apply_option(walk, option, letter[1] ? letter + 1 : NULL);
        if (!apply_option(walk, option, NULL))
            return false;
    }
    return true;
}

static bool walk_words(Walk walk) {
    const Grammar *grammar = walk.grammar;
    Error *error = walk.error;
    bool options_ended = false;
    bool ok = true;
    while (ok && *walk.next) {
        const char *word = *walk.next++;
        if (options_ended || word[0] != '-' || !word[1])
            ok = grammar->operand ? grammar->operand(grammar->command, word, error)
                                  : FAIL(error, ERROR_USAGE, "%s: unexpected argument", word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            ok = word[1] == '-' ? parse_long(&walk, word) : parse_letters(&walk, word);
    }
    return ok;
}

bool arguments_parse(char *const *words, const Grammar *grammar, Error *error) {
    return walk_words((Walk){grammar, words, error, NULL});
}

static bool skip_operand(void *command, const char *word, Error *error) {
    (void)command;
    (void)word;
    (void)error;
    return true;
}

void arguments_visit(char *const *words, const Option *options, ArgumentVisitor visit, void *self) {
    Error ignored;
    Grammar grammar = {options, skip_operand, &(Chain){0}, .command = self};
    walk_words((Walk){&grammar, words, &ignored, visit});
}

static bool takes_next_word(const Option *options, const char *word) {
    const Option *option = option_find(options, word);
    const StepKind *kind = strncmp(word, "--", 2) == 0 ? step_kind_find(word + 2) : NULL;
    return option ? option->value && !strchr(word, '=') : kind && step_kind_needs_value(kind);
}

bool arguments_contain(char *const *words, const Option *options, const char *option) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, option) == 0)
            return true;
        words += words[1] && takes_next_word(options, *words);
    }
    return false;
}

bool arguments_parse_int(const char *value, int min, int max, int *result, Error *error) {
    double number = 0;
    if (!number_parse_whole(value, min, max, &number, error))
        return false;
    *result = (int)number;
    return true;
}

bool arguments_parse_max_pixels(const char *value, int64_t *pixels, Error *error) {
    double number = 0;
    if (!number_parse_whole(value, 1, MOST_PIXELS, &number, error))
        return false;
    *pixels = (int64_t)number;
    return true;
}
