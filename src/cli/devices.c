// fragfx devices [--check]
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "run/self_check.h"

typedef struct {
    bool checks;
    int usable, failed;
} Survey;

static void survey_device(Survey *survey, int index) {
    Error error;
    Engine *engine = engine_start((DeviceChoice){DEVICE_INDEX, index}, (Staffing){0}, &error);
    const DeviceInfo *device = engine ? engine_device(engine, &error) : NULL;
    if (device) {
        survey->usable++;
        printf("%d  %-8s  %s, %s\n", index, device->is_software ? "software" : "gpu",
               device->renderer, device->version);
    } else {
        printf("%d  %-8s  %s\n", index, "unusable", error.message);
    }
    if (device && survey->checks) {
        bool ok = self_check_run(engine, &error);
        survey->failed += !ok;
        printf("   %-8s  %s\n", ok ? "ok" : "FAILED",
               ok ? "gives the reference pixels" : error.message);
    }
    engine_stop(engine);
}

static bool survey_devices(Survey *survey, Error *error) {
    int count = 0;
    if (!device_count(&count, error))
        return false;
    for (int index = 0; index < count; index++)
        survey_device(survey, index);
    if (survey->usable == 0)
        return FAIL(error, ERROR_DEVICE, "no device is usable; " DRIVER_MEND);
    return survey->failed == 0 ||
           FAIL(error, ERROR_DEVICE, "%d of %d usable devices failed the check", survey->failed,
                survey->usable);
}

int command_devices(char *const *words) {
    static const Option options[] = {{.name = "check", .flag = offsetof(Survey, checks)}, {0}};
    Survey survey = {0};
    Error error;
    bool ok = arguments_parse(words, &(Grammar){.options = options, .command = &survey}, &error) &&
              survey_devices(&survey, &error);
    return ok ? 0 : report_error(&error);
}
