#include "cli/report.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

void report_text(FILE *out, const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    for (size_t left = strlen(text), size = 0; left > 0; left -= size, text += size) {
        mbstate_t state = {0};
        wchar_t character = 0;
        size = mbrtowc(&character, text, left, &state);
        if (size <= left && !iswcntrl(character)) {
            fwrite(text, 1, size, out);
        } else {
            size = 1;
            fprintf(out, "\\x%02x", (unsigned char)*text);
        }
    }
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}

int report_error(const Error *error) {
    fputs("fragfx: ", stderr);
    report_text(stderr, error->message);
    fputc('\n', stderr);
    return (int)error->kind;
}
