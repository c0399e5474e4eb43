#include "chain/animated.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/paths.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// What stands between the numbers of a list, a vector, a size or a kernel.
#define SEPARATORS " \t\n,;:xX%/[](){}"

enum { MAX_NUMBER_LENGTH = 64 };

typedef struct {
    size_t start, end; // in the value
    double from, to;
    size_t value_start; // of the positional values or the pair's value that it lies in
    bool is_whole;
} Range;

// By itself number_scan() would take the "1." of 1..2, and refuse the "0x5" of a size.
static const char *scan_number(const char *text, double *value) {
    char alone[MAX_NUMBER_LENGTH];
    snprintf(alone, sizeof alone, "%.*s", (int)strnlen(text, sizeof alone - 1), text);
    alone[strcspn(alone, "xX")] = '\0';
    char *dots = strstr(alone, "..");
    if (dots)
        *dots = '\0';
    const char *end = number_scan(alone, value);
    return end ? text + (end - alone) : NULL;
}

// Takes "..TO" after FROM, if it is there. 10%..50% is the same as 10..50%.
static const char *scan_to(const char *text, double *to) {
    bool is_percentage = *text == '%';
    const char *dots = text + is_percentage;
    const char *end = strncmp(dots, "..", 2) == 0 ? scan_number(dots + 2, to) : NULL;
    return end && (!is_percentage || *end == '%') ? end : NULL;
}

// Returns the st_mode of the file that the text names, or 0.
static mode_t file_named(const AnimatedValue *animated, const char *text, const char *end) {
    char name[PATH_MAX];
    char path[PATH_MAX];
    struct stat status;
    snprintf(name, sizeof name, "%.*s", (int)MIN(end - text, PATH_MAX), text);
    bool exists = parameter_is_text(animated->kind->parameters) &&
                  path_beside(animated->beside, name, path) && stat(path, &status) == 0;
    return exists ? status.st_mode : 0;
}

// A parameter with anything but numbers in it is a name, such as 1..2.png, and has no ranges.
static bool scan_parameter(AnimatedValue *animated, const char *start, const char *end,
                           Error *error) {
    size_t before = animated->ranges.size;
    const char *text = start;
    while (text && (text += strspn(text, SEPARATORS)) < end) {
        Range range = {.start = text - animated->value, .value_start = start - animated->value};
        text = scan_number(text, &range.from);
        const char *after = text ? scan_to(text, &range.to) : NULL;
        if (!after)
            continue;
        text = after;
        range.end = after - animated->value;
        if (!BLOB_PUSH(&animated->ranges, range, error))
            return false;
    }
    if (!text || S_ISREG(file_named(animated, start, end)))
        animated->ranges.size = before;
    return true;
}

// Positional values, and each value of a pair, run to the comma before the next "=".
static bool scan_value(AnimatedValue *animated, Error *error) {
    const char *start = animated->value;
    bool may_start_with_pair = !parameter_is_text(animated->kind->parameters);
    for (const char *equals = start; (equals = strchr(equals, '=')); equals++) {
        const char *comma = memrchr(start, ',', equals - start);
        if (comma && !scan_parameter(animated, start, comma, error))
            return false;
        if (comma || (may_start_with_pair && start == animated->value))
            start = equals + 1;
    }
    return scan_parameter(animated, start, start + strlen(start), error);
}

static double value_at(const Range *range, FrameTime time_of_frame) {
    double value = (range->from * (time_of_frame.last - time_of_frame.frame) +
                    range->to * time_of_frame.frame) /
                   time_of_frame.last;
    return range->is_whole ? round(value) : value;
}

bool animated_parse_step(const AnimatedValue *animated, FrameTime time_of_frame, Step *step,
                         Error *error) {
    *step = (Step){.kind = animated->kind};
    const uint8_t *value = (const uint8_t *)animated->value;
    Blob text = {0};
    size_t done = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < BLOB_COUNT(&animated->ranges, Range); i++) {
        const Range *range = &BLOB_ITEMS(&animated->ranges, Range)[i];
        // In 9x9-5..5+0 only its sign parts a number from the one before, so the sign is always
        // written.
        bool needs_sign = range->start > 0 && isdigit(value[range->start - 1]);
        // Fifteen digits print 0.1 where arithmetic gave its neighbour, and adding 0 turns -0 into
        // 0.
        char number[MAX_NUMBER_LENGTH];
        snprintf(number, sizeof number, needs_sign ? "%+.15g" : "%.15g",
                 value_at(range, time_of_frame) + 0.0);
        ok = blob_append(&text, (Bytes){value + done, range->start - done}, error) &&
             blob_append(&text, bytes_of_text(number), error);
        done = range->end;
    }
    ok = ok && blob_append(&text, bytes_of_text(animated->value + done), error) &&
         step_parse(step, animated->kind, (const char *)text.data, animated->beside, error);
    step->moves = true;
    blob_free(&text);
    return ok;
}

