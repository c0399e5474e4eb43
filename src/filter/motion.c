#include "filter/motion.h"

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

// The st_mode of the file that it names, or 0.
static mode_t file_named(const Motion *motion, const char *text, const char *end) {
    char name[PATH_MAX];
    char path[PATH_MAX];
    struct stat status;
    snprintf(name, sizeof name, "%.*s", (int)MIN(end - text, PATH_MAX), text);
    bool exists = parameter_is_text(motion->kind->parameters) &&
                  path_beside(motion->beside, name, path) && stat(path, &status) == 0;
    return exists ? status.st_mode : 0;
}

// A parameter with anything but numbers in it is a name, such as 1..2.png, and has no ranges.
static bool scan_parameter(Motion *motion, const char *start, const char *end, Error *error) {
    size_t before = motion->ranges.size;
    const char *text = start;
    while (text && (text += strspn(text, SEPARATORS)) < end) {
        Range range = {.start = text - motion->value, .value_start = start - motion->value};
        text = scan_number(text, &range.from);
        const char *after = text ? scan_to(text, &range.to) : NULL;
        if (!after)
            continue;
        text = after;
        range.end = after - motion->value;
        if (!BLOB_PUSH(&motion->ranges, range, error))
            return false;
    }
    if (!text || S_ISREG(file_named(motion, start, end)))
        motion->ranges.size = before;
    return true;
}

// Positional values, and each value of a pair, run to the comma before the next "=".
static bool scan_value(Motion *motion, Error *error) {
    const char *start = motion->value;
    bool may_start_with_pair = !parameter_is_text(motion->kind->parameters);
    for (const char *equals = start; (equals = strchr(equals, '=')); equals++) {
        const char *comma = memrchr(start, ',', equals - start);
        if (comma && !scan_parameter(motion, start, comma, error))
            return false;
        if (comma || (may_start_with_pair && start == motion->value))
            start = equals + 1;
    }
    return scan_parameter(motion, start, start + strlen(start), error);
}

static double value_at(const Range *range, Moment moment) {
    double value =
        (range->from * (moment.last - moment.frame) + range->to * moment.frame) / moment.last;
    return range->is_whole ? round(value) : value;
}

bool motion_parse_step(const Motion *motion, Moment moment, Step *step, Error *error) {
    *step = (Step){.kind = motion->kind};
    const uint8_t *value = (const uint8_t *)motion->value;
    Blob text = {0};
    size_t done = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < BLOB_COUNT(&motion->ranges, Range); i++) {
        const Range *range = &BLOB_ITEMS(&motion->ranges, Range)[i];
        // As in 9x9-5..5+0, where only its sign parts a number from the one before.
        bool needs_sign = range->start > 0 && isdigit(value[range->start - 1]);
        // Fifteen digits give 0.1 where arithmetic gave a neighbour, and adding 0 mends -0.
        char number[MAX_NUMBER_LENGTH];
        snprintf(number, sizeof number, needs_sign ? "%+.15g" : "%.15g",
                 value_at(range, moment) + 0.0);
        ok = blob_append(&text, (Bytes){value + done, range->start - done}, error) &&
             blob_append(&text, bytes_of_text(number), error);
        done = range->end;
    }
    ok = ok && blob_append(&text, bytes_of_text(motion->value + done), error) &&
         step_parse(step, motion->kind, (const char *)text.data, motion->beside, error);
    step->moves = true;
    blob_free(&text);
    return ok;
}

// Among the positional values, each comma before a range leads to the next parameter.
static const Parameter *positional_parameter(const Motion *motion, const Range *range) {
    const Parameter *parameter = motion->kind->parameters;
    for (size_t i = 0; i < range->start && !parameter_is_text(parameter); i++)
        parameter += motion->value[i] == ',';
    return parameter;
}

// `step` is the motion's at FROM, so the range is known to lie in a parameter that exists.
static bool is_whole(const Motion *motion, const Step *step, const Range *range) {
    const StepKind *kind = motion->kind;
    const Parameter *parameter = kind->parameters;
    if (range->value_start == 0) {
        parameter = positional_parameter(motion, range);
    } else {
        const char *equals = motion->value + range->value_start - 1;
        const char *comma = memrchr(motion->value, ',', equals - motion->value);
        const char *start = comma ? comma + 1 : motion->value;
        start += strspn(start, " ");
        char name[256];
        snprintf(name, sizeof name, "%.*s", (int)(equals - start), start);
        if (kind->takes_any_name)
            return kind->pair_is_whole(step, name);
        parameter = step_kind_parameter(kind, name, &(Error){0});
    }
    return parameter && (parameter->type == PARAMETER_WHOLE || parameter->type == PARAMETER_SIZE ||
                         (parameter->type == PARAMETER_PIXELS && motion->value[range->end] != '%'));
}

// Checks the step at both ends, and notes which of its numbers must be rounded.
static bool check_ends(Motion *motion, Error *error) {
    Step from, to = {0};
    bool ok = motion_parse_step(motion, (Moment){0, 1}, &from, error) &&
              motion_parse_step(motion, (Moment){1, 1}, &to, error);
    for (size_t i = 0; ok && i < BLOB_COUNT(&motion->ranges, Range); i++) {
        Range *range = &BLOB_ITEMS(&motion->ranges, Range)[i];
        range->is_whole = is_whole(motion, &from, range);
    }
    step_free(&from);
    step_free(&to);
    return ok;
}

// In 10x10..20x20 the range would be the middle of three sides.
static bool refuse_range_of_sizes(const Motion *motion, Error *error) {
    for (size_t i = 0; i < BLOB_COUNT(&motion->ranges, Range); i++) {
        const Range *range = &BLOB_ITEMS(&motion->ranges, Range)[i];
        if (range->start > 0 && tolower(motion->value[range->start - 1]) == 'x' &&
            tolower(motion->value[range->end]) == 'x')
            return FAIL(error, ERROR_USAGE,
                        "--%s %s: each side moves by itself, as in 10..20x30..40",
                        motion->kind->name, motion->value);
    }
    return true;
}

// Images are decoded once, but any other file is read for every frame.
static bool refuse_pipe(const Motion *motion, Error *error) {
    const char *value = motion->value;
    return motion->ranges.size == 0 || motion->kind->parameters[0].type == PARAMETER_IMAGE ||
           !S_ISFIFO(file_named(motion, value, value + strcspn(value, ","))) ||
           REFUSE(error, "--%s: with FROM..TO it cannot read a pipe; name a file",
                  motion->kind->name);
}

bool motion_find(Motion *motion, const StepKind *kind, const char *value, const char *beside,
                 Error *error) {
    *motion = (Motion){.kind = kind};
    if (!value || !strstr(value, ".."))
        return true;
    motion->value = format_text(error, "%s", value);
    motion->beside = format_text(error, "%s", beside);
    if (!motion->value || !motion->beside || !scan_value(motion, error) ||
        !refuse_range_of_sizes(motion, error) || !refuse_pipe(motion, error))
        return false;
    return motion->ranges.size == 0 || check_ends(motion, error);
}

void motion_free(Motion *motion) {
    free(motion->value);
    free(motion->beside);
    blob_free(&motion->ranges);
}
