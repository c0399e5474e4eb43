// Little CMS 2.14 crashes if one of its small allocations fails. A reserve lets it finish, and
// errno then tells the caller to give up.
#include "image/color/profile.h"

#include <lcms2_plugin.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static max_align_t reserve[16 * KIB];
static atomic_size_t reserve_used;

static bool is_reserved(const void *memory) {
    return (uintptr_t)memory - (uintptr_t)reserve < sizeof reserve;
}

static void *take(cmsContext context, cmsUInt32Number size) {
    (void)context;
    // Little CMS's own allocator has the same limit, against damaged profiles.
    if (size > 512 * MIB)
        return NULL;
    void *memory = malloc(size);
    if (memory || size > sizeof reserve / 4)
        return memory;
    size_t count = size / sizeof *reserve + 1;
    size_t first = atomic_fetch_add(&reserve_used, count);
    return first + count <= COUNT(reserve) ? reserve + first : NULL;
}

static void give_back(cmsContext context, void *memory) {
    (void)context;
    if (!is_reserved(memory))
        free(memory);
}

static void *resize(cmsContext context, void *memory, cmsUInt32Number size) {
    (void)context;
    return is_reserved(memory) || size > 512 * MIB ? NULL : realloc(memory, size);
}

static void install(void) {
    cmsPlugin(&(cmsPluginMemHandler){
        .base = {cmsPluginMagicNumber, 2000, cmsPluginMemHandlerSig, NULL},
        .MallocPtr = take,
        .FreePtr = give_back,
        .ReallocPtr = resize,
    });
}

void profile_begin(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    errno = 0;
}
