#include "cli/signals.h"

#include "base/temporaries.h"
#include "base/util.h"

static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

sigset_t signals_fatal(void) {
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < COUNT(fatal); i++)
        sigaddset(&set, fatal[i]);
    return set;
}

void signals_on_fatal(void (*handler)(int number)) {
    for (int i = 0; i < COUNT(fatal); i++) {
        struct sigaction action;
        // Under nohup, or in a background job, the signal must stay ignored.
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_handler = handler, .sa_flags = (int)SA_RESETHAND};
        sigaction(fatal[i], &action, NULL);
    }
}

void signals_die(int number) {
    temporaries_remove_all();
    signal(number, SIG_DFL);
    raise(number);
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

InheritedSignals signals_handle(void) {
    InheritedSignals inherited;
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGPIPE, &ignore, &inherited.broken_pipe);
    sigaction(SIGXFSZ, &ignore, &inherited.file_too_large);
    signals_on_fatal(signals_die);
    return inherited;
}

void signals_restore(const InheritedSignals *inherited) {
    sigaction(SIGPIPE, &inherited->broken_pipe, NULL);
    sigaction(SIGXFSZ, &inherited->file_too_large, NULL);
}
