#include "cli/warm/warm_protocol.h"

#include "base/paths.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

// A name in the abstract namespace disappears with its socket, however the process ends.
static socklen_t address_of(const char *pool, int server, struct sockaddr_un *address) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = snprintf(address->sun_path + 1, sizeof address->sun_path - 1, "fragfx-%.64s-%d",
                          pool, server);
    return offsetof(struct sockaddr_un, sun_path) + 1 + length;
}

static int unless(bool failed, int fd) {
    if (failed && fd >= 0)
        close(fd);
    return failed ? -1 : fd;
}

static bool is_own_user(int link) {
    struct ucred peer;
    return getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.uid == geteuid();
}

int warm_listen(const char *pool, int server) {
    struct sockaddr_un address;
    socklen_t size = address_of(pool, server, &address);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return unless(fd < 0 || bind(fd, (struct sockaddr *)&address, size) != 0 ||
                      listen(fd, SOMAXCONN) != 0,
                  fd);
}

int warm_accept(int listener) {
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    return unless(fd < 0 || !is_own_user(fd), fd);
}

int warm_connect(const char *pool, int server) {
    struct sockaddr_un address;
    socklen_t size = address_of(pool, server, &address);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return unless(fd < 0 || connect(fd, (struct sockaddr *)&address, size) != 0 || !is_own_user(fd),
                  fd);
}

bool warm_send(int link, const void *data, size_t size) {
    return TEMP_FAILURE_RETRY(send(link, data, size, MSG_NOSIGNAL)) == (ssize_t)size;
}

bool warm_receive(int link, void *data, size_t size) {
    return size == 0 || TEMP_FAILURE_RETRY(recv(link, data, size, MSG_WAITALL)) == (ssize_t)size;
}

typedef union {
    struct cmsghdr header;
    char room[CMSG_SPACE(MAX_PASSED_DESCRIPTORS * sizeof(int))];
} Control;

bool warm_send_request(int link, const WarmRequest *request, const int *descriptors) {
    size_t size = request->descriptor_count * sizeof *descriptors;
    Control control = {.room = {0}};
    control.header = (struct cmsghdr){CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), descriptors, size);
    struct msghdr message = {.msg_iov = &(struct iovec){(void *)request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = CMSG_SPACE(size)};
    return sendmsg(link, &message, MSG_NOSIGNAL) == sizeof *request;
}

bool warm_receive_request(int link, WarmRequest *request, int descriptors[MAX_PASSED_DESCRIPTORS]) {
    Control control = {.room = {0}};
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    ssize_t received = recvmsg(link, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC);
    size_t count = control.header.cmsg_type == SCM_RIGHTS
                       ? (control.header.cmsg_len - CMSG_LEN(0)) / sizeof(int)
                       : 0;
    memcpy(descriptors, CMSG_DATA(&control.header), count * sizeof(int));
    bool is_whole = received == sizeof *request && request->descriptor_count == count;
    request->descriptor_count = count;
    return is_whole;
}

static bool starts_with_any(const char *text, const char *const *starts) {
    for (; *starts; starts++)
        if (strncmp(text, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static bool add_lines(Blob *compatibility_key, const char *path, const char *const *starts) {
    FILE *file = fopen(path, "re");
    Error ignored;
    bool ok = file;
    for (char line[1024]; ok && fgets(line, sizeof line, file);)
        ok = !starts_with_any(line, starts) ||
             blob_append(compatibility_key, bytes_of_text(line), &ignored);
    if (file)
        fclose(file);
    return ok;
}

static bool add_identities(Blob *compatibility_key) {
    static const char *const paths[] = {"/", "/proc/self/exe", "/proc/self/ns/mnt",
                                        "/proc/self/ns/user"};
    Error ignored;
    bool ok = true;
    for (int i = 0; ok && i < COUNT(paths); i++) {
        struct stat status = {0};
        stat(paths[i], &status);
        ok = BLOB_PUSH(compatibility_key, status.st_dev, &ignored) &&
             BLOB_PUSH(compatibility_key, status.st_ino, &ignored);
    }
    return ok;
}

// Shells reorder the environment, so the variables' hashes are added up, which ignores their order.
static uint64_t settings_of_drivers(void) {
    static const char *const starts[] = {
        "FRAGFX_DEVICE=", "TMPDIR=", "LD_",    "EGL_", "__EGL_", "__GL", "__NV",
        "MESA_",          "GALLI",   "LIBGL_", "LP_",  "DRI_",   "VK_",  NULL};
    uint64_t sum = 0;
    for (char **setting = environ; *setting; setting++)
        sum += starts_with_any(*setting, starts) ? path_hash(*setting) : 0;
    return sum;
}

bool warm_compatibility_key(Blob *compatibility_key) {
    static const char *const rights[] = {
        "Uid:", "Gid:", "Groups:", "CapEff:", "NoNewPrivs:", "Seccomp", "Cpus_allowed:", NULL};
    static const int limits[] = {RLIMIT_AS,  RLIMIT_DATA,   RLIMIT_FSIZE,
                                 RLIMIT_CPU, RLIMIT_NOFILE, RLIMIT_NPROC};
    uint64_t numbers[2 + COUNT(limits)] = {settings_of_drivers(),
                                           (uint64_t)getpriority(PRIO_PROCESS, 0)};
    for (int i = 0; i < COUNT(limits); i++) {
        struct rlimit limit = {0};
        getrlimit(limits[i], &limit);
        // Interpreters raise this resource limit for every program that they start.
        numbers[2 + i] = limits[i] == RLIMIT_NOFILE ? MIN(limit.rlim_cur, 1024) : limit.rlim_cur;
    }
    Error ignored;
    return BLOB_PUSH(compatibility_key, numbers, &ignored) && add_identities(compatibility_key) &&
           add_lines(compatibility_key, "/proc/self/status", rights) &&
           add_lines(compatibility_key, "/proc/self/cgroup", (const char *const[]){"", NULL});
}
