#include "base/name_set.h"

#include <stdio.h>
#include <string.h>

void name_set(unsigned set, const char *const *names, char *text, size_t size) {
    *text = '\0';
    for (; set; set >>= 1, names++) {
        size_t used = strlen(text);
        const char *separator = used == 0 ? "" : set == 1 ? " and " : ", ";
        if (set & 1)
            snprintf(text + used, size - used, "%s%s", separator, *names);
    }
}
