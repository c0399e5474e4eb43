#include "base/memory.h"
#include "base/workers.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "cli/warm/warm.h"
#include "cli/warm/warm_link.h"

#include <poll.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *pool;
    int index;
    int listener;
    int placeholder; // what stands at every low descriptor that no job has
    Blob circumstances;
    Engine *engine;
} Member;

typedef struct {
    int link;
    WarmRequest request;
    int descriptors[MAX_PASSED_DESCRIPTORS];
    Blob text;
    Blob words;
} Errand;

// For the signal handler.
static volatile sig_atomic_t is_idle, must_stop;

static void on_termination(int number) {
    must_stop = true;
    if (!is_idle)
        signals_die(number);
}

// The driver opens files at any time, and must never get a number that a job's descriptor is about
// to take. The placeholder is a link itself, which can no more be read, written or opened by its
// /dev/fd name than a descriptor that is closed.
static bool reserve_descriptors(Member *member) {
    int link = open("/proc/self", O_PATH | O_NOFOLLOW | O_CLOEXEC);
    member->placeholder = fcntl(link, F_DUPFD_CLOEXEC, WARM_DESCRIPTORS);
    bool ok = member->placeholder >= 0;
    for (int fd = 0; ok && fd < WARM_DESCRIPTORS; fd++)
        ok = dup2(member->placeholder, fd) == fd;
    return ok;
}

static bool receive(Errand *errand) {
    const WarmRequest *request = &errand->request;
    Error ignored;
    if (!warm_receive_request(errand->link, &errand->request, errand->descriptors) ||
        !blob_extend(&errand->text, (size_t)request->circumstances_size + request->words_size,
                     &ignored) ||
        !warm_receive(errand->link, errand->text.data, errand->text.size))
        return false;
    char *end = (char *)errand->text.data + errand->text.size;
    for (char *word = end - request->words_size; word < end; word += strlen(word) + 1)
        if (!BLOB_PUSH(&errand->words, word, &ignored))
            return false;
    char *last = NULL;
    return BLOB_PUSH(&errand->words, last, &ignored);
}

static bool is_suitable(const Member *member, const Errand *errand) {
    return errand->request.circumstances_size == member->circumstances.size &&
           bytes_start_with(blob_bytes(&errand->text), blob_bytes(&member->circumstances));
}

static bool move_in(const Errand *errand) {
    const WarmRequest *request = &errand->request;
    bool ok = true;
    for (uint32_t i = 0; ok && i < request->descriptor_count; i++) {
        int number = request->numbers[i];
        ok = number == AT_FDCWD
                 ? fchdir(errand->descriptors[i]) == 0
                 : number < WARM_DESCRIPTORS && dup2(errand->descriptors[i], number) >= 0;
    }
    umask(request->umask);
    return ok && dup2(STDERR_FILENO, fileno(report_stream())) >= 0;
}

// Nothing of the caller's may stay open, or the reader of its pipe would wait for ever.
static void move_out(const Member *member, const Errand *errand) {
    FILE *const streams[] = {stdout, report_stream()};
    for (int i = 0; i < COUNT(streams); i++) {
        __fpurge(streams[i]);
        clearerr(streams[i]);
    }
    dup2(member->placeholder, fileno(report_stream()));
    for (uint32_t i = 0; i < errand->request.descriptor_count; i++) {
        int number = errand->request.numbers[i];
        if (number >= 0 && number < WARM_DESCRIPTORS)
            dup2(member->placeholder, number);
        close(errand->descriptors[i]);
    }
    (void)!chdir("/");
}

// Should the caller end or hang up meanwhile, SIGIO ends the job as a signal would end it alone.
static int run(const Member *member, const Errand *errand) {
    fcntl(errand->link, F_SETOWN, getpid());
    fcntl(errand->link, F_SETFL, O_ASYNC);
    if (poll(&(struct pollfd){errand->link, POLLIN, 0}, 1, 0) != 0)
        raise(SIGIO);
    int status =
        report_exit_code(command_filter(BLOB_ITEMS(&errand->words, char *), member->engine));
    fcntl(errand->link, F_SETFL, 0);
    return status;
}

// Returns the job's exit code, or 0 if there was none.
static int serve(Member *member, int link) {
    // Callers now find nobody here, and do not wait.
    close(member->listener);
    Errand errand = {.link = link};
    bool is_received = receive(&errand);
    bool takes_it = is_received && is_suitable(member, &errand) && move_in(&errand);
    uint8_t status =
        takes_it && warm_send(link, &takes_it, sizeof takes_it) ? run(member, &errand) : 0;
    move_out(member, &errand);
    // After a failure of the device, a new member takes this one's place.
    member->listener = status == ERROR_DEVICE ? -1 : warm_listen(member->pool, member->index);
    is_idle = true;
    // To a caller that was not taken, this says no.
    if (is_received)
        warm_send(link, &status, sizeof status);
    close(link);
    blob_free(&errand.text);
    blob_free(&errand.words);
    return status;
}

static bool wait_for_caller(const Member *member) {
    sigset_t termination;
    sigset_t usual;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &termination, &usual);
    while (!must_stop && ppoll(&(struct pollfd){member->listener, POLLIN, 0}, 1, NULL, &usual) != 1)
        continue;
    is_idle = must_stop;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return !must_stop;
}

static bool start(Member *member, int ready) {
    ready = fcntl(ready, F_DUPFD_CLOEXEC, WARM_DESCRIPTORS);
    bool ok = warm_circumstances(&member->circumstances) && reserve_descriptors(member);
    member->listener = ok ? warm_listen(member->pool, member->index) : -1;
    close(ready);
    report_stream();
    Error error;
    DeviceChoice choice = {0};
    if (member->listener < 0 || !device_choice_from_environment(&choice, &error))
        return false;
    member->engine =
        engine_create((EngineOptions){choice, workers_allowed(), true, report_warning}, &error);
    return member->engine && engine_context(member->engine, (DeviceNeeds){0}, &error);
}

int warm_serve(const char *pool, int index, int ready) {
    is_idle = true;
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_termination}, NULL);
    sigaction(SIGIO, &(struct sigaction){.sa_handler = signals_die}, NULL);
    Member member = {.pool = pool, .index = index};
    int status = start(&member, ready) ? 0 : WARM_HOPELESS;
    while (status != WARM_HOPELESS && member.listener >= 0 && wait_for_caller(&member)) {
        int link = warm_accept(member.listener);
        if (link >= 0)
            status = serve(&member, link);
        is_idle = true;
    }
    close(member.listener);
    engine_destroy(member.engine);
    blob_free(&member.circumstances);
    return status == 0 && member.listener < 0 ? WARM_HOPELESS : status;
}
