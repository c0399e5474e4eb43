#include "gpu/internal.h"

#include "base/memory.h"
#include "base/number.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DEVICES = 64 };

typedef struct {
    EGLDeviceEXT devices[MAX_DEVICES];
    int count;
    bool has_surfaceless;
} Listing;

void device_set_raster_threads(int count) {
    char text[16];
    snprintf(text, sizeof text, "%d", count);
    setenv("LP_NUM_THREADS", text, 0);
}

bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error) {
    static const char *const rules[] = {"auto", "gpu", "software"};
    for (int i = 0; i < COUNT(rules); i++) {
        if (strcasecmp(text, rules[i]) == 0) {
            *choice = (DeviceChoice){.rule = (DeviceRule)i};
            return true;
        }
    }
    double index = 0;
    if (!number_parse_whole(text, 0, INT_MAX, &index, error))
        return FAIL(error, ERROR_USAGE,
                    "'%s' is not auto, gpu, software or an index from 'fragfx devices'", text);
    *choice = (DeviceChoice){DEVICE_INDEX, (int)index};
    return true;
}

bool device_choice_from_environment(DeviceChoice *choice, Error *error) {
    const char *text = getenv("FRAGFX_DEVICE");
    return !text || !*text || device_choice_parse(text, choice, error) ||
           FAIL_IN(error, "FRAGFX_DEVICE");
}

// Drivers write to stderr about every device and cache folder that they cannot open.
// Returns what unmute_stderr() needs.
static int mute_stderr(void) {
    int null = getenv("EGL_LOG_LEVEL") ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (null < 0)
        return -1;
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (saved >= 0)
        dup2(null, STDERR_FILENO);
    close(null);
    return saved;
}

static void unmute_stderr(int saved) {
    if (saved < 0)
        return;
    dup2(saved, STDERR_FILENO);
    close(saved);
}

static bool list_devices(Listing *listing, Error *error) {
    *listing = (Listing){0};
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY))
        return FAIL(error, ERROR_DEVICE, "cannot load libEGL.so.1; " DRIVER_MEND);
    gladSetGLOnDemandLoader(eglGetProcAddress);
    if (!GLAD_EGL_EXT_platform_device || !eglQueryDevicesEXT ||
        !eglQueryDevicesEXT(MAX_DEVICES, listing->devices, &listing->count))
        listing->count = 0;
    listing->has_surfaceless = GLAD_EGL_MESA_platform_surfaceless;
    return listing->count > 0 || listing->has_surfaceless ||
           FAIL(error, ERROR_DEVICE, "EGL finds no device; " DRIVER_MEND);
}

bool device_count(int *count, Error *error) {
    Listing listing;
    int saved = mute_stderr();
    bool ok = list_devices(&listing, error);
    unmute_stderr(saved);
    *count = MAX(listing.count, 1);
    return ok;
}

// The index after the listed devices is Mesa's surfaceless platform. So is a twin, which has
// no listing, and must not load the functions again that another thread is using.
static Device *open_index(const Listing *listing, int index, Context **context, Error *error) {
    Device *device = allocate(1, sizeof *device, error);
    if (!device)
        return NULL;
    device->info.index = index;
    device->may_have_twin =
        listing && index == 0 && listing->count == 1 && listing->has_surfaceless;
    device->display =
        listing && index < listing->count
            ? eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, listing->devices[index], NULL)
            : eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    *context = NULL;
    if (device->display && eglInitialize(device->display, NULL, NULL) &&
        (!listing || gladLoaderLoadEGL(device->display)))
        *context = context_create(device, error);
    else
        error_set(error, ERROR_DEVICE, "its driver does not start (EGL error 0x%x)", eglGetError());
    if (*context)
        return device;
    device_close(device);
    return NULL;
}

static bool is_listed_as_software(const Listing *listing, int index) {
    const char *extensions = index < listing->count
                                 ? eglQueryDeviceStringEXT(listing->devices[index], EGL_EXTENSIONS)
                                 : "EGL_MESA_device_software";
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

// A device that is listed as hardware may turn out to be software, and the other way round.
static Device *open_first(const Listing *listing, bool listed_as_software, DeviceRule rule,
                          Context **context, Error *error) {
    for (int index = 0; index < listing->count + listing->has_surfaceless; index++) {
        if (is_listed_as_software(listing, index) != listed_as_software)
            continue;
        Device *device = open_index(listing, index, context, error);
        if (!device)
            continue;
        if (rule == DEVICE_AUTO || device->info.is_software == (rule == DEVICE_SOFTWARE))
            return device;
        context_destroy(*context);
        *context = NULL;
        device_close(device);
    }
    return NULL;
}

static Device *open_choice(const Listing *listing, DeviceChoice choice, Context **context,
                           Error *error) {
    Device *device = NULL;
    if (choice.rule == DEVICE_INDEX) {
        if (choice.index < MAX(listing->count, 1))
            device = open_index(listing, choice.index, context, error);
        else
            error_set(error, ERROR_DEVICE, "there is none; 'fragfx devices' lists them");
        if (!device)
            error_prefix(error, "device %d", choice.index);
        return device;
    }
    if (choice.rule != DEVICE_SOFTWARE)
        device = open_first(listing, false, DEVICE_GPU, context, error);
    if (!device && choice.rule != DEVICE_GPU)
        device = open_first(listing, true, choice.rule, context, error);
    if (!device)
        error_set(error, ERROR_DEVICE,
                  choice.rule == DEVICE_GPU
                      ? "no GPU works; see 'fragfx devices', or use --device auto"
                      : "no device offers OpenGL 3.3 or OpenGL ES 3.0; " DRIVER_MEND);
    return device;
}

Device *device_open(DeviceChoice choice, Context **context, Error *error) {
    Listing listing;
    int saved = mute_stderr();
    Device *device =
        list_devices(&listing, error) ? open_choice(&listing, choice, context, error) : NULL;
    unmute_stderr(saved);
    return device;
}

Device *device_open_twin(const Device *device, Context **context) {
    if (!device->may_have_twin ||
        strncmp(device->info.renderer, "llvmpipe", strlen("llvmpipe")) != 0)
        return NULL;
    Error ignored;
    int saved = mute_stderr();
    Device *twin = open_index(NULL, device->info.index, context, &ignored);
    unmute_stderr(saved);
    if (!twin || (strcmp(twin->info.renderer, device->info.renderer) == 0 &&
                  strcmp(twin->info.version, device->info.version) == 0))
        return twin;
    context_destroy(*context);
    *context = NULL;
    device_close(twin);
    return NULL;
}

void device_close(Device *device) {
    // This also waits for Mesa to finish writing its shader cache.
    if (device && device->display)
        eglTerminate(device->display);
    free(device);
}

const DeviceInfo *device_info(const Device *device) {
    return &device->info;
}
