#include "backend/egl/choice.h"
#include "backend/egl/system.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "cli/warm/warm.h"
#include "cli/warm/warm_protocol.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

// The signal handler can reach only globals.
static volatile sig_atomic_t job_link, ending_signal;

// On a signal, the server removes its temporary files and ends, and only after that does the client
// end.
static void end_job(int number) {
    ending_signal = number;
    shutdown(job_link, SHUT_WR);
}

// A pool has one device, and no terminal of its own.
static bool must_run_alone(char *const *words) {
    for (; *words; words++)
        if (strncmp(*words, "--device", strlen("--device")) == 0 || strstr(*words, "/dev/tty"))
            return true;
    return false;
}

// Only the words are looked at, as parsing them would read files that may be pipes.
static bool may_need_egl(char *const *words) {
    static const char *const options[] = {"--scene", "--shader", "--preset"};
    DeviceChoice choice = {0};
    if (!device_choice_from_environment(&choice, &(Error){0}) || choice.rule == DEVICE_CPU)
        return false;
    for (; *words; words++)
        for (int i = 0; i < COUNT(options); i++)
            if (strncmp(*words, options[i], strlen(options[i])) == 0)
                return true;
    return device_choice_is_egl(choice) || system_may_have_gpu();
}

// Every inherited descriptor is passed on, as a name such as /dev/fd/63 may occur in any list or
// preset.
static bool list_descriptors(WarmRequest *request, int *descriptors) {
    DIR *folder = opendir("/proc/self/fd");
    bool ok = folder;
    for (struct dirent *entry; ok && (entry = readdir(folder));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] == '.' || fcntl(fd, F_GETFD) != 0)
            continue;
        ok = fd < WARM_DESCRIPTORS && request->descriptor_count < MAX_PASSED_DESCRIPTORS;
        if (ok)
            descriptors[request->descriptor_count] = request->numbers[request->descriptor_count] =
                fd;
        request->descriptor_count += ok;
    }
    if (folder)
        closedir(folder);
    return ok;
}

static bool describe(char *const *words, WarmRequest *request, Blob *text) {
    request->umask = umask(0);
    umask(request->umask);
    Error ignored;
    bool ok = warm_compatibility_key(text);
    request->compatibility_key_size = text->size;
    for (; ok && *words; words++)
        ok = blob_append(text, (Bytes){(const uint8_t *)*words, strlen(*words) + 1}, &ignored);
    request->words_size = text->size - request->compatibility_key_size;
    return ok;
}

// Returns the socket to the server that has accepted the job, or -1.
static int find_server(const char *pool, const WarmRequest *request, const int *descriptors,
                       const Blob *text) {
    for (int server = 0; server < MAX_WARM_SERVERS; server++) {
        int link = warm_connect(pool, server);
        if (link < 0)
            continue;
        bool takes_it = false;
        bool has_answered = warm_send_request(link, request, descriptors) &&
                            warm_send(link, text->data, text->size) &&
                            warm_receive(link, &takes_it, sizeof takes_it);
        if (has_answered && takes_it)
            return link;
        close(link);
        if (has_answered)
            break;
    }
    return -1;
}

static int wait_for_job(int link) {
    job_link = link;
    signals_on_fatal(end_job);
    uint8_t status = 0;
    bool has_status = warm_receive(link, &status, sizeof status);
    if (ending_signal)
        raise(ending_signal);
    close(link);
    if (has_status)
        return status;
    Error error;
    error_set(&error, ERROR_DEVICE, "the process of 'fragfx warm' that had this job has ended");
    return report_error(&error);
}

bool warm_hand_over(char *const *words, int *status) {
    const char *pool = getenv(WARM_VARIABLE);
    if (!pool || must_run_alone(words) || !may_need_egl(words))
        return false;
    WarmRequest request = {.descriptor_count = 1, .numbers = {AT_FDCWD}};
    int descriptors[MAX_PASSED_DESCRIPTORS] = {open(".", O_PATH | O_CLOEXEC)};
    if (descriptors[0] < 0)
        return false;
    Blob text = {0};
    int link = list_descriptors(&request, descriptors) && describe(words, &request, &text)
                   ? find_server(pool, &request, descriptors, &text)
                   : -1;
    blob_free(&text);
    close(descriptors[0]);
    if (link >= 0)
        *status = wait_for_job(link);
    return link >= 0;
}
