#include "user_shader/glsl_scanner.h"

#include "base/memory.h"
#include "base/text_file.h"
#include "user_shader/glsl_directives.h"

#include <ctype.h>

typedef struct {
    const char *next;
    int line;
    bool starts_line;
} Scanner;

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
