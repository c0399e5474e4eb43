#include "gpu/program.h"

#include "base/memory.h"
#include "gpu/internal.h"

#include <assert.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAMS = 32, MAX_TARGETS = 8, MAX_TABLES = 16 - INPUT_UNITS };

struct Program {
    Program *next;
    Context *context;
    char *vertex, *fragment;
    GLuint id;
    GLuint framebuffer;
    Texture inputs[INPUT_UNITS];
    Texture targets[MAX_TARGETS];
    int target_count;
    Grid drawn;
    double created; // until its first draw has ended
    int table_count;
    GLint table_locations[MAX_TABLES];
};

void programs_destroy(Program *programs) {
    while (programs) {
        Program *program = programs;
        programs = program->next;
        glDeleteProgram(program->id);
        glDeleteFramebuffers(1, &program->framebuffer);
        for (int i = 0; i < INPUT_UNITS; i++)
            texture_free(&program->inputs[i]);
        for (int i = 0; i < MAX_TARGETS; i++)
            texture_free(&program->targets[i]);
        free(program->vertex);
        free(program->fragment);
        free(program);
    }
}

static GLuint attach_shader(const Program *program, GLenum type, const char *source) {
    const char *parts[] = {program->context->device->info.is_gles ? "#version 300 es\n"
                                                                  : "#version 330 core\n",
                           source};
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program->id, shader);
    glDeleteShader(shader); // it lives while it is attached
    return shader;
}

// Finds the first error in a log, and its line in the source as it was before #version was added.
static void read_log(const char *log, CompileFault *fault) {
    // Mesa, NVIDIA and the rest.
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
    GLuint vertex = attach_shader(program, GL_VERTEX_SHADER, program->vertex);
    GLuint fragment = attach_shader(program, GL_FRAGMENT_SHADER, program->fragment);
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
    program->created = clock_seconds();
    program->vertex = format_text(error, "%s", vertex);
    program->fragment = format_text(error, "%s", fragment);
    glGenFramebuffers(1, &program->framebuffer);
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

static void set_table(Program *program, GLint location, const int32_t *values, int count,
                      uint64_t checksum) {
    int slot = 0;
    while (slot < program->table_count && program->table_locations[slot] != location)
        slot++;
    assert(slot < MAX_TABLES);
    program->table_count = MAX(program->table_count, slot + 1);
    program->table_locations[slot] = location;
    tables_bind(program->context, INPUT_UNITS + slot, values, count, checksum);
    glUniform1i(location, INPUT_UNITS + slot);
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

void program_set(Program *program, const char *name, const int32_t *values, int count,
                 uint64_t checksum) {
    GLenum type = 0;
    GLint location = program_find(program, name, &type);
    if (location < 0)
        return;
    if (type == GL_INT_SAMPLER_2D || type == GL_INT_SAMPLER_2D_RECT)
        set_table(program, location, values, count, checksum);
    else if (type == GL_INT_VEC4)
        glUniform4iv(location, count / 4, values);
    else
        glUniform1iv(location, count, values);
}

bool program_aim(Program *program, Grid output, int count, Error *error) {
    assert(count <= MAX_TARGETS);
    glBindFramebuffer(GL_FRAMEBUFFER, program->framebuffer);
    GLenum attachments[MAX_TARGETS];
    for (int i = 0; i < count; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + i;
        if (texture_bind(program->context, &program->targets[i], INPUT_TILE, output))
            glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i],
                                   context_texture_kind(program->context), program->targets[i].id,
                                   0);
    }
    glDrawBuffers(count, attachments);
    program->target_count = count;
    program->drawn = output;
    return context_check_framebuffer(program->context, error);
}

void program_upload(Program *program, InputUnit unit, Grid grid, const void *texels) {
    texture_bind(program->context, &program->inputs[unit], unit, grid);
    texture_write(program->context, 0, grid, texels);
    if (unit == INPUT_ASIDE)
        glUniform1i(glGetUniformLocation(program->id, "aside"), unit);
}

void program_submit(const Program *program) {
    Grid output = program->drawn;
    // A triangle that reached outside the viewport would be clipped into two, and the blocks along
    // their seam would be shaded twice.
    glViewport(0, 0, 2 * output.width, 2 * output.height);
    glScissor(0, 0, output.width, output.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void program_note_drawn(Program *program) {
    if (program->created > 0)
        program->context->slowest_setup =
            fmax(program->context->slowest_setup, clock_seconds() - program->created);
    program->created = 0;
}

bool program_collect(Program *program, uint8_t *texels, Error *error) {
    Grid grid = program->drawn;
    for (int i = 0; i < program->target_count; i++) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
        glReadPixels(
            0, 0, grid.width, grid.height, grid_layout(grid), GL_UNSIGNED_INT,
            // NOLINTNEXTLINE(performance-no-int-to-ptr): into a pixel buffer it is an offset
            (void *)((uintptr_t)texels + grid_row_bytes(grid) * grid.height * i));
    }
    program_note_drawn(program);
    return context_check(program->context, error);
}
