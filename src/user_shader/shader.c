#include "user_shader/shader.h"

#include "base/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const GlslType types[] = {
    {"float", BASE_REAL, 1}, {"vec2", BASE_REAL, 2},       {"vec3", BASE_REAL, 3},
    {"vec4", BASE_REAL, 4},  {"int", BASE_INT, 1},         {"ivec2", BASE_INT, 2},
    {"ivec3", BASE_INT, 3},  {"ivec4", BASE_INT, 4},       {"uint", BASE_UINT, 1},
    {"uvec2", BASE_UINT, 2}, {"uvec3", BASE_UINT, 3},      {"uvec4", BASE_UINT, 4},
    {"bool", BASE_BOOL, 1},  {"bvec2", BASE_BOOL, 2},      {"bvec3", BASE_BOOL, 3},
    {"bvec4", BASE_BOOL, 4}, {"mat2", BASE_REAL, 4},       {"mat3", BASE_REAL, 9},
    {"mat4", BASE_REAL, 16}, {"sampler2D", BASE_IMAGE, 1},
};

const GlslType *glsl_type_find(Token name) {
    for (int i = 0; i < COUNT(types); i++)
        if (token_is(name, types[i].name))
            return &types[i];
    return NULL;
}

const GlslType *glsl_type_named(const char *name) {
    return glsl_type_find((Token){name, .length = (int)strlen(name)});
}

Variable *variable_find(const Shader *shader, Bytes name) {
    for (int i = 0; i < variable_count(shader); i++) {
        Variable *variable = variable_at(shader, i);
        if (strlen(variable->name) == name.size &&
            bytes_start_with(name, bytes_of_text(variable->name)))
            return variable;
    }
    return NULL;
}

bool variable_is_used(const Shader *shader, const Variable *variable) {
    return tokens_count_of(&shader->fragment, variable->name) +
               tokens_count_of(&shader->vertex, variable->name) >
           variable->is_in_text;
}

bool variable_store(Variable *variable, const double *numbers, int count, Error *error) {
    variable->numbers.size = 0;
    return blob_append(&variable->numbers,
                       (Bytes){(const uint8_t *)numbers, count * sizeof *numbers}, error);
}

Variable *shader_add_variable(Shader *shader, Bytes name, const GlslType *type, Role role,
                              Error *error) {
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    Variable variable = {.type = type, .role = role, .file = NO_FILE};
    snprintf(variable.name, sizeof variable.name, "%.*s", (int)name.size, (const char *)name.data);
    if (strspn(variable.name, letters) != name.size ||
        !token_is_name((Token){.text = variable.name}))
        error_set(error, ERROR_USAGE,
                  "'%s' is not a name of up to %d letters, digits and underscores", variable.name,
                  MAX_NAME - 1);
    else if (variable_find(shader, name))
        error_set(error, ERROR_USAGE, "the name %s is already taken", variable.name);
    else if (variable_count(shader) == MAX_VARIABLES)
        error_set(error, ERROR_USAGE, "a shader may have at most %d uniforms", MAX_VARIABLES);
    else if (BLOB_PUSH(&shader->variables, variable, error))
        return variable_at(shader, variable_count(shader) - 1);
    return NULL;
}

bool shader_provide(Shader *shader, const BuiltInUniform *provided, int count, Error *error) {
    for (const BuiltInUniform *next = provided; next < provided + count; next++) {
        Bytes name = bytes_of_text(next->name);
        // A shader that was made to run elsewhere too may declare it itself.
        Variable *variable = variable_find(shader, name);
        if (!variable) {
            variable =
                shader_add_variable(shader, name, glsl_type_named(next->type), next->role, error);
            if (!variable)
                return false;
            variable->length = next->length;
        } else if ((variable->type->base == BASE_IMAGE) != (next->role == ROLE_FILE)) {
            continue;
        }
        variable->role = next->role;
        variable->is_parameter = next->role == ROLE_NUMBERS || next->role == ROLE_FILE;
        if (!variable_store(variable, next->numbers, next->count, error))
            return false;
    }
    return true;
}

bool shader_find_file(const Shader *shader, const char *name, char path[PATH_MAX], Error *error) {
    char own[PATH_MAX];
    char joined[PATH_MAX];
    struct stat status;
    return (realpath(shader->fragment.path, own) && path_beside(own, name, joined) &&
            realpath(joined, path) && strncmp(path, own, strrchr(own, '/') + 1 - own) == 0 &&
            stat(path, &status) == 0 && S_ISREG(status.st_mode)) ||
           FAIL(error, ERROR_USAGE, "'%.200s' is not a file at or below the shader's own folder",
                name);
}

void shader_free(Shader *shader) {
    glsl_file_free(&shader->fragment);
    glsl_file_free(&shader->vertex);
    for (int i = 0; i < variable_count(shader); i++) {
        blob_free(&variable_at(shader, i)->numbers);
        blob_free(&variable_at(shader, i)->choices);
    }
    blob_free(&shader->variables);
    for (int i = 0; i < shader->pass_count; i++) {
        free(shader->passes[i].sides[0]);
        free(shader->passes[i].sides[1]);
    }
}
