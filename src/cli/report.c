#include "cli/report.h"

#include "base/escape.h"

#include <fcntl.h>
#include <unistd.h>

FILE *report_stream(void) {
    static FILE *stream;
    if (!stream) {
        stream = fdopen(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), "w");
        stream = stream ? stream : stderr;
        // Whole lines, so that those of commands that run side by side do not mix.
        setvbuf(stream, NULL, _IOLBF, 0);
    }
    return stream;
}

void report_text(FILE *out, const char *text) {
    escape_for_terminal(out, text);
}

int report_json_line(json_t *value) {
    Error error;
    if (!json_output_write(stdout, value, &error))
        return report_error(&error);
    putchar('\n');
    return 0;
}

void report_warning(const Error *warning) {
    FILE *stream = report_stream();
    flockfile(stream);
    fputs("fragfx: ", stream);
    report_text(stream, warning->message);
    fputc('\n', stream);
    funlockfile(stream);
}

int report_error(const Error *error) {
    report_warning(error);
    return (int)error->kind;
}

int report_exit_code(int status) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status >= ERROR_USAGE)
        return status;
    Error error;
    error_from_errno(&error, "standard output: cannot write");
    return report_error(&error);
}
