#include "user_shader/shader_text.h"

#include <stdio.h>
#include <stdlib.h>

static Bytes bytes_of_token(Token token) {
    return (Bytes){(const uint8_t *)token.text, token.length};
}

// The number that a #define or a const gives the name at `index`; or that token itself.
static Token constant_for(const GlslFile *file, int index) {
    Token name = token_at(file, index);
    Token found = name;
    int definitions = 0;
    for (int i = 0; i < index; i++) {
        Token token = token_at(file, i);
        if (!tokens_are_same(token, name))
            continue;
        bool is_macro = token_is(token_at(file, i - 1), "define");
        if (!is_macro && !token_is(token_at(file, i + 1), "="))
            continue;
        Token after = token_at(file, i + (is_macro ? 2 : 3));
        bool is_alone = is_macro ? after.directive != token.directive : token_is(after, "; ,");
        found = ++definitions == 1 && is_alone ? token_at(file, i + (is_macro ? 1 : 2)) : name;
    }
    return found;
}

// Moves past "[N]", if that is there.
static void take_length(const GlslFile *file, int *index, int *length) {
    if (!token_is(token_at(file, *index), "["))
        return;
    long number = token_is(token_at(file, *index + 2), "]")
                      ? strtol(constant_for(file, *index + 1).text, NULL, 0)
                      : 0;
    *length = number > 0 && number <= MAX_VARIABLE_NUMBERS ? (int)number : ANY_LENGTH;
    while (*index < token_count(file) && !token_is(token_at(file, (*index)++), "]"))
        ;
}

static bool is_size(const Variable *variable) {
    const char *end = variable->name + strlen(variable->name);
    static const char *const endings[] = {"size", "resolution"};
    for (int i = 0; i < COUNT(endings); i++)
        if (strlen(variable->name) >= strlen(endings[i]) &&
            strcasecmp(end - strlen(endings[i]), endings[i]) == 0)
            return variable->type == glsl_type_named("vec2") && variable->length == 0;
    return false;
}

static bool declare(Shader *shader, Token name, const GlslType *type, int length, bool is_uniform,
                    bool is_flat, Error *error) {
    // A variable may be declared again: on the other side of an #if that the driver decides, or in
    // the other stage.
    if (variable_find(shader, bytes_of_token(name)))
        return true;
    if (type->base == BASE_IMAGE && length != 0)
        return FAIL(error, ERROR_USAGE,
                    "an array of samplers cannot be set; declare them one by one");
    if (!is_uniform && length == ANY_LENGTH)
        return FAIL(error, ERROR_USAGE,
                    "the length of a varying must be a number, or a name for one");
    Role role = !is_uniform ? ROLE_VARYING : type->base == BASE_IMAGE ? ROLE_FILE : ROLE_NUMBERS;
    Variable *variable = shader_add_variable(shader, bytes_of_token(name), type, role, error);
    if (!variable)
        return false;
    variable->length = length;
    variable->is_flat = is_flat;
    variable->is_in_text = true;
    variable->is_parameter = is_uniform;
    if (is_uniform && is_size(variable))
        variable->role = ROLE_SIZE;
    return true;
}

// Reads a declaration such as "uniform highp float a, b[3];", from its first word, and moves past
// the names.
static bool take_declaration(Shader *shader, const GlslFile *file, int *index, Error *error) {
    bool is_uniform = token_is(token_meant(file, *index), "uniform");
    bool is_flat = false;
    for (int i = *index - 1; token_is(token_meant(file, i), "flat centroid invariant"); i--)
        is_flat |= token_is(token_meant(file, i), "flat");
    *index = tokens_type_after(file, *index);
    Token type_name = token_meant(file, (*index)++);
    const GlslType *type = glsl_type_find(type_name);
    if (!type || (!is_uniform && type->base == BASE_IMAGE))
        return FAIL(error, ERROR_USAGE, "%s, not '%.*s'",
                    is_uniform
                        ? "a uniform must be a number, a vector, a square matrix or a sampler2D"
                        : "a varying must be a number, a vector or a square matrix",
                    MIN(type_name.length, MAX_NAME), type_name.text);
    int shared_length = 0;
    take_length(file, index, &shared_length);
    while (token_is_name(token_at(file, *index))) {
        Token name = token_at(file, (*index)++);
        int length = shared_length;
        take_length(file, index, &length);
        if (token_is(token_at(file, *index), "="))
            return FAIL(error, ERROR_USAGE,
                        "in WebGL a uniform has no initial value; make it const, or set it with "
                        "name=value");
        if (!declare(shader, name, type, length, is_uniform, is_flat, error))
            return false;
        if (!token_is(token_at(file, *index), ","))
            break;
        ++*index;
    }
    return true;
}

