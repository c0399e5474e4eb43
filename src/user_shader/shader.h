// A user's shader, in any dialect: its text, and everything that it is to be given.
#pragma once

#include "steps/render.h"
#include "user_shader/glsl_tokens.h"

enum {
    MAX_NAME = 64,
    MAX_VARIABLES = 256,
    MAX_VARIABLE_NUMBERS = 4096,
    MAX_SHADER_PASSES = 64,
};

typedef enum { DIALECT_PLAIN, DIALECT_SHADERTOY, DIALECT_ISF } Dialect;

typedef enum { BASE_REAL, BASE_INT, BASE_UINT, BASE_BOOL, BASE_IMAGE } BaseType;

typedef struct {
    const char *name;
    BaseType base;
    int parts;
} GlslType;

// Returns NULL for a type that cannot be set.
const GlslType *glsl_type_find(Token name);
const GlslType *glsl_type_named(const char *name);

// Where a variable's value comes from.
typedef enum {
    ROLE_NUMBERS, // its own
    ROLE_FILE,    // one of the step's images; without one it is a pixel of `blank`
    ROLE_INPUT,   // the image that the step filters
    ROLE_BUFFER,  // what a pass drew
    ROLE_VARYING,
    ROLE_SIZE, // of the pass
    ROLE_PASS,
    ROLE_TIME,
    ROLE_TIME_DELTA,
    ROLE_FRAME,
    ROLE_FRAME_RATE,
    ROLE_DATE, // its own numbers, and the time
    ROLE_CHANNEL_SIZES,
} Role;

typedef struct {
    char label[MAX_NAME];
    double value;
} Choice;

enum { NO_FILE = -1, ANY_LENGTH = -1 };

typedef struct {
    char name[MAX_NAME];
    const GlslType *type;
    int length; // of an array, or ANY_LENGTH if only the compiler knows; else 0
    Role role;
    bool is_in_text;              // else it is ours to declare
    bool is_parameter;            // users may set it
    bool is_set;                  // by the user
    Blob numbers;                 // doubles; empty if it has no default and is not set
    int file;                     // the index among the step's images, or NO_FILE
    uint8_t blank;                // each sample of an image that is not there
    bool is_flat;                 // of a varying
    bool is_persistent, is_float; // of a buffer

    // What an ISF header says.
    char label[2 * MAX_NAME];
    bool is_color, is_audio;
    double min[4], max[4]; // a number with one limit has an infinite other
    bool has_range;
    Blob choices; // an array of Choice
} Variable;

typedef struct {
    int buffer;     // the index of its variable, or -1
    char *sides[2]; // expressions, or NULL for the image's
} ShaderPass;

// Starts zeroed.
typedef struct {
    Dialect dialect;
    GlslFile fragment, vertex; // the second may have no text
    char description[256];
    Blob variables;
    ShaderPass passes[MAX_SHADER_PASSES];
    int pass_count;
    bool may_add_alpha; // to an opaque image
} Shader;

// What an EFFECT_RENDER of RENDER_SHADER points to.
typedef struct {
    Render render;
    int sides[MAX_SHADER_PASSES][2]; // of each pass's buffer
} ShaderRender;

static inline int variable_count(const Shader *shader) {
    return (int)BLOB_COUNT(&shader->variables, Variable);
}

static inline Variable *variable_at(const Shader *shader, int index) {
    return &BLOB_ITEMS(&shader->variables, Variable)[index];
}

static inline int variable_number_count(const Variable *variable) {
    return (int)BLOB_COUNT(&variable->numbers, double);
}

// Returns NULL if no variable has that name.
Variable *variable_find(const Shader *shader, Bytes name);

// Returns whether the shader's text names the variable, beyond declaring it.
bool variable_is_used(const Shader *shader, const Variable *variable);

bool variable_store(Variable *variable, const double *numbers, int count, Error *error);

// Adds a variable, whose address is valid until the next is added. The name must be new, and fit
// for GLSL.
Variable *shader_add_variable(Shader *shader, Bytes name, const GlslType *type, Role role,
                              Error *error);

// A uniform that a dialect gives every shader.
typedef struct {
    const char *name, *type;
    Role role;
    int length;
    int count; // of its numbers
    double numbers[4];
} BuiltInUniform;

bool shader_provide(Shader *shader, const BuiltInUniform *provided, int count, Error *error);

// Returns the real path of a regular file that the shader names. It fails unless that lies at or
// below the shader's own folder, as the shader may be a stranger's.
bool shader_find_file(const Shader *shader, const char *name, char path[PATH_MAX], Error *error);

void shader_free(Shader *shader);
