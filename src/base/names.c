#include "base/names.h"

#include "base/util.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 40 };

bool names_match_loosely(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "-_");
        b += strspn(b, "-_");
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
        if (!*a)
            return true;
    }
}

static int edit_distance(const char *typed, const char *name) {
    int row[LONGEST_NAME + 1];
    int length = (int)strnlen(name, LONGEST_NAME);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *typed; typed++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (tolower((unsigned char)*typed) != name[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    int length = (int)strnlen(suggestion->typed, LONGEST_NAME);
    int distance = edit_distance(suggestion->typed, name);
    bool is_near = distance <= (length + 1) / 3 || (length >= 3 && strstr(name, suggestion->typed));
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

void names_join(const char *const *names, const char *separator, char *text, size_t size) {
    text[0] = '\0';
    for (int i = 0; names[i]; i++) {
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%s%s", i ? separator : "", names[i]);
    }
}

bool names_choose(const char *const *names, const char *typed, int *index, Error *error) {
    for (int i = 0; names[i]; i++) {
        if (strcasecmp(names[i], typed) == 0) {
            *index = i;
            return true;
        }
    }
    char list[256];
    names_join(names, ", ", list, sizeof list);
    return FAIL(error, ERROR_USAGE, "'%s' is not one of %s", typed, list);
}
