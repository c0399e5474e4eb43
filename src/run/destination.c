#include "run/destination.h"

#include "base/paths.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum { FIELD_NONE, FIELD_DIR, FIELD_STEM, FIELD_EXT, FIELD_FRAME } FieldKind;

typedef struct {
    FieldKind kind;
    size_t length; // with its braces
    int digits;
} Field;

static Field field_at(const char *text) {
    static const char *const names[] = {NULL, "{dir}", "{stem}", "{ext}", "{frame}"};
    for (FieldKind kind = FIELD_DIR; kind <= FIELD_FRAME; kind++)
        if (strncmp(text, names[kind], strlen(names[kind])) == 0)
            return (Field){kind, strlen(names[kind]), 0};
    static const char padded[] = "{frame:";
    if (strncmp(text, padded, strlen(padded)) != 0)
        return (Field){0};
    const char *number = text + strlen(padded);
    size_t digits = strspn(number, "0123456789");
    return digits >= 1 && digits <= 3 && number[digits] == '}'
               ? (Field){FIELD_FRAME, strlen(padded) + digits + 1, (int)strtol(number, NULL, 10)}
               : (Field){0};
}

// The first field of `kind`, or of any if that is FIELD_NONE.
static const char *find_field(const char *text, FieldKind kind) {
    for (text = strchr(text, '{'); text; text = strchr(text + 1, '{'))
        if (field_at(text).kind && (!kind || field_at(text).kind == kind))
            return text;
    return NULL;
}

static bool ends_with_slash(const char *text) {
    return text[strlen(text) - 1] == '/';
}

Destination destination_of(const char *output, const Format *format) {
    DestinationKind kind = find_field(output, FIELD_NONE) ? DESTINATION_TEMPLATE
                           : ends_with_slash(output) || path_is_folder(output) ? DESTINATION_FOLDER
                                                                               : DESTINATION_FILE;
    return (Destination){kind, output, format};
}

bool destination_format(const Destination *destination, const Format **format, Error *error) {
    *format = destination->format;
    if (*format || destination->kind == DESTINATION_FOLDER ||
        destination->kind == DESTINATION_IN_PLACE)
        return true;
    const char *dot = strrchr(basename(destination->text), '.');
    if (ends_with_slash(destination->text) || (dot && strcmp(dot, ".{ext}") == 0))
        return true;
    *format = format_of_path(destination->text, error);
    return *format != NULL;
}

bool destination_folder(const Destination *destination, char folder[PATH_MAX]) {
    if (destination->kind == DESTINATION_FOLDER)
        return path_canonical(destination->text, folder);
    if (destination->kind != DESTINATION_TEMPLATE)
        return false;
    char fixed[PATH_MAX];
    char parent[PATH_MAX];
    snprintf(fixed, sizeof fixed, "%.*s",
             (int)(find_field(destination->text, FIELD_NONE) - destination->text),
             destination->text);
    return path_beside(fixed, ".", parent) && path_canonical(parent, folder);
}

bool destination_has_frame(const Destination *destination) {
    return destination->kind == DESTINATION_TEMPLATE && find_field(destination->text, FIELD_FRAME);
}

// The input's own, unless -f asks for another format.
static const char *extension_for(const Destination *destination, const char *input) {
    Error ignored;
    const Format *format = destination->format;
    return format && format != format_of_path(input, &ignored) ? format_extension(format)
                                                               : path_extension(input);
}

typedef struct {
    char *text;
    size_t length; // it goes on counting past PATH_MAX
} Path;

static void add(Path *path, const char *text, size_t length) {
    if (path->length + length < PATH_MAX)
        *(char *)mempcpy(path->text + path->length, text, length) = '\0';
    path->length += length;
}

static void add_field(Path *path, Field field, const char *relative, const char *extension,
                      long frame) {
    const char *name = basename(relative);
    const char *own = path_extension(name);
    char number[1024];
    if (field.kind == FIELD_DIR)
        add(path, name > relative ? relative : ".", name > relative ? name - 1 - relative : 1);
    else if (field.kind == FIELD_STEM)
        add(path, name, own ? (size_t)(own - 1 - name) : strlen(name));
    else if (field.kind == FIELD_FRAME)
        add(path, number, snprintf(number, sizeof number, "%0*ld", field.digits, frame));
    else if (extension)
        add(path, extension, strlen(extension));
    else if (path->length > 0 && path->length < PATH_MAX && path->text[path->length - 1] == '.')
        path->text[--path->length] = '\0';
}

static void expand(Path *path, const char *text, const char *relative, const char *extension,
                   long frame) {
    for (const char *start = NULL; (start = find_field(text, FIELD_NONE));
         text = start + field_at(start).length) {
        add(path, text, start - text);
        add_field(path, field_at(start), relative, extension, frame);
    }
    add(path, text, strlen(text));
}

bool destination_path(const Destination *destination, Input input, long frame,
                      char output[PATH_MAX], Error *error) {
    Path path = {output, 0};
    const char *extension = extension_for(destination, input.relative);
    output[0] = '\0';
    if (destination->kind == DESTINATION_IN_PLACE)
        add(&path, input.path, strlen(input.path));
    else if (field_at(destination->text).kind == FIELD_EXT && !(extension && *extension))
        add(&path, "./", 2); // an empty field must not make the path absolute
    if (destination->kind != DESTINATION_IN_PLACE)
        expand(&path, destination->text, input.relative, extension, frame);
    if (destination->kind == DESTINATION_FOLDER) {
        add(&path, "/", !ends_with_slash(destination->text));
        add(&path, input.relative, basename(input.relative) - input.relative);
    }
    if (destination->kind == DESTINATION_FOLDER ||
        (destination->kind == DESTINATION_TEMPLATE && ends_with_slash(destination->text)))
        expand(&path, "{stem}.{ext}", input.relative, extension, frame);
    return path.length < PATH_MAX ||
           FAIL(error, ERROR_IMAGE, "%s: its output's name is too long", input.path);
}
