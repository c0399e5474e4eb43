#include "backend/egl/uniforms.h"

#include "backend/egl/internal.h"
#include "base/util.h"

#include <assert.h>

bool uniform_is_used(const Program *program, const char *name) {
    return program_find(program, name, &(GLenum){0}) >= 0;
}

static bool set_floats(GLint location, GLenum type, const GLfloat *values, int count) {
    switch (type) {
    case GL_FLOAT:
    case GL_BOOL: glUniform1fv(location, count, values); return true;
    case GL_FLOAT_VEC2:
    case GL_BOOL_VEC2: glUniform2fv(location, count / 2, values); return true;
    case GL_FLOAT_VEC3:
    case GL_BOOL_VEC3: glUniform3fv(location, count / 3, values); return true;
    case GL_FLOAT_VEC4:
    case GL_BOOL_VEC4: glUniform4fv(location, count / 4, values); return true;
    case GL_FLOAT_MAT2: glUniformMatrix2fv(location, count / 4, GL_FALSE, values); return true;
    case GL_FLOAT_MAT3: glUniformMatrix3fv(location, count / 9, GL_FALSE, values); return true;
    case GL_FLOAT_MAT4: glUniformMatrix4fv(location, count / 16, GL_FALSE, values); return true;
    default: return false;
    }
}

static void set_integers(GLint location, GLenum type, const GLuint *bits, int count) {
    const GLint *values = (const GLint *)bits;
    switch (type) {
    case GL_INT: glUniform1iv(location, count, values); break;
    case GL_INT_VEC2: glUniform2iv(location, count / 2, values); break;
    case GL_INT_VEC3: glUniform3iv(location, count / 3, values); break;
    case GL_INT_VEC4: glUniform4iv(location, count / 4, values); break;
    case GL_UNSIGNED_INT: glUniform1uiv(location, count, bits); break;
    case GL_UNSIGNED_INT_VEC2: glUniform2uiv(location, count / 2, bits); break;
    case GL_UNSIGNED_INT_VEC3: glUniform3uiv(location, count / 3, bits); break;
    case GL_UNSIGNED_INT_VEC4: glUniform4uiv(location, count / 4, bits); break;
    default: break;
    }
}

void uniform_set(const Program *program, const char *name, const double *numbers, int count) {
    assert(count <= MAX_UNIFORM_NUMBERS);
    GLenum type = 0;
    GLint location = program_find(program, name, &type);
    if (location < 0 || count < 1)
        return;
    GLfloat floats[MAX_UNIFORM_NUMBERS];
    for (int i = 0; i < count; i++)
        floats[i] = (GLfloat)numbers[i];
    if (set_floats(location, type, floats, count))
        return;
    GLuint bits[MAX_UNIFORM_NUMBERS];
    for (int i = 0; i < count; i++)
        bits[i] = (GLuint)(int64_t)CLAMP(numbers[i], INT32_MIN, UINT32_MAX);
    set_integers(location, type, bits, count);
}
