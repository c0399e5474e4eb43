#include "base/memory.h"
#include "base/temporaries.h"
#include "base/util.h"
#include "cli/commands.h"
#include "cli/compare_options.h"
#include "cli/filter_options.h"
#include "cli/report.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void on_fatal_signal(int number) {
    temporaries_remove_all();
    raise(number);
}

static void handle_signals(void) {
    // A closed pipe or a file size limit then fails the write, which gets its message.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (int i = 0; i < COUNT(fatal); i++) {
        struct sigaction action;
        // Under nohup, or in a background job, the signal must stay ignored.
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND};
        sigaction(fatal[i], &action, NULL);
    }
}

// Else the next file opened would take the place of a closed stream. Using these still fails.
static void occupy_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static int run_command(char *const *words) {
    bool is_compare = words[0] && strcmp(words[0], "compare") == 0;
    const Option *options = is_compare ? compare_options : filter_options;
    if (arguments_contain(words, options, "--help") || arguments_contain(words, options, "-h"))
        return is_compare ? command_help_compare() : command_help();
    if (arguments_contain(words, options, "--version")) {
        puts("fragfx " FRAGFX_VERSION);
        return 0;
    }
    if (is_compare)
        return command_compare(words + 1);
    if (words[0] && strcmp(words[0], "info") == 0)
        return command_info(words + 1);
    if (words[0] && strcmp(words[0], "list") == 0)
        return command_list(words + 1);
    if (words[0] && strcmp(words[0], "devices") == 0)
        return command_devices(words + 1);
#ifdef FRAGFX_SANITIZED
    return command_filter(words, false); // leaks are looked for on the way out
#else
    return command_filter(words, true);
#endif
}

int main(int count, char **words) {
    memory_prepare_heap();
    occupy_closed_streams();
    handle_signals();
    report_stream();
    int status = run_command(words + (count > 0));
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status >= ERROR_USAGE)
        return status;
    Error error;
    error_from_errno(&error, "standard output: cannot write");
    return report_error(&error);
}
