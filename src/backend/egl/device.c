#include "backend/egl/device.h"

#include "backend/egl/internal.h"
#include "backend/egl/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LISTED = 64 };
enum { WAY_SURFACELESS, WAY_GBM, WAY_DEFAULT, OTHER_WAYS };

typedef struct {
    bool was_tried;
    Device device;
    Context *context; // NULL if it did not open
    Error failure;
} OpenedDevice;

struct DeviceList {
    EGLDeviceEXT listed[MAX_LISTED];
    int listed_count;
    bool has_surfaceless, has_gbm;
    void *gbm_library, *gbm_device;
    int gbm_node;
    OpenedDevice slots[MAX_LISTED + OTHER_WAYS];
};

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

DeviceList *device_list_load(Error *error) {
    DeviceList *list = system_check_address_space(error) ? allocate(1, sizeof *list, error) : NULL;
    if (!list)
        return NULL;
    int saved = mute_stderr();
    bool is_loaded = gladLoaderLoadEGL(EGL_NO_DISPLAY);
    if (is_loaded) {
        gladSetGLOnDemandLoader(eglGetProcAddress);
        if (!GLAD_EGL_EXT_platform_device || !eglQueryDevicesEXT ||
            !eglQueryDevicesEXT(MAX_LISTED, list->listed, &list->listed_count))
            list->listed_count = 0;
        list->has_surfaceless = GLAD_EGL_MESA_platform_surfaceless;
        list->has_gbm = GLAD_EGL_KHR_platform_gbm || GLAD_EGL_MESA_platform_gbm;
    }
    unmute_stderr(saved);
    if (is_loaded)
        return list;
    free(list);
    error_set(error, ERROR_DEVICE, "cannot load libEGL.so.1; " DRIVER_MEND);
    return NULL;
}

void device_list_free(DeviceList *list) {
    if (!list)
        return;
    for (OpenedDevice *slot = list->slots; slot < list->slots + device_list_count(list); slot++) {
        context_destroy(slot->context);
        // This also waits for Mesa to finish writing its shader cache.
        if (slot->device.display)
            eglTerminate(slot->device.display);
    }
    if (list->gbm_device) {
        ((void (*)(void *))dlsym(list->gbm_library, "gbm_device_destroy"))(list->gbm_device);
        close(list->gbm_node);
    }
    free(list);
}

int device_list_count(const DeviceList *list) {
    return list->listed_count + OTHER_WAYS;
}

Listing device_listing(const DeviceList *list, int index) {
    if (index >= list->listed_count)
        return NOT_LISTED;
    const char *extensions = eglQueryDeviceStringEXT(list->listed[index], EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software") ? LISTED_AS_SOFTWARE
                                                                        : LISTED_AS_GPU;
}

static bool open_gbm_device(const char *node, void *self) {
    DeviceList *list = self;
    void *(*create)(int) = dlsym(list->gbm_library, "gbm_create_device");
    list->gbm_node = create ? open(node, O_RDWR | O_CLOEXEC) : -1;
    if (list->gbm_node < 0)
        return false;
    list->gbm_device = create(list->gbm_node);
    if (!list->gbm_device)
        close(list->gbm_node);
    return list->gbm_device != NULL;
}

// Opens the display of the first render node that GBM accepts.
static EGLDisplay gbm_display(DeviceList *list) {
    list->gbm_library = dlopen("libgbm.so.1", RTLD_LAZY | RTLD_GLOBAL);
    return list->gbm_library && system_find_render_node(open_gbm_device, list)
               ? eglGetPlatformDisplayEXT(EGL_PLATFORM_GBM_KHR, list->gbm_device, NULL)
               : EGL_NO_DISPLAY;
}

static EGLDisplay display_of(DeviceList *list, int index) {
    switch (index - list->listed_count) {
    case WAY_SURFACELESS:
        return list->has_surfaceless ? eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA,
                                                                EGL_DEFAULT_DISPLAY, NULL)
                                     : EGL_NO_DISPLAY;
    case WAY_GBM: return list->has_gbm ? gbm_display(list) : EGL_NO_DISPLAY;
    case WAY_DEFAULT: return eglGetDisplay(EGL_DEFAULT_DISPLAY);
    default: return eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, list->listed[index], NULL);
    }
}

Context *device_open(DeviceList *list, int index, Error *error) {
    if (index >= device_list_count(list)) {
        error_set(error, ERROR_DEVICE, "there is none; 'fragfx devices' lists them");
        return NULL;
    }
    OpenedDevice *slot = &list->slots[index];
    if (!slot->was_tried) {
        int saved = mute_stderr();
        slot->was_tried = true;
        slot->device = (Device){display_of(list, index), .info.index = index};
        if (slot->device.display && eglInitialize(slot->device.display, NULL, NULL) &&
            gladLoaderLoadEGL(slot->device.display))
            slot->context = context_create(&slot->device, &slot->failure);
        else
            error_set(&slot->failure, ERROR_DEVICE, "its driver does not start (EGL error 0x%x)",
                      eglGetError());
        unmute_stderr(saved);
    }
    if (!slot->context)
        *error = slot->failure;
    return slot->context;
}
