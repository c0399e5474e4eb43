#include "image/rectangle.h"

#include <ctype.h>
#include <stdlib.h>

// Takes one of the `signs`, if there are any, and a whole number.
static bool take_number(const char **text, const char *signs, long *value) {
    const char *digits = *text + (*signs != '\0');
    if ((*signs && (!**text || !strchr(signs, **text))) || !isdigit((unsigned char)*digits))
        return false;
    char *end = NULL;
    *value = (**text == '-' ? -1 : 1) * strtol(digits, &end, 10);
    *text = end;
    return labs(*value) <= MAX_SIDE;
}

bool rectangle_parse(const char *text, Rectangle *rectangle, bool *has_offset) {
    long width = 0, height = 0, x = 0, y = 0;
    if (!take_number(&text, "", &width) || !take_number(&text, "xX", &height))
        return false;
    if (has_offset)
        *has_offset = *text != '\0';
    if ((*text || !has_offset) && !(take_number(&text, "+-", &x) && take_number(&text, "+-", &y)))
        return false;
    *rectangle = (Rectangle){x, y, x + width, y + height};
    return !*text && width > 0 && height > 0;
}

bool size_parse(const char *text, int sides[2], Error *error) {
    Rectangle size;
    bool has_offset = false;
    if (!rectangle_parse(text, &size, &has_offset) || has_offset)
        return FAIL(error, ERROR_USAGE, "'%s' is not WxH with sides from 1 to %d", text, MAX_SIDE);
    sides[0] = size.right;
    sides[1] = size.bottom;
    return true;
}

bool size_check(double width, double height, int64_t max_pixels, Error *error) {
    if (MAX(width, height) > MAX_SIDE)
        return FAIL(error, ERROR_IMAGE, "%.0fx%.0f is too large: a side may have at most %d pixels",
                    width, height, MAX_SIDE);
    return width * height <= (double)max_pixels ||
           FAIL(error, ERROR_IMAGE,
                "%.0fx%.0f is more than %lld pixels; --max-pixels raises the limit", width, height,
                (long long)max_pixels);
}
