#include "filter/step.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const StepKind *step_kind_find(const char *name) {
    for (const StepKind *const *kind = step_kinds; *kind; kind++)
        if (strcmp((*kind)->name, name) == 0)
            return *kind;
    return NULL;
}

int step_kind_parameter_count(const StepKind *kind) {
    int count = 0;
    while (count < MAX_PARAMETERS && kind->parameters[count].name)
        count++;
    return count;
}

bool step_kind_needs_value(const StepKind *kind) {
    return kind->positional > 0 && !kind->parameters[0].fallback;
}

static bool starts_pair(const char *text) {
    text += strspn(text, " ");
    if (!isalpha((unsigned char)*text))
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
        bool takes_rest = kind->parameters[count].type == PARAMETER_TEXT;
        step->arguments[count].text = strsep(&text, takes_rest ? "" : ",");
    }
    if (text)
        return FAIL(error, ERROR_USAGE, "too many values; it takes %s",
                    kind->usage ? kind->usage : "none");
    for (int i = 1; count == 1 && kind->one_for_all && i < kind->positional; i++)
        step->arguments[i].text = step->arguments[0].text;
    return true;
}

static bool take_pair(Step *step, char *pair, Error *error) {
    const char *names[MAX_PARAMETERS + 1] = {0};
    for (int i = 0; i < MAX_PARAMETERS; i++)
        names[i] = step->kind->parameters[i].name;
    pair += strspn(pair, " ");
    int index = 0;
    if (!names_choose(names, strsep(&pair, "="), &index, error))
        return FAIL_IN(error, "unknown parameter");
    if (step->arguments[index].text)
        return FAIL(error, ERROR_USAGE, "%s is given twice", names[index]);
    step->arguments[index].text = pair;
    return true;
}

static bool split_value(Step *step, Error *error) {
    char *pair = step->storage;
    // A file's name may hold "=" too.
    if (!starts_pair(pair) || step->kind->parameters[0].type == PARAMETER_TEXT) {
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
    case PARAMETER_TEXT: break;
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
    if ((value && !split_value(step, error)) || !interpret_arguments(step, error))
        return FAIL_IN(error, "--%s", kind->name);
    return !kind->load || kind->load(step, beside, error);
}

void step_free(Step *step) {
    free(step->storage);
    free(step->image_path);
    if (step->loaded && step->kind->unload)
        step->kind->unload(step->loaded);
    free(step->loaded);
}
