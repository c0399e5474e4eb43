#include "user_shader/isf.h"

#include "base/names.h"
#include "base/paths.h"
#include "user_shader/glsl_scanner.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// Each imported image is decoded and held, so a small file must not be able to ask for any number
// of them.
enum { MAX_IMPORTS = 16 };

static const BuiltInUniform provided[] = {
    {"PASSINDEX", "int", .role = ROLE_PASS},
    {"RENDERSIZE", "vec2", .role = ROLE_SIZE},
    {"TIME", "float", .role = ROLE_TIME},
    {"TIMEDELTA", "float", .role = ROLE_TIME_DELTA},
    {"FRAMEINDEX", "int", .role = ROLE_FRAME},
    {"DATE", "vec4", ROLE_DATE, .count = 3, .numbers = {2000, 1, 1}},
};

// Other tools keep their settings in such a comment too, and people their remarks.
static bool is_header(const char *start, const char *end, bool has_isf_names) {
    static const char *const keys[] = {
        "ISFVSN",          "INPUTS",        "PASSES", "IMPORTED", "PERSISTENT_BUFFERS",
        "\"DESCRIPTION\"", "\"CATEGORIES\""};
    for (int i = 0; i < COUNT(keys); i++)
        if (memmem(start, end - start, keys[i], strlen(keys[i])))
            return true;
    char first = start[1 + strspn(start + 1, " \t\n")];
    return first == '}' || (first == '"' && has_isf_names);
}

static const char *comment_end(const char *text) {
    const char *end = strstr(text, "*/");
    return end ? end : strchr(text, '\0');
}

// Returns the "{" that starts the header, or NULL.
static const char *find_header(const GlslFile *file) {
    const char *code = token_count(file) > 0 ? token_at(file, 0).text : strchr(file->text, '\0');
    bool has_isf_names = tokens_count_of(file, "isf_FragNormCoord vv_FragNormCoord") > 0;
    for (int i = 0; i < COUNT(provided); i++)
        has_isf_names |= tokens_count_of(file, provided[i].name) > 0;
    for (const char *comment = file->text; (comment = strstr(comment, "/*")) && comment < code;) {
        comment += 2 + strspn(comment + 2, " \t\n");
        if (*comment != '{')
            continue;
        const char *end = comment_end(comment);
        if (is_header(comment, end, has_isf_names))
            return comment;
        comment = end;
    }
    return NULL;
}

bool isf_has_header(const GlslFile *file) {
    return find_header(file) != NULL;
}

static json_t *parse_header(const GlslFile *file, Error *error) {
    const char *start = find_header(file);
    json_error_t fault;
    json_t *header = json_loadb(start, comment_end(start) - start,
                                JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, &fault);
    if (header)
        return header;
    for (const char *c = file->text; c < start; c++)
        fault.line += *c == '\n';
    char message[sizeof fault.text + 32];
    snprintf(message, sizeof message, "the header is not JSON: %s", fault.text);
    glsl_file_fail(file, fault.line, message, error);
    return NULL;
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Files in the wild write numbers and truth in every way that JSON has.
static double number_of(const json_t *value) {
    const char *text = json_string_value(value);
    if (text)
        return strcasecmp(text, "true") == 0 ? 1 : strtod(text, NULL);
    return json_is_true(value) ? 1 : json_number_value(value);
}

static bool numbers_at(const json_t *object, const char *key, double *numbers, int count) {
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return false;
    for (int i = 0; i < count; i++) {
        const json_t *part = json_is_array(value) ? json_array_get(value, i) : value;
        numbers[i] = part ? number_of(part) : numbers[i];
    }
    return true;
}

static bool take_choices(Variable *variable, const json_t *input, Error *error) {
    const json_t *values = json_object_get(input, "VALUES");
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *label = json_string_value(json_array_get(json_object_get(input, "LABELS"), i));
        Choice choice = {.value = number_of(json_array_get(values, i))};
        snprintf(choice.label, sizeof choice.label, "%s", label ? label : "");
        if (!BLOB_PUSH(&variable->choices, choice, error))
            return false;
    }
    return true;
}

