#include "user_shader/glsl_tokens.h"

#include <ctype.h>
#include <stdlib.h>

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
