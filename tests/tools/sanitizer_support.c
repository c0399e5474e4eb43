// Linked into every program of a sanitized build.
#include <dlfcn.h>

// Once a driver is unloaded, whatever its globals point to would be reported as our leak.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizers' own names

// The leak checker misreads a driver's thread-local block if that happens to lie 16 bytes into a
// page, and crashes: https://github.com/google/sanitizers/issues/1322
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}

// TSan cannot see the reference counts by which Mesa knows when to destroy these. We destroy none.
// Two threads may look the same GL function up, and store the same address.
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
    return "race:pthread_barrier_destroy\nrace:pthread_mutex_destroy\nrace:pthread_cond_destroy\n"
           "race:glad_on_demand\n";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
