#include "base/escape.h"

#include "base/utf8.h"

typedef enum { FOR_TERMINAL, FOR_MARKUP, FOR_JSON } Medium;

// XML has no way to write U+FFFE and U+FFFF.
static bool is_printable(uint32_t character) {
    return character >= ' ' && (character < 0x7F || character >= 0xA0) && (character | 1) != 0xFFFF;
}

static void escape(FILE *out, const char *text, Medium medium) {
    static const char *const syntax[] = {"", "<>&\"'", "<\"\\"};
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        uint32_t character = 0;
        size_t size = utf8_next(rest, &character);
        bool is_text = size > 0 && is_printable(character);
        if (is_text && (size > 1 || !strchr(syntax[medium], (int)character)))
            fwrite(rest.data, 1, size, out);
        else if (medium == FOR_JSON)
            fprintf(out, "\\u%04x", size ? character : 0xFFFD);
        else
            fprintf(out, is_text ? "&#%d;" : "\\x%02x", rest.data[0]);
        rest = bytes_after(rest, is_text || (medium == FOR_JSON && size) ? size : 1);
    }
}

void escape_for_terminal(FILE *out, const char *text) {
    escape(out, text, FOR_TERMINAL);
}

void escape_for_markup(FILE *out, const char *text) {
    escape(out, text, FOR_MARKUP);
}

void escape_json_member(FILE *out, const char *before, const char *name, const char *text) {
    fprintf(out, "%s\"%s\":%s", before, name, text ? "\"" : "null");
    if (!text)
        return;
    escape(out, text, FOR_JSON);
    fputc('"', out);
}
