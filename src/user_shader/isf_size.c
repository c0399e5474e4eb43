#include "user_shader/isf_size.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

// This limit on an expression bounds the recursion too.
enum { MAX_LENGTH = 256 };

typedef struct {
    const Shader *shader;
    int width, height;
    const char *next;
    const char *fault; // where the first error is, or NULL
} SizeParser;

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} functions[] = {
    {"floor", floor, NULL}, {"ceil", ceil, NULL}, {"round", round, NULL}, {"trunc", trunc, NULL},
    {"abs", fabs, NULL},    {"sqrt", sqrt, NULL}, {"log2", log2, NULL},   {"min", NULL, fmin},
    {"max", NULL, fmax},    {"pow", NULL, pow},   {"mod", NULL, fmod},
};

static double refuse(SizeParser *parser, const char *where) {
    parser->fault = parser->fault ? parser->fault : where;
    return 0;
}

static bool take(SizeParser *parser, char mark) {
    parser->next += strspn(parser->next, " \t");
    bool is_there = !parser->fault && *parser->next == mark;
    parser->next += is_there;
    return is_there;
}

static void expect(SizeParser *parser, char mark) {
    if (!take(parser, mark))
        refuse(parser, parser->next);
}

static Token take_name(SizeParser *parser) {
    Token name = {.text = parser->next};
    for (; isalnum((unsigned char)*parser->next) || *parser->next == '_'; parser->next++)
        name.length++;
    return name;
}

static double take_variable(SizeParser *parser) {
    Token name = take_name(parser);
    if (token_is(name, "WIDTH HEIGHT"))
        return name.text[0] == 'W' ? parser->width : parser->height;
    const Variable *input =
        variable_find(parser->shader, (Bytes){(const uint8_t *)name.text, name.length});
    return input && variable_number_count(input) == 1 ? BLOB_ITEMS(&input->numbers, double)[0]
                                                      : refuse(parser, name.text - 1);
}

// NOLINTBEGIN(misc-no-recursion)
static double take_sum(SizeParser *parser);

static double take_call(SizeParser *parser) {
    Token name = take_name(parser);
    int found = 0;
    while (found < COUNT(functions) && !token_is(name, functions[found].name))
        found++;
    if (found == COUNT(functions) || !take(parser, '('))
        return refuse(parser, name.text);
    double value = take_sum(parser);
    if (functions[found].of_one) {
        value = functions[found].of_one(value);
    } else {
        expect(parser, ',');
        value = functions[found].of_two(value, take_sum(parser));
    }
    expect(parser, ')');
    return value;
}

static double take_factor(SizeParser *parser) {
    if (take(parser, '-'))
        return -take_factor(parser);
    if (take(parser, '$'))
        return take_variable(parser);
    if (take(parser, '(')) {
        double value = take_sum(parser);
        expect(parser, ')');
        return value;
    }
    if (!isdigit((unsigned char)parser->next[*parser->next == '.']))
        return take_call(parser);
    return strtod(parser->next, (char **)&parser->next);
}

static double take_product(SizeParser *parser) {
    for (double value = take_factor(parser);;) {
        if (take(parser, '*'))
            value *= take_factor(parser);
        else if (take(parser, '/'))
            value /= take_factor(parser);
        else
            return value;
    }
}

static double take_sum(SizeParser *parser) {
    for (double value = take_product(parser);;) {
        if (take(parser, '+'))
            value += take_product(parser);
        else if (take(parser, '-'))
            value -= take_product(parser);
        else
            return value;
    }
}
// NOLINTEND(misc-no-recursion)

bool isf_size_evaluate(const Shader *shader, const char *text, int width, int height, double *value,
                       Error *error) {
    if (strlen(text) > MAX_LENGTH)
        return FAIL(error, ERROR_USAGE, "a size may have at most %d characters", MAX_LENGTH);
    SizeParser parser = {shader, width, height, text, NULL};
    *value = take_sum(&parser);
    if (*parser.next)
        refuse(&parser, parser.next);
    return !parser.fault || FAIL(error, ERROR_USAGE, "cannot read the size '%s' at %s", text,
                                 *parser.fault ? parser.fault : "its end");
}
