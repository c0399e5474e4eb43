#include "filter/region.h"

#include "base/memory.h"
#include "filter/steps.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    int32_t left, top, right, bottom;
} Rectangle;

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

// It loads nothing for "all".
static bool load_region(Step *step, const char *beside, Error *error) {
    (void)beside;
    const char *text = step->arguments[0].text;
    if (strcasecmp(text, "all") == 0)
        return true;
    long width = 0, height = 0, x = 0, y = 0;
    if (!take_number(&text, "", &width) || !take_number(&text, "xX", &height) ||
        !take_number(&text, "+-", &x) || !take_number(&text, "+-", &y) || *text || width == 0 ||
        height == 0)
        return FAIL(error, ERROR_USAGE,
                    "--region: '%s' is not all, or WxH+X+Y with sides from 1 to %d",
                    step->arguments[0].text, MAX_SIDE);
    Rectangle *rectangle = step->loaded = allocate(1, sizeof *rectangle, error);
    if (rectangle)
        *rectangle = (Rectangle){x, y, x + width, y + height};
    return rectangle != NULL;
}

const StepKind step_region = {
    .name = "region",
    .usage = "WxH+X+Y",
    .summary = "Confine the steps after it, until the next; or all",
    .parameters = {{.name = "rectangle",
                    .type = PARAMETER_TEXT,
                    .help = "in pixels from the top left; those in a row add up"}},
    .positional = 1,
    .load = load_region,
};

Regions regions_take(const Step **step, const Step *end) {
    Regions regions = {*step, 0};
    bool is_whole = false;
    for (; *step < end && (*step)->kind == &step_region; ++*step, regions.count++)
        is_whole |= !(*step)->loaded;
    return is_whole ? (Regions){0} : regions;
}

bool regions_confine(Regions regions, Effect *effect, Error *error) {
    int32_t sides[4 * MAX_STEPS];
    for (int i = 0; i < regions.count; i++)
        memcpy(&sides[4 * i], regions.first[i].loaded, sizeof(Rectangle));
    effect->rectangles = regions.count;
    return regions.count == 0 || effect_set(effect, "region", sides, 4 * regions.count, error);
}

bool regions_check_used(const Chain *chain, Error *error) {
    for (int i = 0; i < chain->count; i++) {
        const Step *step = &chain->steps[i];
        const Step *next = i + 1 < chain->count ? step + 1 : NULL;
        if (step->kind != &step_region)
            continue;
        if (step->loaded && (!next || (next->kind == &step_region && !next->loaded)))
            return FAIL(error, ERROR_USAGE,
                        "--region %s: no step uses it; it confines the steps after it",
                        step->arguments[0].text);
        if (!step->loaded && next && next->kind == &step_region && next->loaded)
            return FAIL(error, ERROR_USAGE,
                        "--region all: no step uses it, and it would swallow the next region");
    }
    return true;
}

bool regions_check_hit(const Chain *chain, int width, int height, Error *error) {
    for (int i = 0; i < chain->count; i++) {
        const Step *step = &chain->steps[i];
        const Rectangle *box = step->kind == &step_region ? step->loaded : NULL;
        if (box &&
            (box->right <= 0 || box->bottom <= 0 || box->left >= width || box->top >= height))
            return FAIL(error, ERROR_USAGE, "--region %s misses the image, which is %dx%d",
                        step->arguments[0].text, width, height);
    }
    return true;
}
