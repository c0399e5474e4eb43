#include "base/json_output.h"

#include "base/blob.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>

json_t *json_output_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    Blob valid = {0};
    Error ignored;
    bool ok = true;
    for (Bytes rest = bytes_of_text(text); ok && rest.size > 0;) {
        uint32_t character = 0;
        size_t size = utf8_next(rest, &character);
        ok = blob_append(&valid, size ? (Bytes){rest.data, size} : LITERAL("\xEF\xBF\xBD"),
                         &ignored);
        rest = bytes_after(rest, MAX(size, 1));
    }
    string = ok ? json_stringn((const char *)valid.data, valid.size) : NULL;
    blob_free(&valid);
    return string;
}

json_t *json_output_number(double value) {
    if (!isfinite(value))
        return json_null();
    return fabs(value) < 1e15 && value == floor(value) ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

bool json_output_write(FILE *out, json_t *value, Error *error) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(value);
    if (!text)
        return FAIL_MEMORY(error);
    // jansson has no option to escape "<", which could end a script element, or the control
    // characters from U+007F on. They can only occur in strings, where an escape means the same.
    const uint8_t *unwritten = (const uint8_t *)text;
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        uint32_t character = 0;
        size_t size = utf8_next(rest, &character);
        if (character == '<' || !utf8_is_printable(character)) {
            fwrite(unwritten, 1, rest.data - unwritten, out);
            fprintf(out, "\\u%04x", character);
            unwritten = rest.data + size;
        }
        rest = bytes_after(rest, size);
    }
    fputs((const char *)unwritten, out);
    free(text);
    return true;
}
