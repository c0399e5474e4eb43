// Headless EGL devices. Every failure is an ERROR_DEVICE. EGL itself is loaded by the first call
// that needs it, and none of this is thread-safe.
#pragma once

#include "backend/egl/context.h"

#define DRIVER_MEND "install a driver (on Debian: libegl1 libegl-mesa0 libgl1-mesa-dri)"

typedef struct DeviceList DeviceList;

// The devices that EGL lists come first. The indices after them are the other ways to reach a
// driver: Mesa's surfaceless platform, GBM, and the default display.
DeviceList *device_list_load(Error *error);

// Closes every device that was opened.
void device_list_free(DeviceList *list);

int device_list_count(const DeviceList *list);

// What can be told of an index without opening it. The driver may turn out to be otherwise: on
// WSL2 a GPU is listed as software.
typedef enum { LISTED_AS_GPU, LISTED_AS_SOFTWARE, NOT_LISTED } Listing;
Listing device_listing(const DeviceList *list, int index);

// Returns the device's context, which is made at the first call and belongs to the list.
Context *device_open(DeviceList *list, int index, Error *error);
