#include "backend/egl/system.h"

#include "base/memory.h"
#include "base/util.h"
#include "base/workers.h"

#include <dirent.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

// LLVM and Mesa map about 300 MiB, and a shader of some size takes as much again to compile.
#define DRIVER_ADDRESS_SPACE (600 * MIB)

// This reads the folder as libdrm does, so it sees the same nodes: glob() misses a kernel shim's.
bool system_find_render_node(bool (*take)(const char *path, void *self), void *self) {
    static const char folder_path[] = "/dev/dri", prefix[] = "renderD";
    DIR *folder = opendir(folder_path);
    if (!folder)
        return false;
    bool is_taken = false;
    for (const struct dirent *entry; !is_taken && (entry = readdir(folder));) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder_path, entry->d_name);
        is_taken = strncmp(entry->d_name, prefix, strlen(prefix)) == 0 && take(path, self);
    }
    closedir(folder);
    return is_taken;
}

static bool take_any(const char *path, void *self) {
    (void)path, (void)self;
    return true;
}

bool system_may_have_gpu(void) {
    // NVIDIA, WSL2, and the vendors' own drivers for Tegra, Mali, Adreno, Vivante and PowerVR.
    static const char *const nodes[] = {"/dev/nvidiactl", "/dev/dxg",      "/dev/nvhost-gpu",
                                        "/dev/mali0",     "/dev/kgsl-3d0", "/dev/galcore",
                                        "/dev/pvrsrvkm"};
    for (int i = 0; i < COUNT(nodes); i++)
        if (access(nodes[i], F_OK) == 0)
            return true;
    return system_find_render_node(take_any, NULL);
}

static void *pass_through(void *lock) {
    pthread_mutex_lock(lock);
    pthread_mutex_unlock(lock);
    return NULL;
}

static bool can_start_threads(int count) {
    pthread_t threads[3 * MAX_WORKERS + 8];
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    int started = 0;
    while (started < count && pthread_create(&threads[started], NULL, pass_through, &lock) == 0)
        started++;
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == count;
}

static bool is_address_space_limited(struct rlimit *limit) {
    return getrlimit(RLIMIT_AS, limit) == 0 && limit->rlim_cur != RLIM_INFINITY;
}

void system_prepare_mesa(int workers, bool wants_software) {
    // llvmpipe hangs if it cannot start a thread. It has two pools of this size, beside our own
    // workers and a few threads for its cache. Their stacks would also fill a limited address
    // space.
    bool has_threads = workers > 1 && !is_address_space_limited(&(struct rlimit){0}) &&
                       can_start_threads(3 * workers + 8);
    memory_grow_heap_on_huge_pages();
    char text[16];
    snprintf(text, sizeof text, "%d", has_threads ? workers : 0);
    setenv("LP_NUM_THREADS", text, 0);
    if (wants_software)
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 0);
}

bool system_check_address_space(Error *error) {
    struct rlimit limit;
    if (!is_address_space_limited(&limit))
        return true;
    void *room = mmap(NULL, DRIVER_ADDRESS_SPACE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room != MAP_FAILED)
        return munmap(room, DRIVER_ADDRESS_SPACE) == 0;
    return FAIL(error, ERROR_DEVICE,
                "the address space is limited to %zu MiB, and a GL driver needs %zu MiB of it "
                "free; raise 'ulimit -v'",
                (size_t)limit.rlim_cur / MIB, DRIVER_ADDRESS_SPACE / MIB);
}
