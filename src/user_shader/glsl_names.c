#include "user_shader/glsl_names.h"

#include "base/memory.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    Token name;
    int number;
} NameEntry;

static int compare(const void *first, const void *second) {
    const Token *a = first;
    const Token *b = second;
    return a->length != b->length ? a->length - b->length : memcmp(a->text, b->text, a->length);
}

bool glsl_names_set(GlslNames *names, Token name, int number, Error *error) {
    NameEntry *entry = allocate(1, sizeof *entry, error);
    if (!entry)
        return false;
    entry->name = name;
    NameEntry **kept = (NameEntry **)tsearch(entry, &names->tree, compare);
    if (kept)
        (*kept)->number = number;
    if (!kept || *kept != entry)
        free(entry);
    return kept || FAIL_MEMORY(error);
}

int glsl_names_get(const GlslNames *names, Token name) {
    NameEntry **entry = (NameEntry **)tfind(&name, &names->tree, compare);
    return entry ? (*entry)->number : 0;
}

void glsl_names_free(GlslNames *names) {
    tdestroy(names->tree, free);
}
