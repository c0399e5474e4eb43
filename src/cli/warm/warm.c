// fragfx warm -- COMMAND...
#include "cli/warm/warm.h"

#include "base/workers.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/warm/warm_protocol.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

// These are the exit codes that a shell uses.
enum { CANNOT_RUN = 126, NOT_FOUND = 127, BY_SIGNAL = 128 };

typedef struct {
    char name[32];
    pid_t servers[MAX_WARM_SERVERS]; // 0 where there is none
    sigset_t usual;                  // the signals that were blocked at first
} Pool;

// Starts a server, and returns once it accepts connections or has failed.
static void add_server(Pool *pool, int index) {
    int ready[2];
    if (pipe2(ready, O_CLOEXEC) != 0)
        return;
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        // Ctrl-C is for the clients, which end their own jobs.
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        exit(getppid() == parent ? warm_serve(pool->name, index, ready[1]) : WARM_HOPELESS);
    }
    pool->servers[index] = MAX(child, 0);
    close(ready[1]);
    (void)!read(ready[0], &(char){0}, 1);
    close(ready[0]);
}

static pid_t start_command(const Pool *pool, char *const *words,
                           const InheritedSignals *inherited) {
    pid_t child = fork();
    if (child != 0)
        return child;
    signals_restore(inherited);
    sigprocmask(SIG_SETMASK, &pool->usual, NULL);
    setenv(WARM_VARIABLE, pool->name, 1);
    execvp(words[0], words);
    int status = errno == ENOENT ? NOT_FOUND : CANNOT_RUN;
    Error error;
    error_from_errno(&error, "cannot run it");
    error_prefix(&error, "%s", words[0]);
    report_error(&error);
    _exit(status);
}

static void replace_server(Pool *pool, pid_t ended, int status) {
    for (int i = 0; i < MAX_WARM_SERVERS; i++) {
        if (pool->servers[i] != ended)
            continue;
        pool->servers[i] = 0;
        if (!WIFEXITED(status) || WEXITSTATUS(status) != WARM_HOPELESS)
            add_server(pool, i);
    }
}

// Returns the command's status, as wait() gives it.
static int supervise(Pool *pool, pid_t command, const sigset_t *awaited) {
    for (;;) {
        siginfo_t signal = {0};
        // A terminal's signals have reached the command already.
        if (sigwaitinfo(awaited, &signal) > 0 && signal.si_signo != SIGCHLD &&
            signal.si_code != SI_KERNEL)
            kill(command, signal.si_signo);
        int status = 0;
        for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == command)
                return status;
            replace_server(pool, ended, status);
        }
    }
}

static void dissolve(const Pool *pool) {
    for (int i = 0; i < MAX_WARM_SERVERS; i++)
        if (pool->servers[i])
            kill(pool->servers[i], SIGTERM);
    for (int i = 0; i < MAX_WARM_SERVERS; i++)
        if (pool->servers[i])
            waitpid(pool->servers[i], NULL, 0);
}

int command_warm(char *const *words, const InheritedSignals *inherited) {
    Error error;
    words += words[0] && strcmp(words[0], "--") == 0;
    uint64_t secret = 0;
    if (!(words[0] ||
          FAIL(&error, ERROR_USAGE, "warm: name a command, as in: fragfx warm -- make")) ||
        !(getrandom(&secret, sizeof secret, 0) == sizeof secret ||
          FAIL_ERRNO(&error, "warm: cannot name the pool")))
        return report_error(&error);
    Pool pool = {0};
    snprintf(pool.name, sizeof pool.name, "%016llx", (unsigned long long)secret);
    sigset_t awaited = signals_fatal();
    sigaddset(&awaited, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &pool.usual);
    // Even on one core, a shell pipeline needs two servers. Each holds a GL context, so there are
    // only a few.
    int count = workers_allowed();
    for (int i = 0; i < CLAMP(count, 2, MAX_WARM_SERVERS); i++)
        add_server(&pool, i);
    pid_t command = start_command(&pool, words, inherited);
    if (command < 0)
        error_from_errno(&error, "warm: cannot start the command");
    int status = command < 0 ? 0 : supervise(&pool, command, &awaited);
    dissolve(&pool);
    if (command < 0)
        return report_error(&error);
    // A shell stops its loop only if Ctrl-C has ended the program that it waits for.
    if (WIFSIGNALED(status) && sigismember(&awaited, WTERMSIG(status)))
        signals_die(WTERMSIG(status));
    return WIFSIGNALED(status) ? BY_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}
