#include "effect/shader_files.h"

#include "base/embedded.h"

#include <assert.h>
#include <string.h>

const char *glsl_file(const char *name) {
    const EmbeddedFile *file = embedded_shaders;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->name);
    return file->text;
}
