#include "user_shader/glsl_zeroing.h"

#include "user_shader/glsl_names.h"
#include "user_shader/shader.h"

typedef struct {
    const GlslFile *file;
    GlslNames structs; // for each that has a fragfx_zero_NAME(), the index of its name
    Blob *insertions;
    Blob waiting;           // the Declarators that only a statement can zero
    bool has_hidden_braces; // so that what looks global may be inside a function
    bool ok;
    Error *error;
} Zeroing;

typedef struct {
    int type, name;
    bool is_array;
} Declarator;

typedef enum { PLACE_LOCAL, PLACE_LOOP, PLACE_GLOBAL, PLACE_MEMBER } Place;

static void insert(Zeroing *self, Insertion insertion) {
    self->ok = self->ok && BLOB_PUSH(self->insertions, insertion, self->error);
}

static bool is_at(const Zeroing *self, int index, const char *words) {
    return token_is(token_at(self->file, index), words);
}

static int struct_at(const Zeroing *self, int index) {
    return glsl_names_get(&self->structs, token_meant(self->file, index));
}

static bool has_zero(const Zeroing *self, int index) {
    Token name = token_meant(self->file, index);
    const GlslType *type = glsl_type_find(name);
    return type
               ? type->base != BASE_IMAGE
               : token_is(name, "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4") ||
                     struct_at(self, index);
}

static void assign_zero(Zeroing *self, int after, int type) {
    int name = struct_at(self, type);
    insert(self, name ? (Insertion){after, " = fragfx_zero_@()", {name}}
                      : (Insertion){after, " = @(0)", {type}});
}

// The index of the next of the `marks` that is in no deeper brackets, or of what ends the search.
static int find_mark(const Zeroing *self, int index, const char *marks) {
    int directive = token_at(self->file, index).directive;
    for (int depth = 0; index < token_count(self->file); index++) {
        if (token_at(self->file, index).directive != directive) {
            if (directive >= 0)
                break;
            continue;
        }
        if (is_at(self, index, ";") || (depth == 0 && is_at(self, index, marks)))
            break;
        depth += is_at(self, index, "( [ {") - is_at(self, index, ") ] }");
    }
    return index;
}

static int skip_length(const Zeroing *self, int index) {
    return is_at(self, index, "[") ? find_mark(self, index + 1, "]") + 1 : index;
}

// Reads a list of declarators at `index`, such as "a, b[2], c = 1.0". Returns where it ends, which
// is a ";" if it was such a list.
static int take_declarators(Zeroing *self, int type, int index, Place place) {
    int name = skip_length(self, index);
    bool is_array_type = name != index;
    while (token_is_name(token_at(self->file, name))) {
        int end = skip_length(self, name + 1);
        Declarator declarator = {type, name, is_array_type || end != name + 1};
        if (is_at(self, end, "=")) {
            end = find_mark(self, end, ",");
        } else if (!is_at(self, end, ", ;") || is_at(self, end - 2, "[") ||
                   token_meant(self->file, name).is_macro) {
            return end;
        } else if (declarator.is_array || place == PLACE_MEMBER ||
                   (place == PLACE_GLOBAL && struct_at(self, type))) {
            self->ok = self->ok && BLOB_PUSH(&self->waiting, declarator, self->error);
        } else {
            assign_zero(self, end - 1, type);
        }
        if (!is_at(self, end, ","))
            return end;
        name = end + 1;
    }
    return name;
}

// A loop needs no knowledge of an array's length, and its text does not grow with it.
static void insert_statements(Zeroing *self, int after, Place place) {
    for (size_t i = 0; i < BLOB_COUNT(&self->waiting, Declarator); i++) {
        Declarator next = BLOB_ITEMS(&self->waiting, Declarator)[i];
        Insertion variable = {after, place == PLACE_MEMBER ? " fragfx_it.@" : " @", {next.name}};
        if (token_at(self->file, next.name).is_uncertain &&
            !token_at(self->file, after).is_uncertain)
            continue;
        if (next.is_array) {
            insert(self, (Insertion){after, .text = " for (int fragfx_i = 0; fragfx_i <"});
            insert(self, variable);
            insert(self, (Insertion){after, .text = ".length(); fragfx_i++)"});
        }
        insert(self, variable);
        insert(self, (Insertion){after, .text = next.is_array ? "[fragfx_i]" : ""});
        assign_zero(self, after, next.type);
        insert(self, (Insertion){after, .text = ";"});
    }
}

