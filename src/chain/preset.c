#include "chain/preset.h"
#include "steps/steps.h"

#include "base/fingerprint.h"
#include "base/names.h"
#include "base/paths.h"
#include "base/text_file.h"

#include <stdio.h>
#include <stdlib.h>

static char *skip_blanks(char *text) {
    for (;;) {
        text += strspn(text, " \t");
        if (!bytes_start_with((Bytes){(uint8_t *)text, strnlen(text, 2)}, LITERAL("\u00A0")))
            return text;
        text += 2;
    }
}

// A backslash at the end of a line only continues a pasted command.
static bool ends_line(const char *word) {
    return !*word || *word == '#' || (*word == '\\' && !word[1 + strspn(word + 1, " \t")]);
}

static bool ends_value(const char *c, const char *next_word) {
    return next_word > c ? ends_line(next_word) || strncmp(next_word, "--", 2) == 0
                         : *c == '\\' && ends_line(c);
}

// Removes the quotes in place. Without any, a value runs on over spaces to the next step.
// Returns what follows, or NULL if a quote is not closed.
static char *unquote_value(char *text) {
    char *kept = text;
    char quote = 0;
    for (char *c = text;; c++) {
        char *next_word = quote ? c : skip_blanks(c);
        if (!*c || (!quote && ends_value(c, next_word))) {
            char *rest = ends_line(next_word) ? next_word + strlen(next_word) : next_word;
            *kept = '\0';
            return quote ? NULL : rest;
        }
        if (quote ? *c == quote : *c == '\'' || *c == '"') {
            quote = quote ? 0 : *c;
        } else if (next_word > c) {
            memmove(kept, c, next_word - c);
            kept += next_word - c;
            c = next_word - 1;
        } else {
            c += !quote && *c == '\\' && c[1];
            *kept++ = *c;
        }
    }
}

static bool refuse_name(const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (const StepKind *const *kind = step_kinds; *kind; kind++)
        suggestion_offer(&suggestion, (*kind)->name);
    return suggestion.best
               ? FAIL(error, ERROR_USAGE, "'%.60s' is not a step; did you mean --%s?", name,
                      suggestion.best)
               : FAIL(error, ERROR_USAGE,
                      "'%.60s' is not a step; a preset holds only steps, and # comments", name);
}

// In --fill #ff0000 the "#" starts a colour, and not a comment.
static bool is_color(const char *name, const char *end, const char *word) {
    char first[32];
    snprintf(first, sizeof first, "%.*s", (int)MIN(end - name, (int)sizeof first), name);
    const StepKind *kind = step_kind_find(first);
    if (!kind || kind->parameters[0].type != PARAMETER_COLOR)
        return false;
    snprintf(first, sizeof first, "%.*s", (int)strcspn(word, " \t\\"), word);
    Error ignored;
    return *word == '#' && color_parse(first, &(Color){0}, &ignored);
}

static bool parse_line(Chain *chain, const char *path, char *line, Error *error) {
    line = skip_blanks(line);
    while (!ends_line(line)) {
        char *name = line + strspn(line, "-");
        char *end = name + strcspn(name, "= \t\\\xC2");
        char *value = *end == '=' ? end + 1 : skip_blanks(end);
        bool has_value = *end == '=' || is_color(name, end, value) ||
                         !(ends_line(value) || strncmp(value, "--", 2) == 0);
        line = has_value ? unquote_value(value) : value;
        if (value == end && !ends_line(end))
            end += strcspn(end, "= \t");
        line = line && ends_line(line) ? line + strlen(line) : line;
        *end = '\0';
        const StepKind *kind = step_kind_find(name);
        if (!kind)
            return refuse_name(name, error);
        if (!line)
            return FAIL(error, ERROR_USAGE, "a quote is not closed");
        if (!chain_add_from(chain, path_descriptor(path) < 0 ? path : "", kind,
                            has_value ? value : NULL, error))
            return false;
    }
    return true;
}

bool preset_parse(Chain *chain, const char *path, char *text, Error *error) {
    int before = chain->count;
    for (int line = 1; text; line++)
        if (!parse_line(chain, path, strsep(&text, "\n"), error))
            return FAIL_IN(error, "%s:%d", path, line);
    return chain->count > before || FAIL(error, ERROR_USAGE, "%s: there is no step in it", path);
}

bool preset_load(Chain *chain, const char *path, Error *error) {
    chain->files_fingerprint += fingerprint_of_file(path);
    char *text = text_file_read(path, MIB, error);
    bool ok = text && preset_parse(chain, path, text, error);
    free(text);
    return ok;
}
