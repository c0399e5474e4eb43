#include "base/escape.h"

#include "base/utf8.h"

// The characters of `syntax` are written as XML character references.
static void escape(FILE *out, const char *text, const char *syntax) {
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        uint32_t character = 0;
        size_t size = utf8_next(rest, &character);
        bool is_text = size > 0 && utf8_is_printable(character);
        if (is_text && (size > 1 || !strchr(syntax, (int)character)))
            fwrite(rest.data, 1, size, out);
        else
            fprintf(out, is_text ? "&#%d;" : "\\x%02x", rest.data[0]);
        rest = bytes_after(rest, is_text ? size : 1);
    }
}

void escape_for_terminal(FILE *out, const char *text) {
    escape(out, text, "");
}

void escape_for_markup(FILE *out, const char *text) {
    escape(out, text, "<>&\"'");
}
