#include "job/destination.h"

#include "base/names.h"
#include "base/paths.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum {
    FIELD_DIR,
    FIELD_STEM,
    FIELD_EXT,
    FIELD_FRAME,
    FIELD_UNKNOWN,
    FIELD_ESCAPED, // {{word}}
    FIELD_NONE
} FieldKind;

static const char *const field_names[] = {"dir", "stem", "ext", "frame"};

// A GUID in braces is longer, and so is an ordinary part of a name.
enum { MAX_WORD = 31 };

typedef struct {
    FieldKind kind;
    const char *start;
    size_t length; // with its braces
    int digits;
} Field;

// The length of the word in braces that `text` starts with, braces included; or 0.
static size_t braced_length(const char *text) {
    size_t length = text[0] == '{' ? strcspn(text + 1, "{}/") : 0;
    return text[0] == '{' && length <= MAX_WORD && text[1 + length] == '}' ? length + 2 : 0;
}

static Field field_at(const char *text) {
    if (text[0] != '{')
        return (Field){FIELD_NONE, text, 0, 0};
    size_t inner = braced_length(text + 1);
    if (inner > 0 && text[1 + inner] == '}')
        return (Field){FIELD_ESCAPED, text, inner + 2, 0};
    size_t length = braced_length(text);
    for (FieldKind kind = FIELD_DIR; kind <= FIELD_FRAME; kind++) {
        size_t end = 1 + strlen(field_names[kind]);
        if (strncmp(text + 1, field_names[kind], end - 1) != 0)
            continue;
        if (length == 0) // its closing brace is missing
            return (Field){FIELD_UNKNOWN, text, end, 0};
        if (length == end + 1)
            return (Field){kind, text, length, 0};
        size_t digits = text[end] == ':' ? strspn(text + end + 1, "0123456789") : 0;
        if (kind == FIELD_FRAME && digits >= 1 && digits <= 3 && length == end + digits + 2)
            return (Field){kind, text, length, (int)strtol(text + end + 1, NULL, 10)};
    }
    return (Field){length > 0 ? FIELD_UNKNOWN : FIELD_NONE, text, length, 0};
}

// The first field whose kind lies from `first` to `last`; or FIELD_NONE, at the text's end.
static Field find_field(const char *text, FieldKind first, FieldKind last) {
    while (*text) {
        Field field = field_at(text);
        if (field.kind >= first && field.kind <= last)
            return field;
        text += MAX(field.length, 1);
    }
    return field_at(text);
}

static bool ends_with_slash(const char *text) {
    return text[strlen(text) - 1] == '/';
}

typedef struct {
    char *text;
    size_t length; // it goes on counting past PATH_MAX
} PathBuilder;

static void add(PathBuilder *path, const char *text, size_t length) {
    if (path->length + length < PATH_MAX)
        *(char *)mempcpy(path->text + path->length, text, length) = '\0';
    path->length += length;
}

// Adds the text up to its first field, which it returns, with doubled braces undone.
static Field add_literal(PathBuilder *path, const char *text) {
    for (;;) {
        Field field = find_field(text, FIELD_DIR, FIELD_ESCAPED);
        add(path, text, field.start - text);
        if (field.kind != FIELD_ESCAPED)
            return field;
        add(path, field.start + 1, field.length - 2);
        text = field.start + field.length;
    }
}

static bool refuse_field(const char *output, Field field, Error *error) {
    if (field.start[field.length - 1] != '}')
        return REFUSE(error, "%s: %.*s lacks its }", output, (int)field.length, field.start);
    char word[MAX_WORD + 1];
    snprintf(word, sizeof word, "%.*s", (int)field.length - 2, field.start + 1);
    Suggestion suggestion = {.typed = word};
    for (int i = 0; i < COUNT(field_names); i++)
        suggestion_offer(&suggestion, field_names[i]);
    if (suggestion.best)
        return REFUSE(error, "%s: {%s} is not a field; did you mean {%s}?", output, word,
                      suggestion.best);
    return REFUSE(error,
                  "%s: {%s} is not {dir}, {stem}, {ext}, {frame} or {frame:04}; for braces in a "
                  "name, write {{%s}}",
                  output, word, word);
}