bool shader_text_declare(Shader *shader, const GlslFile *file, bool with_varyings, Error *error) {
    Error cause;
    for (int i = 0; i < token_count(file);) {
        Token token = token_at(file, i);
        if (!token_is_global(token) ||
            !token_is(token_meant(file, i), with_varyings ? "uniform varying in" : "uniform"))
            i++;
        else if (!take_declaration(shader, file, &i, &cause))
            return glsl_file_fail(file, token.line, cause.message, error);
    }
    return true;
}

static bool is_one(Token token) {
    return token_is(token, "1 1. 1.0 1.00 1.0f");
}

static bool is_input(const Shader *shader, Token name) {
    const Variable *variable = variable_find(shader, bytes_of_token(name));
    return variable && variable->role == ROLE_INPUT;
}

// Whether the output at `index` is followed by ".rgb" or the like, ".a = 1.0;", "= vec4(..., 1.0);"
// or "= texture(the input, ...);".
static bool leaves_opaque(const Shader *shader, int index) {
    static const char samplings[] =
        "texture texture2D IMG_PIXEL IMG_NORM_PIXEL IMG_THIS_PIXEL IMG_THIS_NORM_PIXEL";
    const GlslFile *file = &shader->fragment;
    Token next[5];
    for (int i = 0; i < COUNT(next); i++)
        next[i] = token_at(file, index + 1 + i);
    if (token_is(next[0], "."))
        return (int)strspn(next[1].text, "rgbxyz") == next[1].length ||
               (token_is(next[1], "a w") && token_is(next[2], "=") && is_one(next[3]) &&
                token_is(next[4], ";"));
    int end = tokens_closing(file, index + 3);
    if (!token_is(next[0], "=") || !token_is(next[2], "(") || next[2].directive >= 0 ||
        !token_is(token_at(file, end + 1), ";"))
        return false;
    return token_is(next[1], "vec4")
               ? token_is(token_at(file, end - 2), ",") && is_one(token_at(file, end - 1))
               : token_is(next[1], samplings) && is_input(shader, next[3]);
}

bool shader_text_may_add_alpha(const Shader *shader) {
    const GlslFile *file = &shader->fragment;
    if (shader->dialect == DIALECT_SHADERTOY)
        return false;
    // A vertex shader may leave pixels uncovered.
    if (shader->vertex.text || tokens_count_of(file, "discard gl_FragData") > 0)
        return true;
    char outputs[2 * MAX_NAME] = "gl_FragColor";
    int declaration = -1;
    for (int i = 0; i < token_count(file); i++) {
        Token token = token_at(file, i);
        if (token_is_global(token) && token_is(token_meant(file, i), "out")) {
            int type = tokens_type_after(file, i);
            Token name = token_at(file, type + 1);
            if (declaration >= 0 || name.length >= MAX_NAME)
                return true;
            declaration = type + 1;
            if (token_is(token_at(file, type), "vec4"))
                snprintf(outputs, sizeof outputs, "gl_FragColor %.*s", name.length, name.text);
        } else if (i != declaration && token_is(token, outputs) && !leaves_opaque(shader, i)) {
            return true;
        }
    }
    return false;
}
