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
} ArgumentParser;

static bool visited(const ArgumentParser *parser, const char *name, const char *value) {
    if (parser->visit)
        parser->visit(parser->grammar->command, name, value);
    return parser->visit != NULL;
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
static bool take_value(ArgumentParser *parser, const char *name, const char *what,
                       const char **value) {
    if (!*value && *parser->next)
        *value = *parser->next++;
    return *value || FAIL(parser->error, ERROR_USAGE, "--%s: needs a value, %s", name, what);
}

static bool apply_option(ArgumentParser *parser, const Option *option, const char *value) {
    if (!option->value && value)
        return FAIL(parser->error, ERROR_USAGE, "--%s: takes no value", option->name);
    if (option->value && !take_value(parser, option->name, option->value, &value))
        return false;
    if (visited(parser, option->name, value))
        return true;
    if (!option->apply) {
        *(bool *)((char *)parser->grammar->command + option->flag) = true;
        return true;
    }
    return option->apply(parser->grammar->command, value, parser->error) ||
           FAIL_IN(parser->error, "--%s", option->name);
}

static bool refuse_option(const ArgumentParser *parser, const char *word, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (const Option *option = parser->grammar->options; option->name; option++)
        suggestion_offer(&suggestion, option->name);
    for (const StepKind *const *kind = step_kinds; parser->grammar->chain && *kind; kind++)
        suggestion_offer(&suggestion, (*kind)->name);
    return suggestion.best
               ? FAIL(parser->error, ERROR_USAGE, "%s: unknown option; did you mean --%s?", word,
                      suggestion.best)
               : FAIL(parser->error, ERROR_USAGE, "%s: unknown option; see 'fragfx %s--help'", word,
                      parser->grammar->help_prefix ? parser->grammar->help_prefix : "");
}

// A stray word such as 0.5 or black after a step must not be taken for an input, or the step would
// run without its value, even with --in-place. A wrong value, such as 50%, is told from a missing
// file by its spelling.
static bool is_stray_value(const StepKind *kind, const char *word) {
    if (!word || word[0] == '-' || !kind->parameters[0].name || access(word, F_OK) == 0)
        return false;
    double number = 0;
    const char *end = number_scan(word, &number);
    return (end && !end[strspn(end, "%")]) || !strpbrk(word, "./");
}

static bool parse_long(ArgumentParser *parser, const char *word) {
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : NULL;
    const Option *option = option_find(parser->grammar->options, word);
    if (option)
        return apply_option(parser, option, value);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    const StepKind *kind = parser->grammar->chain ? step_kind_find(name) : NULL;
    if (!kind)
        return refuse_option(parser, word, name);
    if (!parser->visit && !value && !step_kind_needs_value(kind) &&
        is_stray_value(kind, *parser->next))
        return FAIL(parser->error, ERROR_USAGE, "%s: an optional value needs =, as in %s=%s", word,
                    word, *parser->next);
    return (!step_kind_needs_value(kind) || take_value(parser, name, kind->usage, &value)) &&
           (visited(parser, name, value) ||
            chain_add(parser->grammar->chain, kind, value, parser->error));
}

static bool parse_letters(ArgumentParser *parser, const char *word) {
    // ImageMagick's "-output" must not write a file called "utput".
    char as_long[64];
    snprintf(as_long, sizeof as_long, "-%s", word);
    if (option_find(parser->grammar->options, as_long) || step_kind_find(word + 1))
        return refuse_option(parser, word, word + 1);
    for (const char *letter = word + 1; *letter; letter++) {
        const Option *option = parser->grammar->options;
        while (option->name && option->letter != *letter)
            option++;
        if (!option->name)
            return refuse_option(parser, word, word + 1);
        if (option->value)
            return apply_option(parser, option, letter[1] ? letter + 1 : NULL);
        if (!apply_option(parser, option, NULL))
            return false;
    }
    return true;
}

static bool parse_words(ArgumentParser parser) {
    const Grammar *grammar = parser.grammar;
    Error *error = parser.error;
    bool options_ended = false;
    bool ok = true;
    while (ok && *parser.next) {
        const char *word = *parser.next++;
        if (options_ended || word[0] != '-' || !word[1])
            ok = grammar->operand ? grammar->operand(grammar->command, word, error)
                                  : FAIL(error, ERROR_USAGE, "%s: unexpected argument", word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            ok = word[1] == '-' ? parse_long(&parser, word) : parse_letters(&parser, word);
    }
    return ok;
}

bool arguments_parse(char *const *words, const Grammar *grammar, Error *error) {
    return parse_words((ArgumentParser){grammar, words, error, NULL});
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
    parse_words((ArgumentParser){&grammar, words, &ignored, visit});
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
