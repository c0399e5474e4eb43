#include "user_shader/glsl_tokens.h"

#include "base/memory.h"
#include "base/text_file.h"
#include "user_shader/glsl_directives.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    const char *next;
    int line;
    bool starts_line;
} Scanner;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static size_t gap_length(const char *text) {
    if (strncmp(text, "//", 2) == 0)
        return strcspn(text, "\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    // Code that is copied from a web page may have no-break spaces.
    if (strncmp(text, "\\\n", 2) == 0 || strncmp(text, "\u00A0", 2) == 0)
        return 2;
    return isspace((unsigned char)*text) != 0;
}

static void skip_gaps(Scanner *scanner) {
    for (size_t length = 0; (length = gap_length(scanner->next)) > 0;) {
        scanner->starts_line |= *scanner->next == '\n';
        for (; length > 0; length--)
            scanner->line += *scanner->next++ == '\n';
    }
}

static int token_length(const char *text) {
    bool is_number = isdigit((unsigned char)text[text[0] == '.']);
    int length = 0;
    while (is_word_character(text[length]) || (is_number && text[length] == '.'))
        length++;
    return MAX(length, 1);
}

static bool scan(GlslFile *file, Directives *directives, Error *error) {
    Scanner scanner = {file->text, 1, true};
    int depth = 0;
    int directive = -1;
    for (skip_gaps(&scanner); *scanner.next; skip_gaps(&scanner)) {
        char first = *scanner.next;
        if (scanner.starts_line) {
            if (directive >= 0 && !directives_take(directives, file, directive, error))
                return false;
            directive = first == '#' ? token_count(file) : -1;
        }
        Token token = {scanner.next, token_length(scanner.next), scanner.line,
                       .directive = directive};
        scanner.next += token.length;
        scanner.starts_line = false;
        if (directive < 0 && directives_are_active(directives) == TRUTH_NO)
            continue;
        depth -= directive < 0 && depth > 0 && (first == ')' || first == '}');
        token.depth = depth;
        depth += directive < 0 && (first == '(' || first == '{');
        directives_explain(directives, file, &token);
        if (!BLOB_PUSH(&file->tokens, token, error))
            return false;
    }
    file->ends_in_brackets = depth > 0;
    return true;
}

bool glsl_file_read(GlslFile *file, const char *path, Error *error) {
    file->path = format_text(error, "%s", path);
    file->text = file->path ? text_file_read(path, MIB, error) : NULL;
    Directives directives = {0};
    bool ok = file->text && scan(file, &directives, error);
    directives_free(&directives);
    return ok;
}

void glsl_file_free(GlslFile *file) {
    free(file->path);
    free(file->text);
    blob_free(&file->tokens);
}

Token token_at(const GlslFile *file, int index) {
    return index >= 0 && index < token_count(file) ? BLOB_ITEMS(&file->tokens, Token)[index]
                                                   : (Token){"", .directive = -1};
}

Token token_meant(const GlslFile *file, int index) {
    Token token = token_at(file, index);
    return token.alias ? token_at(file, token.alias) : token;
}

bool token_is(Token token, const char *words) {
    while (*words) {
        const char *end = strchrnul(words, ' ');
        if (end - words == token.length && memcmp(words, token.text, token.length) == 0)
            return true;
        words = *end ? end + 1 : end;
    }
    return false;
}

bool tokens_are_same(Token a, Token b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

bool token_is_name(Token token) {
    return is_word_character(*token.text) && !isdigit((unsigned char)*token.text);
}

int tokens_count_of(const GlslFile *file, const char *words) {
    int count = 0;
    for (int i = 0; i < token_count(file); i++)
        count += token_is(token_at(file, i), words);
    return count;
}

int tokens_closing(const GlslFile *file, int index) {
    int depth = token_at(file, index).depth;
    do
        index++;
    while (token_at(file, index).depth > depth);
    return index;
}

bool macro_has_arguments(const GlslFile *file, int index) {
    Token name = token_at(file, index);
    return name.text[name.length] == '(';
}

bool tokens_is_precision(const GlslFile *file, int index) {
    return token_at(file, index).alias == ALIAS_OF_NOTHING ||
           token_is(token_meant(file, index), "lowp mediump highp");
}

int tokens_type_after(const GlslFile *file, int index) {
    do
        index++;
    while (tokens_is_precision(file, index));
    return index;
}

bool glsl_file_fail(const GlslFile *file, int line, const char *message, Error *error) {
    if (line < 1)
        return FAIL(error, ERROR_USAGE, "%s: %s", file->path, message);
    const char *text = file->text;
    for (int i = 1; i < line && strchr(text, '\n'); i++)
        text = strchr(text, '\n') + 1;
    char shown[160] = "";
    size_t size = 0;
    for (; *text && *text != '\n' && size + 1 < sizeof shown; text++)
        if (!isblank((unsigned char)*text) || (size > 0 && shown[size - 1] != ' '))
            shown[size++] = *text == '\t' ? ' ' : *text;
    return FAIL(error, ERROR_USAGE, "%s:%d: %s, in: %s", file->path, line, message, shown);
}
