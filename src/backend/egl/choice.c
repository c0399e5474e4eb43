#include "backend/egl/choice.h"

#include "backend/egl/system.h"
#include "base/number.h"
#include "base/util.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

const char *const device_rule_names[] = {"auto", "cpu", "gpu", "software", NULL};

bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error) {
    for (int i = 0; device_rule_names[i]; i++) {
        if (strcasecmp(text, device_rule_names[i]) == 0) {
            *choice = (DeviceChoice){.rule = (DeviceRule)i};
            return true;
        }
    }
    double index = 0;
    if (!number_parse_whole(text, 0, INT_MAX, &index, error))
        return FAIL(error, ERROR_USAGE,
                    "'%s' is not auto, cpu, gpu, software or an index from 'fragfx devices'", text);
    *choice = (DeviceChoice){DEVICE_INDEX, (int)index};
    return true;
}

bool device_choice_from_environment(DeviceChoice *choice, Error *error) {
    const char *text = getenv("FRAGFX_DEVICE");
    return !text || !*text || device_choice_parse(text, choice, error) ||
           FAIL_IN(error, "FRAGFX_DEVICE");
}

typedef struct {
    DeviceList *list;
    DeviceNeeds needs;
    Context *last; // of those that were allowed
} DeviceSearch;

static bool meets(const DeviceInfo *device, DeviceNeeds needs) {
    return device->max_texture_side >= needs.texture_side &&
           device->draws_floats >= needs.draws_floats &&
           device->filters_floats >= needs.filters_floats;
}

// A device that is listed as software counts as software, whatever its renderer is called.
static bool search_among(DeviceSearch *search, Listing listing, bool wants_gpu) {
    for (int index = 0; index < device_list_count(search->list); index++) {
        Error ignored;
        Context *context = device_listing(search->list, index) == listing
                               ? device_open(search->list, index, &ignored)
                               : NULL;
        if (!context)
            continue;
        const DeviceInfo *device = context_device(context);
        if (wants_gpu ? device->is_software : !device->is_software && listing != LISTED_AS_SOFTWARE)
            continue;
        search->last = context;
        if (meets(device, search->needs))
            return true;
    }
    return false;
}

// Opening a device that is not listed as a GPU takes time, so `auto` does that only if the kernel
// shows a GPU.
static bool find_gpu(DeviceSearch *search, bool is_thorough) {
    return search_among(search, LISTED_AS_GPU, true) ||
           (!search->last && is_thorough &&
            (search_among(search, LISTED_AS_SOFTWARE, true) ||
             search_among(search, NOT_LISTED, true)));
}

static bool find_software(DeviceSearch *search) {
    Context *gpu = search->last;
    return search_among(search, LISTED_AS_SOFTWARE, false) ||
           (search->last == gpu && (search_among(search, NOT_LISTED, false) ||
                                    search_among(search, LISTED_AS_GPU, false)));
}

Context *device_choose(DeviceList *list, DeviceChoice choice, DeviceNeeds needs, Error *error) {
    if (choice.rule == DEVICE_INDEX) {
        Context *context = device_open(list, choice.index, error);
        if (!context)
            error_prefix(error, "device %d", choice.index);
        return context;
    }
    DeviceSearch search = {list, needs, NULL};
    bool is_found = choice.rule != DEVICE_SOFTWARE &&
                    find_gpu(&search, choice.rule == DEVICE_GPU || system_may_have_gpu());
    if (!is_found && choice.rule != DEVICE_GPU)
        find_software(&search);
    if (!search.last && choice.rule == DEVICE_AUTO)
        find_gpu(&search, true);
    if (!search.last)
        error_set(error, ERROR_DEVICE,
                  choice.rule == DEVICE_GPU
                      ? "no GPU works; see 'fragfx devices', or use --device auto"
                      : "no device offers OpenGL 3.3 or OpenGL ES 3.0; " DRIVER_MEND);
    return search.last;
}
