#include "user_shader/shader_values.h"

#include "base/names.h"
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static Variable *find_parameter(const Shader *shader, const char *name, Error *error) {
    const char *names[MAX_VARIABLES + 1] = {0};
    int count = 0;
    Variable *found = NULL;
    for (int i = 0; i < variable_count(shader); i++) {
        Variable *variable = variable_at(shader, i);
        if (!variable->is_parameter)
            continue;
        names[count++] = variable->name;
        if (found ? strcmp(variable->name, name) == 0 : strcasecmp(variable->name, name) == 0)
            found = variable;
    }
    char known[1024];
    names_join(names, ", ", known, sizeof known);
    if (!found)
        error_set(error, ERROR_USAGE, "unknown parameter '%s'; it has %s", name,
                  count ? known : "none");
    return found;
}

static bool parse_choice(const Variable *variable, const char *text, double *number, Error *error) {
    const Choice *choices = BLOB_ITEMS(&variable->choices, Choice);
    const Choice *end = choices + BLOB_COUNT(&variable->choices, Choice);
    bool is_number = number_parse(text, -DBL_MAX, DBL_MAX, number, error);
    for (const Choice *choice = choices; is_number && choice < end; choice++)
        if (choice->value == *number)
            return true;
    char known[1024] = "";
    for (const Choice *choice = choices; choice < end; choice++) {
        *number = choice->value;
        if (*text && names_match_loosely(choice->label, text))
            return true;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, *choice->label ? "%s%g (%s)" : "%s%g%s",
                 used ? ", " : "", choice->value, choice->label);
    }
    return FAIL(error, ERROR_USAGE, "'%s' is not one of %s", text, known);
}

static bool parse_truths(const char *text, double *numbers, int *count, Error *error) {
    for (*count = 0; *count < MAX_VARIABLE_NUMBERS; text++) {
        Token word = {text, .length = (int)strcspn(text, ":")};
        numbers[*count] = token_is(word, "true 1 yes on");
        if (numbers[(*count)++] == 0 && !token_is(word, "false 0 no off"))
            break;
        text += word.length;
        if (!*text)
            return true;
    }
    return FAIL(error, ERROR_USAGE, "'%s' is not true or false", text);
}

static bool parse_color(const char *text, double *numbers, int *count, Error *error) {
    Color color;
    if (strchr(text, ':')) {
        numbers[3] = 1;
        bool ok = vector_parse(text, -FLT_MAX, FLT_MAX, numbers, 4, count, error);
        *count += *count == 3;
        return ok;
    }
    if (!color_parse(text, &color, error))
        return false;
    const uint16_t samples[] = {color.red, color.green, color.blue, color.alpha};
    for (*count = 0; *count < COUNT(samples); ++*count)
        numbers[*count] = samples[*count] / 65535.0;
    return true;
}

static bool parse_numbers(const Variable *variable, const char *text, double *numbers, int *count,
                          Error *error) {
    BaseType base = variable->type->base;
    *count = 1;
    if (variable->choices.size > 0)
        return parse_choice(variable, text, numbers, error);
    if (base == BASE_BOOL)
        return parse_truths(text, numbers, count, error);
    if (variable->is_color)
        return parse_color(text, numbers, count, error);
    double max = base == BASE_REAL ? 1e38 : base == BASE_INT ? INT32_MAX : UINT32_MAX;
    double min = base == BASE_UINT ? 0 : -max;
    // Hosts differ on whether a point is in pixels, so its range is only advice.
    if (variable->has_range && variable->type->parts == 1) {
        min = fmax(min, variable->min[0]);
        max = fmin(max, variable->max[0]);
    }
    if (!vector_parse(text, min, max, numbers, MAX_VARIABLE_NUMBERS, count, error))
        return false;
    for (int i = 0; base != BASE_REAL && i < MIN(*count, MAX_VARIABLE_NUMBERS); i++)
        if (numbers[i] != floor(numbers[i]))
            return FAIL(error, ERROR_USAGE, "%g is not a whole number", numbers[i]);
    return true;
}

