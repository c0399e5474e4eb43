#include "cli/report.h"

#include "base/utf8.h"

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

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

void report_text(FILE *out, const char *text) {
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        uint32_t character = 0;
        size_t size = utf8_next(rest, &character);
        bool is_plain = size > 0 && !is_control(character);
        if (is_plain)
            fwrite(rest.data, 1, size, out);
        else
            fprintf(out, "\\x%02x", rest.data[0]);
        rest = bytes_after(rest, is_plain ? size : 1);
    }
}

void report_json_member(const char *before, const char *name, const char *text) {
    printf("%s\"%s\":%s", before, name, text ? "\"" : "null");
    if (!text)
        return;
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        uint32_t character = 0;
        size_t size = utf8_next(rest, &character);
        if (size == 0 || is_control(character) || character == '"' || character == '\\')
            printf("\\u%04x", size ? character : 0xFFFD);
        else
            fwrite(rest.data, 1, size, stdout);
        rest = bytes_after(rest, size ? size : 1);
    }
    putchar('"');
}

int report_error(const Error *error) {
    fputs("fragfx: ", report_stream());
    report_text(report_stream(), error->message);
    fputc('\n', report_stream());
    return (int)error->kind;
}
