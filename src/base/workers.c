#include "base/workers.h"

#include "base/util.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_first_line(const char *folder, const char *name, char *line, int size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = fgets(line, size, file) != NULL;
    fclose(file);
    return found;
}

// Without a limit the quota reads "max" (version 2) or -1 (version 1).
static int cores_of_quota(const char *quota, const char *period) {
    double cores = strtod(quota, NULL) / strtod(period, NULL);
    return cores > 0 && cores < MAX_WORKERS ? (int)ceil(cores) : MAX_WORKERS;
}

static int cores_of_group(const char *group, bool is_version_2) {
    char quota[64];
    char period[64];
    if (is_version_2)
        return read_first_line(group, "cpu.max", quota, sizeof quota)
                   ? cores_of_quota(quota, quota + strcspn(quota, " "))
                   : MAX_WORKERS;
    char folder[PATH_MAX / 2 + 8];
    snprintf(folder, sizeof folder, "/cpu%s", group);
    return read_first_line(folder, "cpu.cfs_quota_us", quota, sizeof quota) &&
                   read_first_line(folder, "cpu.cfs_period_us", period, sizeof period)
               ? cores_of_quota(quota, period)
               : MAX_WORKERS;
}

// A line is ID:CONTROLLERS:GROUP, and version 2's has no controllers.
static int cgroup_cores(void) {
    int cores = MAX_WORKERS;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return cores;
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, groups);) {
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        bool is_version_2 = controllers && !*controllers;
        bool has_cpu = is_version_2;
        while (controllers && !has_cpu)
            has_cpu = strcmp(strsep(&controllers, ","), "cpu") == 0;
        if (!has_cpu || !group)
            continue;
        // The limit of every group above ours holds too. A container sees its own as the root.
        for (char *end = strchr(group, '\n'); end; end = strrchr(group, '/')) {
            *end = '\0';
            int own = cores_of_group(group, is_version_2);
            cores = MIN(cores, own);
        }
    }
    fclose(groups);
    return cores;
}

int workers_allowed(void) {
    cpu_set_t set;
    int cores = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : MAX_WORKERS;
    int quota = cgroup_cores();
    return MIN(cores, quota);
}

void workers_run(int count, void *(*work)(void *), void *shared) {
    pthread_t threads[MAX_WORKERS];
    int started = 0;
    while (started < MIN(count, MAX_WORKERS) - 1 &&
           pthread_create(&threads[started], NULL, work, shared) == 0)
        started++;
    work(shared);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
