// fragfx devices [--check]
#include "backend/cpu/cpu.h"
#include "backend/egl/system.h"
#include "base/workers.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "pipeline/self_check.h"

typedef struct {
    bool checks;
    int usable, failed;
    bool has_seen[2]; // a GPU, and software
} DeviceListing;

static void check_device(DeviceListing *listing, Engine *engine) {
    listing->usable++;
    if (!listing->checks)
        return;
    Error error;
    bool ok = self_check_run(engine, &error);
    listing->failed += !ok;
    printf("   %-8s  %s\n", ok ? "ok" : "FAILED",
           ok ? "gives the reference pixels" : error.message);
}

static Engine *engine_for(DeviceChoice choice, Error *error) {
    return engine_create((EngineOptions){choice, workers_allowed(), false, report_warning}, error);
}

// An EGL platform that is not among the enumerated devices is shown only if it leads to a kind of
// driver (GPU or software) that has not been listed yet.
static bool list_egl_device(DeviceListing *listing, int index, bool is_listed, Error *error) {
    Engine *engine = engine_for((DeviceChoice){DEVICE_INDEX, index}, error);
    if (!engine)
        return false;
    Error cause;
    Context *context = engine_context(engine, (DeviceNeeds){0}, &cause);
    const DeviceInfo *device = context ? context_device(context) : NULL;
    if (device && (is_listed || !listing->has_seen[device->is_software])) {
        listing->has_seen[device->is_software] = true;
        printf("%d  %-8s  %s, %s\n", index, device->is_software ? "software" : "gpu",
               device->renderer, device->version);
        check_device(listing, engine);
    } else if (!device && is_listed) {
        printf("%d  %-8s  %s\n", index, "unusable", cause.message);
    }
    engine_destroy(engine);
    return true;
}

static bool list_egl(DeviceListing *listing, Error *error) {
    Error cause = {.message = "EGL finds no device that works; " DRIVER_MEND};
    DeviceList *list = device_list_load(&cause);
    bool ok = true;
    for (int index = 0; ok && list && index < device_list_count(list); index++) {
        bool is_listed = device_listing(list, index) != NOT_LISTED;
        if (is_listed || (!listing->has_seen[0] && (!listing->usable || system_may_have_gpu())))
            ok = list_egl_device(listing, index, is_listed, error);
    }
    device_list_free(list);
    if (ok && listing->usable == 0)
        report_warning(&cause);
    return ok;
}

static bool list_devices(DeviceListing *listing, Error *error) {
    Engine *cpu =
        list_egl(listing, error) ? engine_for((DeviceChoice){DEVICE_CPU, 0}, error) : NULL;
    if (!cpu)
        return false;
    printf("-  %-8s  the exact steps, compiled for %s\n", "cpu", cpu_vectors());
    check_device(listing, cpu);
    engine_destroy(cpu);
    return listing->failed == 0 ||
           FAIL(error, ERROR_DEVICE, "%d of %d usable devices failed the check", listing->failed,
                listing->usable);
}

int command_devices(char *const *words) {
    static const Option options[] = {{.name = "check", .flag = offsetof(DeviceListing, checks)},
                                     {0}};
    DeviceListing listing = {0};
    Error error;
    bool ok = arguments_parse(words, &(Grammar){.options = options, .command = &listing}, &error) &&
              list_devices(&listing, &error);
    return ok ? 0 : report_error(&error);
}
