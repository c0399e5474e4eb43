#include "effect/shader_list.h"

#include "effect/all_shaders.h"

#define FIRST_CALL(first, ...) #first
#define SECOND_CALL(first, second, ...) #second
#define INFO(kind, name, file, Uniforms, ...)                                                      \
    [SHADER_##name] = {#name,                                                                      \
                       KIND_##kind,                                                                \
                       #kind,                                                                      \
                       #file,                                                                      \
                       #Uniforms,                                                                  \
                       sizeof(Uniforms),                                                           \
                       {FIRST_CALL(__VA_ARGS__, ), SECOND_CALL(__VA_ARGS__, , )}},

const ShaderInfo shader_infos[SHADER_COUNT] = {ALL_SHADERS(INFO)};

#define CHECK_SIZE(kind, name, file, Uniforms, ...)                                                \
    _Static_assert(sizeof(Uniforms) <= MAX_UNIFORM_BYTES, #Uniforms " is too large");

ALL_SHADERS(CHECK_SIZE)
