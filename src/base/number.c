#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *scan_decimal(const char *text, double *value) {
    // Word processors and web pages write a minus sign of their own.
    static const char minus_sign[] = "\u2212";
    bool negated = strncmp(text, minus_sign, strlen(minus_sign)) == 0;
    if (negated)
        text += strlen(minus_sign);
    char *end = NULL;
    *value = (negated ? -1 : 1) * strtod(text, &end);
    // strtod also takes spaces, hexadecimal, "inf" and "nan".
    for (const char *c = text; c < end; c++)
        if (!strchr("0123456789+-.eE", *c))
            return NULL;
    return end > text && isfinite(*value) ? end : NULL;
}

const char *number_scan(const char *text, double *value) {
    const char *end = scan_decimal(text, value);
    if (!end)
        return NULL;
    const char *slash = end + strspn(end, " ");
    double divisor = 0;
    const char *fraction_end =
        *slash == '/' ? scan_decimal(slash + 1 + strspn(slash + 1, " "), &divisor) : NULL;
    if (!fraction_end)
        return end;
    *value /= divisor;
    return isfinite(*value) ? fraction_end : NULL;
}

static bool is_number_within(const char *text, double min, double max, double *value) {
    const char *end = number_scan(text + strspn(text, " "), value);
    return end && !end[strspn(end, " ")] && *value >= min && *value <= max;
}

bool number_parse(const char *text, double min, double max, double *value, Error *error) {
    return is_number_within(text, min, max, value) ||
           FAIL(error, ERROR_USAGE, "'%s' is not a number from %.15g to %.15g", text, min, max);
}

bool number_parse_whole(const char *text, double min, double max, double *value, Error *error) {
    return (is_number_within(text, min, max, value) && *value == floor(*value)) ||
           FAIL(error, ERROR_USAGE, "'%s' is not a whole number from %.0f to %.0f", text, min, max);
}
