#include "cli/report.h"

#include "base/utf8.h"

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
    printf("%s\"%s\":\"", before, name);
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
    fputs("fragfx: ", stderr);
    report_text(stderr, error->message);
    fputc('\n', stderr);
    return (int)error->kind;
}