static bool take_numbers(Variable *variable, const json_t *input, Error *error) {
    int parts = variable->type->parts;
    if (variable->type->base == BASE_INT && !take_choices(variable, input, error))
        return false;
    bool has_min = numbers_at(input, "MIN", variable->min, parts);
    bool has_max = numbers_at(input, "MAX", variable->max, parts);
    variable->has_range = has_min && has_max && variable->min[0] < variable->max[0] &&
                          variable->type->base != BASE_BOOL;
    double numbers[4] = {variable->min[0], variable->min[1]};
    // A slider without a default stands in the middle, and a menu at its first entry.
    if (variable->type == glsl_type_named("float"))
        numbers[0] = (variable->min[0] + (has_max ? variable->max[0] : 1)) / 2;
    if (has_min != has_max && parts == 1 && variable->type->base != BASE_BOOL) {
        variable->has_range = true;
        variable->min[0] = has_min ? variable->min[0] : -INFINITY;
        variable->max[0] = has_max ? variable->max[0] : INFINITY;
        numbers[0] = fmin(fmax(numbers[0], variable->min[0]), variable->max[0]);
    }
    if (variable->is_color && json_array_size(json_object_get(input, "DEFAULT")) == 3)
        numbers[3] = 1;
    if (variable->choices.size > 0)
        numbers[0] = BLOB_ITEMS(&variable->choices, Choice)[0].value;
    if (!numbers_at(input, "DEFAULT", numbers, parts))
        numbers_at(input, "IDENTITY", numbers, parts);
    for (int i = 0; i < parts; i++) {
        variable->min[i] = fmin(variable->min[i], numbers[i]);
        variable->max[i] = fmax(variable->max[i], numbers[i]);
    }
    return variable_store(variable, numbers, parts, error);
}

static bool take_input(Shader *shader, const json_t *input, Error *error) {
    static const char *const kinds[] = {"float", "long",  "bool",  "event",    "point2D",
                                        "color", "image", "audio", "audioFFT", NULL};
    static const char *const types[] = {"float", "int",       "bool",      "bool",     "vec2",
                                        "vec4",  "sampler2D", "sampler2D", "sampler2D"};
    int kind = 0;
    if (!names_choose(kinds, text_at(input, "TYPE"), &kind, error))
        return FAIL_IN(error, "TYPE");
    const GlslType *type = glsl_type_named(types[kind]);
    Variable *variable =
        shader_add_variable(shader, bytes_of_text(text_at(input, "NAME")), type,
                            type->base == BASE_IMAGE ? ROLE_FILE : ROLE_NUMBERS, error);
    if (!variable)
        return FAIL_IN(error, "NAME");
    variable->is_parameter = true;
    variable->is_color = strcmp(kinds[kind], "color") == 0;
    variable->is_audio = strncmp(kinds[kind], "audio", strlen("audio")) == 0;
    variable->blank = strcmp(kinds[kind], "audio") == 0 ? 128 : 0; // a wave rests at a half
    snprintf(variable->label, sizeof variable->label, "%s", text_at(input, "LABEL"));
    return type->base == BASE_IMAGE || take_numbers(variable, input, error);
}

static Variable *add_sampler(Shader *shader, const char *name, Role role, Error *error) {
    return shader_add_variable(shader, bytes_of_text(name), glsl_type_named("sampler2D"), role,
                               error);
}

static bool take_target(Shader *shader, ShaderPass *pass, const json_t *entry, Error *error) {
    const char *name = text_at(entry, "TARGET");
    pass->buffer = -1;
    if (!*name)
        return true;
    Variable *buffer = variable_find(shader, bytes_of_text(name));
    if (!buffer || buffer->role != ROLE_BUFFER)
        buffer = add_sampler(shader, name, ROLE_BUFFER, error);
    if (!buffer)
        return FAIL_IN(error, "TARGET");
    buffer->is_persistent |= number_of(json_object_get(entry, "PERSISTENT")) > 0;
    buffer->is_float |= number_of(json_object_get(entry, "FLOAT")) > 0;
    pass->buffer = (int)(buffer - variable_at(shader, 0));
    return true;
}

