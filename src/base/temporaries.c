#include "base/temporaries.h"

#include "base/util.h"
#include "base/workers.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// A signal handler can reach nothing but globals.
static _Atomic(const char *) paths[MAX_WORKERS];
static atomic_int holders;
static atomic_bool is_dying;

void temporaries_hold(sigset_t *saved) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, saved);
    holders++;
    if (is_dying) {
        holders--;
        for (;;)
            pause();
    }
}

void temporaries_release(const sigset_t *saved) {
    holders--;
    pthread_sigmask(SIG_SETMASK, saved, NULL);
}

static void swap(const char *from, const char *to) {
    for (int i = 0; i < COUNT(paths); i++) {
        const char *expected = from;
        if (atomic_compare_exchange_strong(&paths[i], &expected, to))
            return;
    }
}

void temporaries_add(const char *path) {
    swap(NULL, path);
}

void temporaries_forget(const char *path) {
    swap(path, NULL);
}

void temporaries_remove_all(void) {
    is_dying = true;
    while (holders > 0)
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    for (int i = 0; i < COUNT(paths); i++)
        if (paths[i])
            unlink(paths[i]);
}

// A read-only container has no /tmp.
int temporaries_open_scratch(void) {
    const char *folder = getenv("TMPDIR");
    int fd = open(folder && *folder ? folder : "/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    return fd >= 0 ? fd : memfd_create("scratch", MFD_CLOEXEC);
}
