#include "image/metadata/encoded_data.h"

#include "base/util.h"

#include <ctype.h>

// This many characters are more than any digest or identifier has, and fewer than a recognisable
// picture needs.
enum { LONG_RUN = 160 };

static bool contains_any(Bytes bytes, const Bytes *parts, int count) {
    for (int i = 0; i < count; i++)
        if (bytes_contain(bytes, parts[i]))
            return true;
    return false;
}

bool holds_picture(Bytes bytes) {
    // Some cameras spoil the first byte of their preview on purpose.
    const Bytes starts[] = {LITERAL("\xFF\xD8\xFF"), LITERAL("\xD8\xFF\xDB\0"),
                            LITERAL("\xD8\xFF\xE0\0"), LITERAL("\x89PNG"), LITERAL("WEBPVP8")};
    return contains_any(bytes, starts, COUNT(starts));
}

bool holds_encoded_data(Bytes text) {
    const Bytes starts[] = {LITERAL("/9j/4"), LITERAL("/9j/2"), LITERAL("iVBORw0KGg"),
                            LITERAL("data:image/")};
    if (contains_any(text, starts, COUNT(starts)) || holds_picture(text))
        return true;
    // Encoded lines are long and may be indented; words are short.
    size_t run = 0;
    size_t word = 0;
    for (size_t i = 0; i < text.size && run < LONG_RUN; i++) {
        uint8_t c = text.data[i];
        if (isalnum(c) || c == '+' || c == '/') {
            run++;
            word++;
        } else {
            run = isspace(c) && (word == 0 || word >= 48) ? run : 0;
            word = 0;
        }
    }
    return run >= LONG_RUN;
}