static bool take_pass(Shader *shader, const json_t *entry, Error *error) {
    if (shader->pass_count == MAX_SHADER_PASSES)
        return FAIL(error, ERROR_USAGE, "a shader may have at most %d passes", MAX_SHADER_PASSES);
    ShaderPass *pass = &shader->passes[shader->pass_count++];
    for (int i = 0; i < 2; i++) {
        const json_t *side = json_object_get(entry, i ? "HEIGHT" : "WIDTH");
        if (!json_is_number(side) && json_string_length(side) == 0)
            continue;
        pass->sides[i] = json_is_number(side) ? format_text(error, "%.17g", json_number_value(side))
                                              : format_text(error, "%s", json_string_value(side));
        if (!pass->sides[i])
            return false;
    }
    return take_target(shader, pass, entry, error);
}

static bool take_each(Shader *shader, const json_t *header, const char *key,
                      bool (*take)(Shader *shader, const json_t *entry, Error *error),
                      Error *error) {
    const json_t *list = json_object_get(header, key);
    if (list && !json_is_array(list) && !json_is_null(list))
        return FAIL(error, ERROR_USAGE, "%s must be an array", key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!take(shader, json_array_get(list, i), error))
            return FAIL_IN(error, "%s, entry %zu", key, i + 1);
    return true;
}

static bool take_import(Shader *shader, Step *step, const char *name, const json_t *entry,
                        Error *error) {
    char path[PATH_MAX];
    int file = (int)BLOB_COUNT(&step->images, StepImage);
    if (file == MAX_IMPORTS)
        return FAIL(error, ERROR_USAGE, "a shader may import at most %d images", MAX_IMPORTS);
    Variable *variable = add_sampler(shader, name, ROLE_FILE, error);
    if (!variable || !shader_find_file(shader, text_at(entry, "PATH"), path, error))
        return false;
    variable->file = file;
    return step_add_image(step, "", path, error);
}

// Editors write an array with a NAME in each entry, where the specification has an object.
static bool take_imports(Shader *shader, Step *step, json_t *imports, Error *error) {
    bool ok = true;
    for (void *at = json_object_iter(imports); ok && at; at = json_object_iter_next(imports, at))
        ok = take_import(shader, step, json_object_iter_key(at), json_object_iter_value(at), error);
    for (size_t i = 0; ok && i < json_array_size(imports); i++) {
        const json_t *entry = json_array_get(imports, i);
        ok = take_import(shader, step, text_at(entry, "NAME"), entry, error);
    }
    return ok || FAIL_IN(error, "IMPORTED");
}

static bool take_header(Shader *shader, Step *step, const json_t *header, Error *error) {
    const json_t *old_buffers = json_object_get(header, "PERSISTENT_BUFFERS");
    if (json_array_size(old_buffers) + json_object_size(old_buffers) > 0)
        return FAIL(
            error, ERROR_USAGE,
            "PERSISTENT_BUFFERS is from ISF 1; give those passes \"PERSISTENT\": true instead");
    snprintf(shader->description, sizeof shader->description, "%s", text_at(header, "DESCRIPTION"));
    return shader_provide(shader, provided, COUNT(provided), error) &&
           take_each(shader, header, "INPUTS", take_input, error) &&
           take_each(shader, header, "PASSES", take_pass, error) &&
           take_imports(shader, step, json_object_get(header, "IMPORTED"), error);
}

static bool read_vertex_shader(Shader *shader, Step *step, Error *error) {
    static const char *const extensions[] = {"vs", "vert"};
    char own[PATH_MAX];
    if (!realpath(shader->fragment.path, own))
        return true; // a pipe
    const char *extension = path_extension(own);
    int stem = extension ? (int)(extension - 1 - own) : (int)strlen(own);
    for (int i = 0; i < COUNT(extensions); i++) {
        char name[PATH_MAX + 8];
        char path[PATH_MAX];
        struct stat status;
        snprintf(name, sizeof name, "%.*s.%s", stem, own, extensions[i]);
        if (lstat(name, &status) != 0 || strcmp(name, own) == 0)
            continue;
        step_note_file(step, name);
        return shader_find_file(shader, name, path, error) &&
               glsl_file_read(&shader->vertex, path, error);
    }
    return true;
}

bool isf_load(Shader *shader, Step *step, Error *error) {
    json_t *header = parse_header(&shader->fragment, error);
    if (!header)
        return false;
    bool ok = take_header(shader, step, header, error) && read_vertex_shader(shader, step, error);
    json_decref(header);
    return ok || FAIL_IN(error, "%s", shader->fragment.path);
}
