#include "user_shader/translate.h"

#include "effect/shader_files.h"
#include "user_shader/glsl_zeroing.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// The user_prelude shader has replacements for these names, or user_main calls them.
static const char replaced_names[] =
    "main gl_FragColor gl_FragData gl_FragCoord texture2D texture2DProj texture2DLod "
    "texture2DLodEXT texture2DGradEXT " WEBGL_MACROS;

// An older shader may use these for its own variables and functions.
static const char newer_names[] =
    "texture textureSize textureLod textureGrad textureOffset texelFetch round roundEven trunc "
    "modf "
    "inverse transpose determinant outerProduct sinh cosh tanh asinh acosh atanh isnan isinf "
    "noise1 "
    "noise2 noise3 noise4 sample smooth flat centroid noperspective layout filter active common "
    "partition patch resource buffer shared input output";

typedef struct {
    const Shader *shader;
    const GlslFile *file;
    bool is_vertex;
    Translation *result;
    char own_names[sizeof newer_names + 1]; // those of newer_names that are its variables
    int line;                               // the user's, for what is being written
    Token output;                           // the variable that the user declares for it
    bool ok;
    Error *error;
} Translator;

static void put_bytes(Translator *self, const char *text, size_t size) {
    self->ok = self->ok &&
               blob_append(&self->result->text, (Bytes){(const uint8_t *)text, size}, self->error);
    for (size_t i = 0; self->ok && i < size; i++)
        self->ok = text[i] != '\n' || BLOB_PUSH(&self->result->lines, self->line, self->error);
}

static void put(Translator *self, const char *text) {
    put_bytes(self, text, strlen(text));
}

__attribute__((format(printf, 2, 3))) static void print(Translator *self, const char *format, ...) {
    char text[8 * MAX_GLSL_NAME];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(self, text);
}

static Token token_of(const char *name) {
    return (Token){name, .length = (int)strlen(name)};
}

void shader_glsl_name(const Variable *variable, char name[MAX_GLSL_NAME]) {
    snprintf(name, MAX_GLSL_NAME, "%s%s",
             token_is(token_of(variable->name), newer_names) ? OWN_PREFIX : "", variable->name);
}

static bool is_called(const GlslFile *file, int index) {
    return token_is(token_at(file, index + 1), "(");
}

static bool declares_newer_function(const GlslFile *file, int index) {
    Token before = token_at(file, index - 1);
    return (glsl_type_find(before) || token_is(before, "void")) &&
           token_is(token_at(file, index), newer_names) && is_called(file, index);
}

static void note_own_name(Translator *self, Token name) {
    size_t used = strlen(self->own_names);
    if (token_is(name, newer_names) && !token_is(name, self->own_names))
        snprintf(self->own_names + used, sizeof self->own_names - used, "%.*s ", name.length,
                 name.text);
}

static void find_own_names(Translator *self) {
    for (int i = 0; i < variable_count(self->shader); i++)
        note_own_name(self, token_of(variable_at(self->shader, i)->name));
    // In their newer meanings, a bracket or another word follows them.
    for (int i = 0; i < token_count(self->file); i++)
        if (token_at(self->file, i).directive < 0 && !is_called(self->file, i) &&
            !token_is_name(token_at(self->file, i + 1)))
            note_own_name(self, token_at(self->file, i));
}

static void put_name(Translator *self, Token name) {
    if (token_is(name, replaced_names) || token_is(name, self->own_names))
        put(self, OWN_PREFIX);
    put_bytes(self, name.text, name.length);
}

// Handles a qualifier from the word "layout". Returns its last token.
static int put_layout(Translator *self, int index) {
    const GlslFile *file = self->file;
    int end = tokens_closing(file, index + 1);
    // Of several outputs, this is the one that is seen.
    if (token_is(token_meant(file, end - 1), "0") && token_is(token_meant(file, end + 1), "out"))
        put(self, "\n#undef FRAGFX_OUTPUT\n");
    return end;
}

// Whether it is a qualifier that changes nothing here, but that both stages would have to share.
static bool is_needless(const Translator *self, int index) {
    return token_is(token_at(self->file, index), self->shader->vertex.text
                                                     ? "invariant"
                                                     : "invariant smooth centroid noperspective") &&
           token_is_name(token_at(self->file, index + 1));
}

