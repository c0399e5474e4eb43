#include "user_shader/glsl_directives.h"

// A macro may name itself, so aliases are followed only so far.
enum { MAX_ALIASES = 8 };

typedef struct {
    Truth is_active;
    Truth is_left; // whether a later branch of this #if can still be taken
} Branch;

static Branch *innermost(const Directives *directives) {
    size_t count = BLOB_COUNT(&directives->branches, Branch);
    return count > 0 ? &BLOB_ITEMS(&directives->branches, Branch)[count - 1] : NULL;
}

Truth directives_are_active(const Directives *directives) {
    const Branch *branch = innermost(directives);
    return branch ? branch->is_active : TRUTH_YES;
}

bool directives_take(Directives *directives, GlslFile *file, int index, Error *error) {
    Token kind = token_at(file, index + 1);
    Truth is_active = directives_are_active(directives);
    Branch opened = {.is_left = is_active};
    if (token_is(kind, "if ifdef ifndef") && !BLOB_PUSH(&directives->branches, opened, error))
        return false;
    Branch *branch = innermost(directives);
    if (branch && token_is(kind, "if ifdef ifndef elif else")) {
        Truth truth =
            token_is(kind, "else") ? TRUTH_YES : glsl_condition(file, &directives->macros, index);
        *branch = (Branch){MIN(branch->is_left, truth), MIN(branch->is_left, truth_not(truth))};
    } else if (branch && token_is(kind, "endif")) {
        directives->branches.size -= sizeof(Branch);
    } else if (is_active == TRUTH_NO) {
        file->tokens.size = index * sizeof(Token);
    } else if (token_is(kind, "define undef") && index + 2 < token_count(file)) {
        int undefined = is_active == TRUTH_YES ? MACRO_UNDEFINED : MACRO_MAYBE_UNDEFINED;
        return glsl_names_set(&directives->macros, token_at(file, index + 2),
                              token_is(kind, "define") ? index + 2 : undefined, error);
    }
    return true;
}

void directives_explain(const Directives *directives, const GlslFile *file, Token *token) {
    token->is_uncertain = directives_are_active(directives) == TRUTH_MAYBE;
    int macro = glsl_names_get(&directives->macros, *token);
    token->is_macro = macro > 0;
    for (int i = 0; macro > 0 && i < MAX_ALIASES; i++) {
        int directive = token_at(file, macro).directive;
        if (token_at(file, macro + 1).directive != directive) {
            token->alias = ALIAS_OF_NOTHING;
            return;
        }
        if (token_at(file, macro + 2).directive == directive)
            return;
        token->alias = macro + 1;
        macro = glsl_names_get(&directives->macros, token_at(file, token->alias));
    }
}

void directives_free(Directives *directives) {
    glsl_names_free(&directives->macros);
    blob_free(&directives->branches);
}
