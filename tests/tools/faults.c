// A library to preload, which makes one thing fail:
//   FAIL_ALLOCATION=N      the Nth allocation
//   FAIL_OWN_ALLOCATION=N  the Nth by the program itself, as drivers do not survive their own
//   FAIL_GL=NAME           glGetError, glCheckFramebufferStatus or glGetGraphicsResetStatus
//   SKIP_DRAW=N            the Nth draw, silently, as when a watchdog kills it
//   NO_EGL=1               loading libEGL
//   FAKE_GPU=1             nothing, but the kernel seems to show the GPU of WSL2
//   CGROUP_ROOT=FOLDER     nothing, but /proc/self/cgroup and /sys/fs/cgroup are read below FOLDER
//   NO_TMPFILE=1           opening an unnamed file
//   NO_XATTR=1             setting or getting an extended attribute
//   NO_RENAMEAT2=1         renaming without replacing, as on NFS
//   FAIL_SENDFILE=1        copying a file over another
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's own names
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static atomic_long countdown;
static bool own_only;

__attribute__((constructor)) static void arm(void) {
    const char *own = getenv("FAIL_OWN_ALLOCATION");
    const char *count = own ? own : getenv("FAIL_ALLOCATION");
    own_only = own != NULL;
    countdown = count ? strtol(count, NULL, 10) : 0;
}

static bool should_fail(const void *caller) {
    static const char notice[] = "fault injected\n";
    enum { PROGRAM_BYTES = 4 << 20 };
    bool is_own = (size_t)caller - getauxval(AT_PHDR) < PROGRAM_BYTES;
    if ((own_only && !is_own) || --countdown != 0)
        return false;
    // Standard error may be muted while the driver starts.
    bool told = write(STDOUT_FILENO, notice, sizeof notice - 1) > 0;
    errno = ENOMEM;
    return told;
}

#define FAILS should_fail(__builtin_return_address(0))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size) {
    return FAILS ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return FAILS ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    return FAILS ? NULL : __libc_realloc(memory, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = FAILS ? NULL : __libc_memalign(alignment, size);
    return *memory ? 0 : ENOMEM;
}

int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    int mode = va_arg(arguments, int);
    va_end(arguments);
    if ((flags & O_TMPFILE) != O_TMPFILE || !getenv("NO_TMPFILE"))
        return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
    errno = EOPNOTSUPP;
    return -1;
}

static bool refuses(const char *variable, int cause) {
    if (getenv(variable))
        errno = cause;
    return getenv(variable) != NULL;
}

int fsetxattr(int fd, const char *name, const void *value, size_t size, int flags) {
    return refuses("NO_XATTR", ENOTSUP) ? -1
                                        : (int)syscall(SYS_fsetxattr, fd, name, value, size, flags);
}

ssize_t getxattr(const char *path, const char *name, void *value, size_t size) {
    return access(path, F_OK) != 0 || refuses("NO_XATTR", ENOTSUP)
               ? -1
               : syscall(SYS_getxattr, path, name, value, size);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    return refuses("NO_RENAMEAT2", EINVAL)
               ? -1
               : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

ssize_t sendfile(int to, int from, off_t *offset, size_t size) {
    return refuses("FAIL_SENDFILE", EIO) ? -1 : syscall(SYS_sendfile, to, from, offset, size);
}

int access(const char *path, int mode) {
    return getenv("FAKE_GPU") && strcmp(path, "/dev/dxg") == 0
               ? 0
               : (int)syscall(SYS_faccessat, AT_FDCWD, path, mode);
}

static void *next_symbol(const char *name) {
    void *(*real_dlsym)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    return real_dlsym(RTLD_NEXT, name);
}

void *dlopen(const char *path, int flags) {
    void *(*real_dlopen)(const char *, int) = next_symbol("dlopen");
    return getenv("NO_EGL") && path && strstr(path, "libEGL") ? NULL : real_dlopen(path, flags);
}

FILE *fopen(const char *path, const char *mode) {
    FILE *(*real_fopen)(const char *, const char *) = next_symbol("fopen");
    const char *root = getenv("CGROUP_ROOT");
    char moved[4096];
    snprintf(moved, sizeof moved, "%s%s", root && strstr(path, "/cgroup") ? root : "", path);
    return real_fopen(moved, mode);
}

static void (*real_draw)(unsigned mode, int first, int count);

static void draw_or_skip(unsigned mode, int first, int count) {
    static long draws;
    const char *skipped = getenv("SKIP_DRAW");
    if (!skipped || ++draws != strtol(skipped, NULL, 10))
        real_draw(mode, first, count);
}

static void *(*real_get_proc_address)(const char *name);

static unsigned answer_out_of_memory(void) {
    return 0x0505; // nor is it a complete framebuffer, or "no reset"
}

static void *get_proc_address(const char *name) {
    if (strcmp(name, "glDrawArrays") == 0) {
        real_draw = real_get_proc_address(name);
        return draw_or_skip;
    }
    const char *failing = getenv("FAIL_GL");
    return failing && strncmp(name, failing, strlen(failing)) == 0 ? (void *)answer_out_of_memory
                                                                   : real_get_proc_address(name);
}

void *dlsym(void *handle, const char *name) {
    void *(*real_dlsym)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    void *symbol = real_dlsym(handle, name);
    if (!symbol || strcmp(name, "eglGetProcAddress") != 0)
        return symbol;
    real_get_proc_address = symbol;
    return get_proc_address;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