// Returns the last token that it has dealt with. What is settled by a #define on the spot holds
// only on the side of an #if that counts.
static int put_token(Translator *self, int index) {
    const GlslFile *file = self->file;
    Token token = token_at(file, index);
    bool is_global = token_is_global(token);
    bool is_out = token_is(token_meant(file, index), "out");
    if (is_global && token_is(token, "layout") && is_called(file, index))
        return put_layout(self, index);
    if (is_global && is_needless(self, index)) {
        // It may be a statement of its own: "invariant a, b;".
        while (token_is(token_at(file, index + 2), ", ;"))
            if (token_is(token_at(file, index += 2), ";"))
                break;
    } else if (is_out && token_is(token_at(file, index - 1), "( ,")) {
        // As a parameter it would start undefined, and not as the caller's zero.
        put(self, "inout");
    } else if (is_global && is_out && !self->is_vertex) {
        // It becomes an ordinary variable.
        put(self, "\n#ifndef FRAGFX_OUTPUT\n#define FRAGFX_OUTPUT ");
        self->output = token_at(file, tokens_type_after(file, index) + 1);
        put_name(self, self->output);
        put(self, "\n#endif\n");
    } else if (token_is(token, "lowp mediump")) {
        put(self, "highp");
    } else if (token_is(token, "varying")) {
        put(self, self->is_vertex ? "out" : "in");
    } else {
        if (is_global && declares_newer_function(file, index))
            print(self, "\n#define %.*s " OWN_PREFIX "%.*s\n", token.length, token.text,
                  token.length, token.text);
        if (token_is(token, replaced_names) ||
            (token_is(token, self->own_names) && !is_called(file, index)))
            put(self, OWN_PREFIX);
        put_bytes(self, token.text, token.length);
    }
    return index;
}

static void put_insertion(Translator *self, const Insertion *insertion) {
    const int *name = insertion->names;
    for (const char *c = insertion->text; *c; c++) {
        if (*c == '@')
            put_name(self, token_at(self->file, *name++));
        else
            put_bytes(self, c, 1);
    }
}

static void put_user_text(Translator *self) {
    const GlslFile *file = self->file;
    find_own_names(self);
    Blob insertions = {0};
    self->ok = self->ok && glsl_zeroing_find(file, &insertions, self->error);
    size_t inserted = 0;
    // A macro's call goes on one line, as compilers differ in how they count the lines of one.
    int call_end = -1;
    for (int i = 0; i < token_count(file); i++) {
        Token token = token_at(file, i);
        Token before = token_at(file, i - 1);
        // The extensions of WebGL 1 that make sense here are part of GLSL 3.
        if (token.directive >= 0 &&
            token_is(token_at(file, token.directive + 1), "version extension line"))
            continue;
        bool is_in_call = i <= call_end && before.directive < 0;
        if (token.line != before.line &&
            (token.directive < 0 ? !is_in_call : token.directive == i)) {
            put(self, "\n");
            self->line = token.line;
        } else if (token.text != before.text + before.length) {
            put(self, " ");
        }
        if (i > call_end && token.is_macro && token.directive < 0 && is_called(file, i))
            call_end = tokens_closing(file, i + 1);
        i = put_token(self, i);
        for (; inserted < BLOB_COUNT(&insertions, Insertion) &&
               BLOB_ITEMS(&insertions, Insertion)[inserted].after <= i;
             inserted++)
            put_insertion(self, &BLOB_ITEMS(&insertions, Insertion)[inserted]);
    }
    put(self, "\n");
    blob_free(&insertions);
}

// Whether the text has "OUTPUT += ...", and so counts on an alpha of 0 to begin with.
static bool adds_to_output(const Translator *self) {
    for (int i = 0; i < token_count(self->file); i++) {
        Token token = token_meant(self->file, i);
        if ((token_is(token, "gl_FragColor") || tokens_are_same(token, self->output)) &&
            strncmp(token_at(self->file, i + 1).text, "+=", 2) == 0)
            return true;
    }
    return false;
}

