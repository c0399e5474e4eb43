#include "pipeline/render/scene_glsl.h"

#include "base/memory.h"
#include "effect/shader_files.h"

char *scene_light_glsl(bool to_light, bool in_linear_light, Error *error) {
    return format_text(error, "#define TO_LIGHT %d\n#define IN_LINEAR_LIGHT %d\n%s", to_light,
                       in_linear_light, glsl_file("scene_light"));
}
