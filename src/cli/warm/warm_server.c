#include "base/memory.h"
#include "base/workers.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "cli/warm/warm.h"
#include "cli/warm/warm_protocol.h"

#include <poll.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *pool;
    int index;
    int listener;
    int placeholder; // occupies every low descriptor that the current job does not use
    Blob compatibility_key;
    Engine *engine;
} Server;

typedef struct {
    int link;
    WarmRequest request;
    int descriptors[MAX_PASSED_DESCRIPTORS];
    Blob text;
    Blob words;
} ClientJob;

// The signal handler can reach only globals.
static volatile sig_atomic_t is_idle, must_stop;

static void on_termination(int number) {
    must_stop = true;
    if (!is_idle)
        signals_die(number);
}

// The driver opens files at any time, and must never get a number that a job's descriptor is about
// to take. The placeholder refers to a symbolic link itself, so like a closed descriptor it cannot
// be read, written or opened by its /dev/fd name.
static bool reserve_descriptors(Server *server) {
    int link = open("/proc/self", O_PATH | O_NOFOLLOW | O_CLOEXEC);
    server->placeholder = fcntl(link, F_DUPFD_CLOEXEC, WARM_DESCRIPTORS);
    bool ok = server->placeholder >= 0;
    for (int fd = 0; ok && fd < WARM_DESCRIPTORS; fd++)
        ok = dup2(server->placeholder, fd) == fd;
    return ok;
}

static bool receive(ClientJob *job) {
    const WarmRequest *request = &job->request;
    Error ignored;
    if (!warm_receive_request(job->link, &job->request, job->descriptors) ||
        !blob_extend(&job->text, (size_t)request->compatibility_key_size + request->words_size,
                     &ignored) ||
        !warm_receive(job->link, job->text.data, job->text.size))
        return false;
    char *end = (char *)job->text.data + job->text.size;
    for (char *word = end - request->words_size; word < end; word += strlen(word) + 1)
        if (!BLOB_PUSH(&job->words, word, &ignored))
            return false;
    char *last = NULL;
    return BLOB_PUSH(&job->words, last, &ignored);
}

static bool is_suitable(const Server *server, const ClientJob *job) {
    return job->request.compatibility_key_size == server->compatibility_key.size &&
           bytes_start_with(blob_bytes(&job->text), blob_bytes(&server->compatibility_key));
}

static bool adopt_descriptors(const ClientJob *job) {
    const WarmRequest *request = &job->request;
    bool ok = true;
    for (uint32_t i = 0; ok && i < request->descriptor_count; i++) {
        int number = request->numbers[i];
        ok = number == AT_FDCWD
                 ? fchdir(job->descriptors[i]) == 0
                 : number < WARM_DESCRIPTORS && dup2(job->descriptors[i], number) >= 0;
    }
    umask(request->umask);
    return ok && dup2(STDERR_FILENO, fileno(report_stream())) >= 0;
}

// Nothing of the client's may stay open, or the reader of its pipe would wait for ever.
static void release_descriptors(const Server *server, const ClientJob *job) {
    FILE *const streams[] = {stdout, report_stream()};
    for (int i = 0; i < COUNT(streams); i++) {
        __fpurge(streams[i]);
        clearerr(streams[i]);
    }
    dup2(server->placeholder, fileno(report_stream()));
    for (uint32_t i = 0; i < job->request.descriptor_count; i++) {
        int number = job->request.numbers[i];
        if (number >= 0 && number < WARM_DESCRIPTORS)
            dup2(server->placeholder, number);
        close(job->descriptors[i]);
    }
    (void)!chdir("/");
}

// Should the client end or hang up meanwhile, SIGIO ends the job as a signal would end it alone.
static int run(const Server *server, const ClientJob *job) {
    fcntl(job->link, F_SETOWN, getpid());
    fcntl(job->link, F_SETFL, O_ASYNC);
    if (poll(&(struct pollfd){job->link, POLLIN, 0}, 1, 0) != 0)
        raise(SIGIO);
    int status = report_exit_code(command_filter(BLOB_ITEMS(&job->words, char *), server->engine));
    fcntl(job->link, F_SETFL, 0);
    return status;
}

// Returns the job's exit code, or 0 if there was none.
static int serve(Server *server, int link) {
    // With the listener closed, other clients are refused at once and do not wait.
    close(server->listener);
    ClientJob job = {.link = link};
    bool is_received = receive(&job);
    bool takes_it = is_received && is_suitable(server, &job) && adopt_descriptors(&job);
    uint8_t status =
        takes_it && warm_send(link, &takes_it, sizeof takes_it) ? run(server, &job) : 0;
    release_descriptors(server, &job);
    // After a failure of the device, a new server takes this one's place.
    server->listener = status == ERROR_DEVICE ? -1 : warm_listen(server->pool, server->index);
    is_idle = true;
    // Closing the socket tells a client whose job was not accepted to run it itself.
    if (is_received)
        warm_send(link, &status, sizeof status);
    close(link);
    blob_free(&job.text);
    blob_free(&job.words);
    return status;
}

static bool wait_for_client(const Server *server) {
    sigset_t termination;
    sigset_t usual;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &termination, &usual);
    while (!must_stop && ppoll(&(struct pollfd){server->listener, POLLIN, 0}, 1, NULL, &usual) != 1)
        continue;
    is_idle = must_stop;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return !must_stop;
}

static bool start(Server *server, int ready) {
    ready = fcntl(ready, F_DUPFD_CLOEXEC, WARM_DESCRIPTORS);
    bool ok = warm_compatibility_key(&server->compatibility_key) && reserve_descriptors(server);
    server->listener = ok ? warm_listen(server->pool, server->index) : -1;
    close(ready);
    report_stream();
    Error error;
    DeviceChoice choice = {0};
    if (server->listener < 0 || !device_choice_from_environment(&choice, &error))
        return false;
    server->engine =
        engine_create((EngineOptions){choice, workers_allowed(), true, report_warning}, &error);
    return server->engine && engine_context(server->engine, (DeviceNeeds){0}, &error);
}

int warm_serve(const char *pool, int index, int ready) {
    is_idle = true;
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_termination}, NULL);
    sigaction(SIGIO, &(struct sigaction){.sa_handler = signals_die}, NULL);
    Server server = {.pool = pool, .index = index};
    int status = start(&server, ready) ? 0 : WARM_HOPELESS;
    while (status != WARM_HOPELESS && server.listener >= 0 && wait_for_client(&server)) {
        int link = warm_accept(server.listener);
        if (link >= 0)
            status = serve(&server, link);
        is_idle = true;
    }
    close(server.listener);
    engine_destroy(server.engine);
    blob_free(&server.compatibility_key);
    return status == 0 && server.listener < 0 ? WARM_HOPELESS : status;
}