static bool set_numbers(Variable *variable, const char *text, Error *error) {
    double numbers[MAX_VARIABLE_NUMBERS];
    int count = 0;
    if (!parse_numbers(variable, text, numbers, &count, error))
        return false;
    if (count > MAX_VARIABLE_NUMBERS)
        return FAIL(error, ERROR_USAGE, "a uniform may have at most %d numbers",
                    MAX_VARIABLE_NUMBERS);
    int parts = variable->type->parts;
    int wanted =
        variable->length == ANY_LENGTH ? round_up(count, parts) : parts * MAX(variable->length, 1);
    if (count != wanted)
        return FAIL(error, ERROR_USAGE, "it takes %d number%s, not %d", wanted,
                    wanted > 1 ? "s with ':' between them" : "", count);
    variable->role = ROLE_NUMBERS;
    return variable_store(variable, numbers, count, error);
}

static bool take_pair(Shader *shader, Step *step, Pair pair, const char *beside, Error *error) {
    Variable *variable = find_parameter(shader, pair.name, error);
    if (!variable)
        return false;
    if (variable->is_set)
        return FAIL(error, ERROR_USAGE, "%s is given twice", variable->name);
    variable->is_set = true;
    if (variable->role != ROLE_FILE)
        return set_numbers(variable, pair.text, error) || FAIL_IN(error, "%s", variable->name);
    variable->file = (int)BLOB_COUNT(&step->images, StepImage);
    return step_add_image(step, beside, pair.text, error);
}

static bool is_free_sampler(const Variable *variable) {
    return variable && variable->role == ROLE_FILE && variable->file == NO_FILE &&
           !variable->is_audio;
}

static Variable *sampler_for_input(const Shader *shader) {
    static const char *const names[][2] = {
        [DIALECT_SHADERTOY] = {"iChannel0"}, [DIALECT_ISF] = {"inputImage", "startImage"}};
    for (int i = 0; i < 2 && names[shader->dialect][i]; i++) {
        Variable *variable = variable_find(shader, bytes_of_text(names[shader->dialect][i]));
        if (is_free_sampler(variable))
            return variable;
    }
    Variable *unused = NULL;
    for (int i = 0; i < variable_count(shader); i++) {
        Variable *variable = variable_at(shader, i);
        if (!is_free_sampler(variable))
            continue;
        if (variable_is_used(shader, variable))
            return variable;
        unused = unused ? unused : variable;
    }
    return unused;
}

// Returns the warning for a variable without a value, or NULL if it has the value that its author
// will have meant.
static const char *warning_for(const Shader *shader, const Variable *variable) {
    if (variable->role == ROLE_VARYING && variable->type != glsl_type_named("vec2"))
        return "is 1, as only a vec2 varying gets the coordinate";
    if (variable->role == ROLE_VARYING && shader->dialect == DIALECT_ISF)
        return "is the coordinate, as there is no vertex shader beside the file";
    if (variable->role == ROLE_SIZE &&
        (strcasestr(variable->name, "texel") || strcasestr(variable->name, "pixelsize")))
        return "is not set, so it is the size of the whole image, not of one pixel";
    if (variable->role == ROLE_NUMBERS && variable->numbers.size == 0)
        return "is not set, so it is 0";
    if (variable->role == ROLE_FILE && variable->file == NO_FILE)
        return variable->is_audio ? "is not set, so it is silent"
                                  : "is not set, so it is a transparent image";
    return NULL;
}

bool shader_take_values(Shader *shader, Step *step, const char *beside, Error *error) {
    const char *path = shader->fragment.path;
    for (size_t i = 0; i < BLOB_COUNT(&step->pairs, Pair); i++)
        if (!take_pair(shader, step, BLOB_ITEMS(&step->pairs, Pair)[i], beside, error))
            return FAIL_IN(error, "%s", path);
    Variable *input = sampler_for_input(shader);
    if (input)
        input->role = ROLE_INPUT;
    for (int i = 0; i < variable_count(shader); i++) {
        const Variable *variable = variable_at(shader, i);
        const char *warning = warning_for(shader, variable);
        if (!warning || !variable_is_used(shader, variable))
            continue;
        char *line = format_text(error, "%s: warning: %s %s", path, variable->name, warning);
        bool ok =
            line && blob_append(&step->warnings, (Bytes){(uint8_t *)line, strlen(line) + 1}, error);
        free(line);
        if (!ok)
            return false;
    }
    return true;
}
