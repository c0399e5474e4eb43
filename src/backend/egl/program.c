#include "backend/egl/program.h"

#include "backend/egl/internal.h"
#include "base/memory.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAMS = 32 };

void programs_destroy(Program *programs) {
    while (programs) {
        Program *program = programs;
        programs = program->next;
        glDeleteProgram(program->id);
        glDeleteFramebuffers(1, &program->framebuffer);
        for (int i = 0; i < COUNT(program->inputs); i++) {
            glDeleteTextures(1, &program->inputs[i].id);
            glDeleteTextures(1, &program->targets[i].id);
        }
        free(program->vertex);
        free(program->fragment);
        free(program);
    }
}

// Compilers differ in how they count lines across several source strings, so there is only one
// string.
static GLuint attach_shader(const Program *program, GLenum type, const char *source, Error *error) {
    char *text =
        format_text(error, "#version %s\n%s",
                    program->context->device->info.is_gles ? "300 es" : "330 core", source);
    if (!text)
        return 0;
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, (const char *const[]){text}, NULL);
    free(text);
    glCompileShader(shader);
    glAttachShader(program->id, shader);
    glDeleteShader(shader); // it lives while it is attached
    return shader;
}

// Finds the first error in a log, and its line in the source as it was before #version was added.
static void read_log(const char *log, CompileFault *fault) {
    // The patterns are for the logs of Mesa, of NVIDIA and of the other vendors.
    static const char *const forms[] = {"^[0-9]+:([0-9]+)\\([0-9]+\\): [a-z ]*error: *(.*)",
                                        "^[0-9]+\\(([0-9]+)\\) : [a-z ]*error [A-Z0-9]+: *(.*)",
                                        "^ERROR: [0-9]+:([0-9]+): *(.*)", "^()error: *(.*)",
                                        "()(.+)"};
    bool is_found = false;
    for (int i = 0; i < COUNT(forms) && !is_found; i++) {
        regex_t form;
        regmatch_t parts[3];
        if (regcomp(&form, forms[i], REG_EXTENDED | REG_NEWLINE) != 0)
            continue;
        is_found = regexec(&form, log, COUNT(parts), parts, 0) == 0;
        regfree(&form);
        if (!is_found)
            continue;
        if (parts[1].rm_eo > parts[1].rm_so)
            fault->line = (int)strtol(log + parts[1].rm_so, NULL, 10) - 1;
        snprintf(fault->message, sizeof fault->message, "%.*s", parts[2].rm_eo - parts[2].rm_so,
                 log + parts[2].rm_so);
    }
}

static bool has_compiled(GLuint shader) {
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    return compiled;
}

static bool link_program(Program *program, CompileFault *fault, Error *error) {
    program->id = glCreateProgram();
    GLuint vertex = attach_shader(program, GL_VERTEX_SHADER, program->vertex, error);
    GLuint fragment = attach_shader(program, GL_FRAGMENT_SHADER, program->fragment, error);
    if (!vertex || !fragment)
        return false;
    glLinkProgram(program->id);
    GLint linked = 0;
    glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[16 * KIB] = "";
    *fault = (CompileFault){true, .is_in_vertex = has_compiled(fragment) && !has_compiled(vertex)};
    if (has_compiled(fragment) && has_compiled(vertex))
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
    else
        glGetShaderInfoLog(fault->is_in_vertex ? vertex : fragment, sizeof log, NULL, log);
    read_log(log, fault);
    return FAIL(error, ERROR_DEVICE, "%s: cannot compile a shader: line %d: %s",
                program->context->device->info.renderer, fault->line, fault->message);
}

static Program *create_program(Context *context, const char *vertex, const char *fragment,
                               CompileFault *fault, Error *error) {
    Program *program = allocate(1, sizeof *program, error);
    if (!program)
        return NULL;
    program->context = context;
    program->vertex = format_text(error, "%s", vertex);
    program->fragment = format_text(error, "%s", fragment);
    if (program->vertex && program->fragment && link_program(program, fault, error))
        return program;
    programs_destroy(program);
    return NULL;
}

static bool has_sources(const Program *program, const char *vertex, const char *fragment) {
    return strcmp(program->fragment, fragment) == 0 && strcmp(program->vertex, vertex) == 0;
}

Program *program_use(Context *context, const char *vertex, const char *fragment, Error *error) {
    return program_try(context, vertex, fragment, &(CompileFault){0}, error);
}

Program *program_try(Context *context, const char *vertex, const char *fragment,
                     CompileFault *fault, Error *error) {
    Program **link = &context->programs;
    for (int seen = 1; *link && !has_sources(*link, vertex, fragment); seen++) {
        if (seen == MAX_PROGRAMS) {
            programs_destroy(*link);
            *link = NULL;
            break;
        }
        link = &(*link)->next;
    }
    Program *program = *link ? *link : create_program(context, vertex, fragment, fault, error);
    if (!program)
        return NULL;
    *link = program->next;
    program->next = context->programs;
    context->programs = program;
    glUseProgram(program->id);
    return program;
}

GLint program_find(const Program *program, const char *name, GLenum *type) {
    GLint location = glGetUniformLocation(program->id, name);
    if (location < 0)
        return location;
    GLuint index = 0;
    glGetUniformIndices(program->id, 1, &name, &index);
    glGetActiveUniformsiv(program->id, 1, &index, GL_UNIFORM_TYPE, (GLint *)type);
    return location;
}
