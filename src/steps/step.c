#include "steps/step.h"

#include "base/fingerprint.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"
#include "base/paths.h"
#include "image/rectangle.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int step_kind_parameter_count(const StepKind *kind) {
    int count = 0;
    while (count < MAX_PARAMETERS && kind->parameters[count].name)
        count++;
    return count;
}

bool step_kind_needs_value(const StepKind *kind) {
    return kind->positional > 0 && !kind->parameters[0].fallback && !kind->parameters[0].optional;
}

static bool starts_pair(const char *text) {
    text += strspn(text, " ");
    if (!isalpha((unsigned char)*text) && *text != '_')
        return false;
    while (isalnum((unsigned char)*text) || *text == '_' || *text == '-')
        text++;
    return *text == '=';
}

// Ends `text` at its first ",name=", and returns that pair, or NULL.
static char *cut_at_pair(char *text) {
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (starts_pair(comma + 1)) {
            *comma = '\0';
            return comma + 1;
        }
    }
    return NULL;
}

static bool take_positional(Step *step, char *text, Error *error) {
    const StepKind *kind = step->kind;
    int count = 0;
    for (; text && count < kind->positional; count++) {
        bool takes_rest = parameter_is_text(&kind->parameters[count]);
        step->arguments[count].text = strsep(&text, takes_rest ? "" : ",");
    }
    if (text)
        return FAIL(error, ERROR_USAGE, "too many values; it takes %s",
                    kind->usage ? kind->usage : "none");
    for (int i = 1; count == 1 && kind->one_for_all && i < kind->positional; i++)
        step->arguments[i].text = step->arguments[0].text;
    return true;
}

const Parameter *step_kind_parameter(const StepKind *kind, const char *name, Error *error) {
    const char *names[MAX_PARAMETERS + 1] = {0};
    for (int i = 0; i < MAX_PARAMETERS; i++)
        names[i] = kind->parameters[i].name;
    int index = 0;
    return names_choose(names, name, &index, error) ? &kind->parameters[index] : NULL;
}

static bool take_pair(Step *step, char *pair, Error *error) {
    pair += strspn(pair, " ");
    const char *name = strsep(&pair, "=");
    if (step->kind->takes_any_name)
        return BLOB_PUSH(&step->pairs, ((Pair){name, pair}), error);
    const Parameter *parameter = step_kind_parameter(step->kind, name, error);
    if (!parameter)
        return FAIL_IN(error, "unknown parameter");
    ptrdiff_t index = parameter - step->kind->parameters;
    if (parameter->repeats)
        return BLOB_PUSH(&step->pairs, ((Pair){parameter->name, pair}), error);
    if (step->arguments[index].text)
        return FAIL(error, ERROR_USAGE, "%s is given twice", parameter->name);
    step->arguments[index].text = pair;
    return true;
}

static bool split_value(Step *step, Error *error) {
    char *pair = step->storage;
    // A file's name may hold "=" too.
    if (!starts_pair(pair) || parameter_is_text(step->kind->parameters)) {
        pair = cut_at_pair(pair);
        if (!take_positional(step, step->storage, error))
            return false;
    }
    while (pair) {
        char *next = cut_at_pair(pair);
        if (!take_pair(step, pair, error))
            return false;
        pair = next;
    }
    return true;
}

bool vector_parse(const char *text, double min, double max, double *numbers, int room, int *count,
                  Error *error) {
    for (*count = 0;; text++) {
        char part[128];
        size_t length = strcspn(text, ":");
        snprintf(part, sizeof part, "%.*s", (int)MIN(length, sizeof part), text);
        double number = 0;
        if (length >= sizeof part)
            return FAIL(error, ERROR_USAGE, "'%.20s...' is too long for a number", part);
        if (!number_parse(part, min, max, &number, error))
            return false;
        if (*count < room)
            numbers[*count] = number;
        ++*count;
        text += length;
        if (!*text)
            return true;
    }
}

static bool parse_vector(const Parameter *parameter, Argument *argument, Error *error) {
    double *vector = argument->vector;
    int count = 0;
    if (!vector_parse(argument->text, parameter->min, parameter->max, vector, 3, &count, error))
        return false;
    if (count == 1 && parameter->one_for_all)
        vector[1] = vector[2] = vector[0];
    else if (count != 3)
        return FAIL(error, ERROR_USAGE, "'%s' is not X:Y:Z", argument->text);
    return true;
}