// Returns the last token that it has dealt with.
static int take_declaration(Zeroing *self, int type, int index, Place place) {
    self->waiting.size = 0;
    int end = take_declarators(self, type, index, place);
    if (!is_at(self, end, ";") || self->waiting.size == 0 || place == PLACE_LOOP ||
        (place == PLACE_GLOBAL && self->has_hidden_braces))
        return end - 1;
    // A global's initializer must be constant. So each of these functions calls the one before it.
    int name = BLOB_ITEMS(&self->waiting, Declarator)[0].name;
    if (place == PLACE_GLOBAL)
        insert(self, (Insertion){end, " void fragfx_start_@() { FRAGFX_ZERO_GLOBALS", {name}});
    insert_statements(self, end, place);
    if (place == PLACE_GLOBAL)
        insert(self, (Insertion){end,
                                 " }\n#undef FRAGFX_ZERO_GLOBALS\n"
                                 "#define FRAGFX_ZERO_GLOBALS fragfx_start_@();\n",
                                 {name}});
    return end - 1;
}

// Returns whether all the members between the braces have a zero value.
static bool take_members(Zeroing *self, int open, int close) {
    self->waiting.size = 0;
    for (int i = open + 1; i < close; i++) {
        if (token_at(self->file, i).directive >= 0 || tokens_is_precision(self->file, i))
            continue;
        if (!has_zero(self, i))
            return false;
        i = take_declarators(self, i, i + 1, PLACE_MEMBER);
        if (!is_at(self, i, ";"))
            return false;
    }
    return true;
}

// Handles a declaration from the word "struct". Returns the last token that it has dealt with.
static int take_struct(Zeroing *self, int index, bool is_qualified) {
    int name = index + 1;
    if (!is_at(self, name + 1, "{"))
        return is_at(self, name, "{") ? tokens_closing(self->file, name) : index;
    int close = tokens_closing(self->file, name + 1);
    int end = find_mark(self, close + 1, ";");
    // A struct that is declared inside a function or another struct cannot have a zeroing function.
    bool can_zero = token_is_global(token_at(self->file, index)) && !self->has_hidden_braces &&
                    is_at(self, end, ";") && take_members(self, name + 1, close);
    if (can_zero) {
        insert(self, (Insertion){end, " @ fragfx_zero_@() { @ fragfx_it;", {name, name, name}});
        insert_statements(self, end, PLACE_MEMBER);
        insert(self, (Insertion){end, .text = " return fragfx_it; }"});
    }
    self->ok = self->ok && glsl_names_set(&self->structs, token_meant(self->file, name),
                                          can_zero ? name : 0, self->error);
    if (can_zero && !is_qualified)
        take_declaration(self, name, close + 1, PLACE_GLOBAL);
    return end - 1;
}

static bool macro_opens_brace(const GlslFile *file) {
    int open = 0;
    for (int i = 0; i < token_count(file); i++) {
        Token token = token_at(file, i);
        if (token.directive >= 0)
            open += token_is(token, "{") - token_is(token, "}");
        if (open != 0 && token_at(file, i + 1).directive != token.directive)
            return true;
    }
    return false;
}

bool glsl_zeroing_find(const GlslFile *file, Blob *insertions, Error *error) {
    Zeroing self = {file, .insertions = insertions, .has_hidden_braces = macro_opens_brace(file),
                    .ok = true, .error = error};
    bool starts_statement = true;
    for (int i = 0; self.ok && i < token_count(file); i++) {
        Token token = token_at(file, i);
        if (tokens_is_precision(file, i))
            continue;
        // What a macro declares may be a member or a parameter, unless it is in a loop's head.
        if (token_is(token, "for") && is_at(&self, i + 1, "(")) {
            int type = tokens_type_after(file, i + 1);
            if (has_zero(&self, type))
                i = take_declaration(&self, type, type + 1, PLACE_LOOP);
        } else if (token.directive < 0 && token_is(token, "struct")) {
            i = take_struct(&self, i, !starts_statement);
        } else if (token.directive < 0 && starts_statement && has_zero(&self, i)) {
            i = take_declaration(&self, i, i + 1, token.depth ? PLACE_LOCAL : PLACE_GLOBAL);
        }
        if (token.directive < 0)
            starts_statement = token_is(token, "; { } :");
    }
    glsl_names_free(&self.structs);
    blob_free(&self.waiting);
    return self.ok;
}
