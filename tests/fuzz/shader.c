// A shader file of any dialect, as far as the GLSL that a driver would get.
#include "fuzz/fuzz.h"
#include "steps/steps.h"
#include "user_shader/translate.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // A file in memory has no folder, so nothing else is opened.
    int file = memfd_create("shader", 0);
    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    Error error;
    Step step;
    ShaderGlsl glsl = {0};
    if (step_parse(&step, &step_shader, path, "", &error) &&
        shader_glsl_make(step.loaded, (ShaderOptions){true, true}, &glsl, &error))
        shader_glsl_blame(step.loaded, &glsl, false, (int)size, "message", &error);
    shader_glsl_free(&glsl);
    step_free(&step);
    close(file);
    return 0;
}
