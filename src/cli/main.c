#include "base/memory.h"
#include "base/util.h"
#include "cli/commands.h"
#include "cli/compare_options.h"
#include "cli/filter/filter_options.h"
#include "cli/report.h"
#include "cli/warm/warm.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// A standard stream that is closed gets a placeholder, or the next file to be opened would take its
// descriptor. Reading or writing a placeholder still fails.
static void occupy_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool is_command(char *const *words, const char *name) {
    return words[0] && strcmp(words[0], name) == 0;
}

static int run_command(char *const *words, const InheritedSignals *inherited) {
    // The words after it are another program's.
    if (is_command(words, "warm") && !is_command(words + 1, "--help") &&
        !is_command(words + 1, "-h"))
        return command_warm(words + 1, inherited);
    report_stream();
    if (is_command(words, "--complete"))
        return command_complete(words + 1);
    if (is_command(words, "--step-examples"))
        return command_step_examples();
    bool is_compare = is_command(words, "compare");
    const Option *options = is_compare ? compare_options : filter_options;
    if (arguments_contain(words, options, "--help") || arguments_contain(words, options, "-h"))
        return is_compare ? command_help_compare() : command_help();
    if (arguments_contain(words, options, "--version")) {
        puts("fragfx " FRAGFX_VERSION);
        return 0;
    }
    const NamedCommand *command = named_command_find(words[0]);
    if (command && command->run)
        return command->run(words + 1);
    int status = 0;
    if (warm_hand_over(words, &status))
        return status;
    return command_filter(words, NULL);
}

int main(int count, char **words) {
    memory_prepare_heap();
    occupy_closed_streams();
    InheritedSignals inherited = signals_handle();
    return report_exit_code(run_command(words + (count > 0), &inherited));
}
