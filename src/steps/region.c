#include "steps/region.h"

#include "base/memory.h"
#include "steps/steps.h"

// "all" has no rectangle to load.
static bool load_region(Step *step, const char *beside, Error *error) {
    (void)beside;
    const char *text = step->arguments[0].text;
    if (strcasecmp(text, "all") == 0)
        return true;
    step->loaded = allocate(1, sizeof(Rectangle), error);
    return step->loaded &&
           (rectangle_parse(text, step->loaded, NULL) ||
            FAIL(error, ERROR_USAGE,
                 "--region: '%s' is not all, or WxH+X+Y with sides from 1 to %d", text, MAX_SIDE));
}

const StepKind step_region = {
    .name = "region",
    .usage = "WxH+X+Y",
    .summary = "Confine the steps after it, until the next; or all",
    .family = FAMILY_NEIGHBORHOOD,
    .example = "90x70+120+15 --pixelate 10",
    .sets = SETS_REGION,
    .parameters = {{.name = "rectangle",
                    .type = PARAMETER_PIXELS,
                    .help = "in pixels from the top left; those in a row add up"}},
    .positional = 1,
    .load = load_region,
};

bool regions_confine(Regions regions, Effect *effect, Error *error) {
    if (regions.count == 0)
        return true;
    effect->region = table_create(4 * regions.count, error);
    if (!effect->region)
        return false;
    for (int i = 0; i < regions.count; i++)
        memcpy(&effect->region->values[4 * i], regions.first[i].loaded, sizeof(Rectangle));
    table_seal(effect->region);
    return true;
}

bool regions_check_hit(Regions regions, int width, int height, Error *error) {
    for (int i = 0; i < regions.count; i++)
        if (rectangle_is_empty(
                rectangle_clip(*(const Rectangle *)regions.first[i].loaded, width, height)))
            return FAIL(error, ERROR_USAGE, "--region %s misses the image, which is %dx%d",
                        regions.first[i].arguments[0].text, width, height);
    return true;
}