// Among the positional values, each comma before a range leads to the next parameter.
static const Parameter *positional_parameter(const AnimatedValue *animated, const Range *range) {
    const Parameter *parameter = animated->kind->parameters;
    for (size_t i = 0; i < range->start && !parameter_is_text(parameter); i++)
        parameter += animated->value[i] == ',';
    return parameter;
}

// `step` was parsed at FROM, so the range is known to lie in a parameter that exists.
static bool is_whole(const AnimatedValue *animated, const Step *step, const Range *range) {
    const StepKind *kind = animated->kind;
    const Parameter *parameter = NULL;
    if (range->value_start == 0) {
        parameter = positional_parameter(animated, range);
    } else {
        const char *equals = animated->value + range->value_start - 1;
        const char *comma = memrchr(animated->value, ',', equals - animated->value);
        const char *start = comma ? comma + 1 : animated->value;
        start += strspn(start, " ");
        char name[256];
        snprintf(name, sizeof name, "%.*s", (int)(equals - start), start);
        if (kind->takes_any_name)
            return kind->pair_is_whole(step, name);
        parameter = step_kind_parameter(kind, name, &(Error){0});
    }
    return parameter &&
           (parameter->type == PARAMETER_WHOLE || parameter->type == PARAMETER_SIZE ||
            (parameter->type == PARAMETER_PIXELS && animated->value[range->end] != '%'));
}

// Checks the step at both ends, and notes which of its numbers must be rounded.
static bool check_ends(AnimatedValue *animated, Error *error) {
    Step from, to = {0};
    bool ok = animated_parse_step(animated, (FrameTime){0, 1}, &from, error) &&
              animated_parse_step(animated, (FrameTime){1, 1}, &to, error);
    for (size_t i = 0; ok && i < BLOB_COUNT(&animated->ranges, Range); i++) {
        Range *range = &BLOB_ITEMS(&animated->ranges, Range)[i];
        range->is_whole = is_whole(animated, &from, range);
    }
    step_free(&from);
    step_free(&to);
    return ok;
}

// In 10x10..20x20 the range would be the middle of three sides.
static bool refuse_range_of_sizes(const AnimatedValue *animated, Error *error) {
    for (size_t i = 0; i < BLOB_COUNT(&animated->ranges, Range); i++) {
        const Range *range = &BLOB_ITEMS(&animated->ranges, Range)[i];
        if (range->start > 0 && tolower(animated->value[range->start - 1]) == 'x' &&
            tolower(animated->value[range->end]) == 'x')
            return FAIL(error, ERROR_USAGE,
                        "--%s %s: each side moves by itself, as in 10..20x30..40",
                        animated->kind->name, animated->value);
    }
    return true;
}

// Images are decoded once, but any other file is read for every frame.
static bool refuse_pipe(const AnimatedValue *animated, Error *error) {
    const char *value = animated->value;
    return animated->ranges.size == 0 || animated->kind->parameters[0].type == PARAMETER_IMAGE ||
           !S_ISFIFO(file_named(animated, value, value + strcspn(value, ","))) ||
           REFUSE(error, "--%s: with FROM..TO it cannot read a pipe; name a file",
                  animated->kind->name);
}

bool animated_find(AnimatedValue *animated, const StepKind *kind, const char *value,
                   const char *beside, Error *error) {
    *animated = (AnimatedValue){.kind = kind};
    if (!value || !strstr(value, ".."))
        return true;
    animated->value = format_text(error, "%s", value);
    animated->beside = format_text(error, "%s", beside);
    if (!animated->value || !animated->beside || !scan_value(animated, error) ||
        !refuse_range_of_sizes(animated, error) || !refuse_pipe(animated, error))
        return false;
    return animated->ranges.size == 0 || check_ends(animated, error);
}

void animated_free(AnimatedValue *animated) {
    free(animated->value);
    free(animated->beside);
    blob_free(&animated->ranges);
}