static bool interpret(const Parameter *parameter, Argument *argument, Error *error) {
    int choice = 0;
    switch (parameter->type) {
    case PARAMETER_NUMBER:
        return number_parse(argument->text, parameter->min, parameter->max, &argument->number,
                            error);
    case PARAMETER_WHOLE:
        return number_parse_whole(argument->text, parameter->min, parameter->max, &argument->number,
                                  error);
    case PARAMETER_CHOICE:
        if (!names_choose(parameter->choices, argument->text, &choice, error))
            return false;
        argument->number = choice;
        return true;
    case PARAMETER_COLOR: return color_parse(argument->text, &argument->color, error);
    case PARAMETER_SIZE: return size_parse(argument->text, argument->sides, error);
    case PARAMETER_VECTOR: return parse_vector(parameter, argument, error);
    default: break; // the step's `load` interprets text
    }
    return true;
}

static bool interpret_arguments(Step *step, Error *error) {
    int count = step_kind_parameter_count(step->kind);
    for (int i = 0; i < count; i++) {
        const Parameter *parameter = &step->kind->parameters[i];
        Argument *argument = &step->arguments[i];
        if (!argument->text)
            argument->text = parameter->fallback;
        if (!argument->text && !parameter->optional)
            return FAIL(error, ERROR_USAGE, "%s is missing; it takes %s%s", parameter->name,
                        step->kind->usage, step->kind->one_for_all ? " or one number" : "");
        if (argument->text && !interpret(parameter, argument, error))
            return count > 1 && FAIL_IN(error, "%s", parameter->name);
    }
    return true;
}

bool step_parse(Step *step, const StepKind *kind, const char *value, const char *beside,
                Error *error) {
    *step = (Step){.kind = kind};
    if (value) {
        step->storage = format_text(error, "%s", value);
        if (!step->storage)
            return false;
    }
    if (kind->renders) {
        step->came_out_blank = allocate(1, sizeof *step->came_out_blank, error);
        if (!step->came_out_blank)
            return false;
    }
    if ((value && !split_value(step, error)) || !interpret_arguments(step, error))
        return FAIL_IN(error, "--%s", kind->name);
    if (kind->load && !kind->load(step, beside, error))
        return false;
    Matrix matrix =
        kind->transform ? kind->transform(step, (double[]){1, 1}) : matrix_scaling(1, 1);
    return matrix_invert(&matrix, &(Matrix){0}) ||
           FAIL(error, ERROR_USAGE, "--%s %s: " SINGULAR_MATRIX, kind->name, value);
}

bool step_scan_numbers(const Step *step, double limit, double *numbers, int few, int many,
                       int *count, Error *error) {
    static const char separators[] = ",; \t";
    const char *text = step->arguments[0].text;
    text += strspn(text, " ");
    for (*count = 0; *text && *count < many; ++*count, text += strspn(text, separators)) {
        text = number_scan(text, &numbers[*count]);
        if (!text || !strchr(separators, *text) || fabs(numbers[*count]) > limit)
            return FAIL(error, ERROR_USAGE, "--%s: value %d is not a number from %.0f to %.0f",
                        step->kind->name, *count + 1, -limit, limit);
    }
    return (!*text && (*count == few || *count == many)) ||
           FAIL(error, ERROR_USAGE, "--%s: it takes %d or %d numbers, not %s%d", step->kind->name,
                few, many, *text ? "over " : "", *count);
}

bool step_find_file(Step *step, const char *beside, const char *name, char path[PATH_MAX],
                    Error *error) {
    if (!path_beside(beside, name, path))
        return REFUSE(error, "--%s: the name is too long", step->kind->name);
    step_note_file(step, path);
    return true;
}

void step_note_file(Step *step, const char *path) {
    step->files_fingerprint += fingerprint_of_file(path);
}

void step_free(Step *step) {
    free(step->storage);
    blob_free(&step->pairs);
    blob_free(&step->warnings);
    free(step->came_out_blank);
    step_free_images(step);
    if (step->loaded && step->kind->unload)
        step->kind->unload(step->loaded);
    free(step->loaded);
}