static void put_declarations(Translator *self) {
    for (int i = 0; i < variable_count(self->shader); i++) {
        const Variable *variable = variable_at(self->shader, i);
        char name[MAX_GLSL_NAME];
        shader_glsl_name(variable, name);
        if (variable->is_in_text)
            continue;
        print(self, variable->length ? "uniform %s %s[%d];\n" : "uniform %s %s;\n",
              variable->type->name, name, variable->length);
        if (self->shader->dialect == DIALECT_ISF && variable->type->base == BASE_IMAGE)
            print(self,
                  "#define _%s_imgRect " OWN_PREFIX
                  "rectangle(%s)\n#define _%s_imgSize IMG_SIZE(%s)\n",
                  variable->name, name, variable->name, name);
    }
}

static void put_varyings(Translator *self) {
    put(self, "#define FRAGFX_VARYINGS(EACH, EACH_ARRAY)");
    for (int i = 0; i < variable_count(self->shader); i++) {
        const Variable *variable = variable_at(self->shader, i);
        char name[MAX_GLSL_NAME];
        shader_glsl_name(variable, name);
        if (variable->role != ROLE_VARYING)
            continue;
        print(self, " EACH%s(%sout, %s, %s, %s, %d)", variable->length ? "_ARRAY" : "",
              variable->is_flat ? "flat " : "", variable->type->name, name,
              variable->type == glsl_type_named("vec2") ? OWN_PREFIX "corner" : "1",
              variable->length);
    }
    put(self, "\n");
}

static bool translate(Translator *self, ShaderOptions options) {
    const Shader *shader = self->shader;
    print(self,
          "#define FRAGFX_VERTEX %d\n#define FRAGFX_ISF %d\n#define FRAGFX_SHADERTOY %d\n"
          "#define FRAGFX_KEEPS_ALPHA %d\n#define FRAGFX_HAS_FRAG_DATA %d\n#define FRAGFX_HAS_TEXT "
          "%d\n",
          self->is_vertex, shader->dialect == DIALECT_ISF, shader->dialect == DIALECT_SHADERTOY,
          options.keeps_alpha, tokens_count_of(self->file, "gl_FragData") > 0,
          self->file->text != NULL);
    print(self, "#define FRAGFX_WATCHES_LOOPS %d\n", options.watches_loops);
    put(self, glsl_file("user_prelude"));
    if (self->file->text) {
        put_declarations(self);
        put_user_text(self);
    } else {
        put_varyings(self);
    }
    self->result->appended_line = (int)BLOB_COUNT(&self->result->lines, int) + 1;
    print(self, "#define FRAGFX_ADDS_TO_OUTPUT %d\n", adds_to_output(self));
    // What goes wrong from here on is a brace or an #if that the user's last line has left open.
    put(self, glsl_file("user_main"));
    return self->ok;
}

bool shader_glsl_make(const Shader *shader, ShaderOptions options, ShaderGlsl *glsl, Error *error) {
    return translate(&(Translator){shader, &shader->vertex, true, &glsl->vertex,
                                   .output = token_of(""), .ok = true, .error = error},
                     (ShaderOptions){0}) &&
           translate(&(Translator){shader, &shader->fragment, false, &glsl->fragment,
                                   .output = token_of(""), .ok = true, .error = error},
                     options);
}

void shader_glsl_free(ShaderGlsl *glsl) {
    blob_free(&glsl->vertex.text);
    blob_free(&glsl->vertex.lines);
    blob_free(&glsl->fragment.text);
    blob_free(&glsl->fragment.lines);
}

void shader_glsl_blame(const Shader *shader, const ShaderGlsl *glsl, bool is_in_vertex, int line,
                       const char *message, Error *error) {
    const Translation *translation = is_in_vertex ? &glsl->vertex : &glsl->fragment;
    const GlslFile *file =
        is_in_vertex && shader->vertex.text ? &shader->vertex : &shader->fragment;
    if (line >= translation->appended_line && file->ends_in_brackets)
        message = "the file ends too soon: a } or ) is missing";
    const Blob *lines = &translation->lines;
    int count = (int)BLOB_COUNT(lines, int);
    char plain[512];
    snprintf(plain, sizeof plain, "%s", message);
    for (char *prefix = plain; (prefix = strstr(prefix, OWN_PREFIX));)
        memmove(prefix, prefix + strlen(OWN_PREFIX), strlen(prefix + strlen(OWN_PREFIX)) + 1);
    glsl_file_fail(file, line > 0 ? BLOB_ITEMS(lines, int)[MIN(line, count) - 1] : 0, plain, error);
}
