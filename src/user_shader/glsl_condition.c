#include "user_shader/glsl_condition.h"

#include <stdlib.h>

// Macros may double each other's length without end. A longer condition is left to the compiler.
enum { MAX_TERMS = 256 };

typedef struct {
    const GlslFile *file;
    const GlslNames *macros;
    const char *terms[MAX_TERMS + 1]; // numbers and marks; then ""
    int count, visited, next;
    bool is_unknown;
} Condition;

static Truth is_defined(const Condition *self, Token name) {
    int macro = glsl_names_get(self->macros, name);
    if (macro != MACRO_UNDEFINED)
        return macro < 0 || token_at(self->file, macro).is_uncertain ? TRUTH_MAYBE : TRUTH_YES;
    if (token_is(name, WEBGL_MACROS))
        return TRUTH_YES;
    // The driver defines these macros, or the ISF prelude does.
    return *name.text == '_' || strncmp(name.text, "GL_", 3) == 0 ||
                   strncmp(name.text, "vv_", 3) == 0
               ? TRUTH_MAYBE
               : TRUTH_NO;
}

// Adds the rest of the directive that has the token before `index`.
// NOLINTNEXTLINE(misc-no-recursion): MAX_TERMS bounds it
static void expand(Condition *self, int index) {
    const GlslFile *file = self->file;
    int directive = token_at(file, index - 1).directive;
    for (; token_at(file, index).directive == directive; index++) {
        self->is_unknown |= ++self->visited > MAX_TERMS;
        if (self->is_unknown)
            return;
        Token token = token_at(file, index);
        if (!token_is_name(token)) {
            self->terms[self->count++] = token.text;
            continue;
        }
        int macro = glsl_names_get(self->macros, token);
        if (token_is(token, "defined")) {
            bool has_brackets = token_is(token_at(file, index + 1), "(");
            token = token_at(file, index + 1 + has_brackets);
            index += has_brackets ? 3 : 1;
        }
        Truth truth = is_defined(self, token);
        self->is_unknown |= truth == TRUTH_MAYBE || (macro > 0 && macro_has_arguments(file, macro));
        if (macro > 0)
            expand(self, macro + 1);
        else
            self->terms[self->count++] = truth == TRUTH_YES ? "1" : "0";
    }
}

static const struct {
    char marks[3];
    int rank;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
                 {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
                 {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

enum { UNARY_RANK = 11 };

static int64_t apply(Condition *self, const char *marks, int64_t a, int64_t b) {
    bool is_doubled = marks[1] == marks[0];
    bool or_equal = marks[1] == '=' && a == b;
    switch (marks[0]) {
    case '|': return is_doubled ? a || b : a | b;
    case '&': return is_doubled ? a && b : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return is_doubled ? a * ((int64_t)1 << (b & 31)) : a < b || or_equal;
    case '>': return is_doubled ? a >> (b & 31) : a > b || or_equal;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    default: self->is_unknown |= b == 0; return b == 0 ? 0 : marks[0] == '/' ? a / b : a % b;
    }
}

// Drivers differ beyond 32 bits.
static int64_t checked(Condition *self, int64_t value) {
    self->is_unknown |= value < INT32_MIN || value > INT32_MAX;
    return self->is_unknown ? 0 : value;
}

static const char *take_term(Condition *self) {
    return self->terms[self->next < self->count ? self->next++ : self->count];
}

// Evaluates the operators whose precedence is `rank` or above.
// NOLINTNEXTLINE(misc-no-recursion): MAX_TERMS bounds it
static int64_t evaluate(Condition *self, int rank) {
    const char *term = take_term(self);
    int64_t value = 0;
    if (*term == '(') {
        value = evaluate(self, 0);
        self->is_unknown |= *take_term(self) != ')';
    } else if (*term && strchr("+-!~", *term)) {
        value = evaluate(self, UNARY_RANK);
        value = *term == '-' ? -value : *term == '!' ? !value : *term == '~' ? ~value : value;
    } else {
        char *end = NULL;
        value = strtoll(term, &end, 0);
        self->is_unknown |= end == term || *end == '.';
    }
    for (;;) {
        value = checked(self, value);
        int i = 0;
        while (i < COUNT(operators) && strncmp(self->terms[self->next], operators[i].marks,
                                               strlen(operators[i].marks)) != 0)
            i++;
        if (i == COUNT(operators) || operators[i].rank < rank)
            return value;
        for (const char *mark = operators[i].marks; *mark; mark++)
            take_term(self);
        value = apply(self, operators[i].marks, value, evaluate(self, operators[i].rank + 1));
    }
}

Truth glsl_condition(const GlslFile *file, const GlslNames *macros, int index) {
    Condition self = {file, .macros = macros};
    Token kind = token_at(file, index + 1);
    if (token_is(kind, "ifdef ifndef")) {
        Truth truth = is_defined(&self, token_at(file, index + 2));
        return token_is(kind, "ifdef") ? truth : truth_not(truth);
    }
    expand(&self, index + 2);
    self.terms[self.count] = "";
    int64_t value = evaluate(&self, 0);
    return self.is_unknown || self.next < self.count ? TRUTH_MAYBE : value ? TRUTH_YES : TRUTH_NO;
}