bool destination_parse(const char *output, const Format *format, Destination *destination,
                       Error *error) {
    Field unknown = find_field(output, FIELD_UNKNOWN, FIELD_UNKNOWN);
    if (unknown.kind != FIELD_NONE)
        return refuse_field(output, unknown, error);
    char fixed[PATH_MAX] = "";
    DestinationKind kind = add_literal(&(PathBuilder){fixed, 0}, output).kind != FIELD_NONE
                               ? DESTINATION_TEMPLATE
                           : ends_with_slash(output) || path_is_folder(fixed) ? DESTINATION_FOLDER
                                                                              : DESTINATION_FILE;
    *destination = (Destination){kind, output, format};
    return true;
}

bool destination_format(const Destination *destination, const Format **format, Error *error) {
    *format = destination->format;
    if (*format)
        return format_check_writable(*format, error);
    if (destination->kind == DESTINATION_FOLDER || destination->kind == DESTINATION_IN_PLACE)
        return true;
    const char *dot = strrchr(basename(destination->text), '.');
    if (ends_with_slash(destination->text) || (dot && strcmp(dot, ".{ext}") == 0))
        return true;
    *format = format_of_path(destination->text, error);
    return *format && format_check_writable(*format, error);
}

static bool is_beside_input(const Destination *destination) {
    return destination->kind == DESTINATION_TEMPLATE &&
           field_at(destination->text).kind == FIELD_DIR;
}

bool destination_folder(const Destination *destination, char folder[PATH_MAX]) {
    if (destination->kind == DESTINATION_FILE || destination->kind == DESTINATION_IN_PLACE ||
        is_beside_input(destination))
        return false;
    char fixed[PATH_MAX] = "";
    char parent[PATH_MAX];
    add_literal(&(PathBuilder){fixed, 0}, destination->text);
    return destination->kind == DESTINATION_FOLDER
               ? path_canonical(fixed, folder)
               : path_beside(fixed, ".", parent) && path_canonical(parent, folder);
}

bool destination_has_frame(const Destination *destination) {
    return destination->kind == DESTINATION_TEMPLATE &&
           find_field(destination->text, FIELD_FRAME, FIELD_FRAME).kind != FIELD_NONE;
}

// Returns the input's own extension, unless -f asks for another format.
static const char *extension_for(const Destination *destination, const char *input) {
    Error ignored;
    const Format *format = destination->format;
    return format && format != format_of_path(input, &ignored) ? format_extension(format)
                                                               : path_extension(input);
}

static void add_folder_of(PathBuilder *path, const char *file) {
    const char *name = basename(file);
    add(path, name > file ? file : ".", name > file ? MAX(name - 1 - file, 1) : 1);
}

static void add_field(PathBuilder *path, Field field, const char *relative, const char *extension,
                      long frame) {
    const char *name = basename(relative);
    const char *own = path_extension(name);
    char number[1024];
    if (field.kind == FIELD_DIR)
        add_folder_of(path, relative);
    else if (field.kind == FIELD_STEM)
        add(path, name, own ? (size_t)(own - 1 - name) : strlen(name));
    else if (field.kind == FIELD_FRAME)
        add(path, number, snprintf(number, sizeof number, "%0*ld", field.digits, frame));
    else if (extension)
        add(path, extension, strlen(extension));
    else if (path->length > 0 && path->length < PATH_MAX && path->text[path->length - 1] == '.')
        path->text[--path->length] = '\0';
}

static void expand(PathBuilder *path, const char *text, const char *relative, const char *extension,
                   long frame) {
    for (Field field; (field = add_literal(path, text)).kind != FIELD_NONE;
         text = field.start + field.length)
        add_field(path, field, relative, extension, frame);
}

bool destination_path(const Destination *destination, Input input, long frame,
                      char output[PATH_MAX], Error *error) {
    PathBuilder path = {output, 0};
    const char *extension = extension_for(destination, input.relative);
    output[0] = '\0';
    const char *text = destination->text;
    if (destination->kind == DESTINATION_IN_PLACE) {
        add(&path, input.path, strlen(input.path));
        text = "";
    } else if (is_beside_input(destination)) {
        add_folder_of(&path, input.path);
        text += field_at(text).length;
    } else if (field_at(text).kind == FIELD_EXT && !(extension && *extension)) {
        add(&path, "./", 2); // an empty field must not make the path absolute
    }
    expand(&path, text, input.relative, extension, frame);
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
