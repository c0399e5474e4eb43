// What comes before a user's shader, in either stage. user_shader/translate.c puts fragfx_ before
// the names that GLSL 3 has dropped, so that they find the replacements here. Whatever calls a
// built-in function is here too, as further down the user may have hidden it.

#ifdef GL_ARB_shading_language_packing
#extension GL_ARB_shading_language_packing : enable // WebGL 2 has packHalf2x16 and its kin
#endif

// ISF's desktop hosts take GLSL 4, which converts between more kinds of number.
#if FRAGFX_ISF && defined(GL_ARB_gpu_shader5) && defined(GL_ARB_shading_language_420pack)
#extension GL_ARB_gpu_shader5 : enable
#extension GL_ARB_shading_language_420pack : enable
#endif

precision highp float;
precision highp int;
#ifdef GL_ES
precision highp sampler2D;
#endif

#define fragfx_GL_ES 1
#define fragfx_GL_FRAGMENT_PRECISION_HIGH 1
#define fragfx_GL_OES_standard_derivatives 1
#define fragfx_GL_EXT_shader_texture_lod 1

#define FRAGFX_ZERO_GLOBALS

// There are no mipmaps, so a level, a bias or a gradient makes no difference.
vec4 fragfx_texture2D(sampler2D image, vec2 at) { return texture(image, at); }
vec4 fragfx_texture2D(sampler2D image, vec2 at, float bias) { return texture(image, at); }
vec4 fragfx_texture2DLod(sampler2D image, vec2 at, float level) { return texture(image, at); }
vec4 fragfx_texture2DLodEXT(sampler2D image, vec2 at, float level) { return texture(image, at); }
vec4 fragfx_texture2DGradEXT(sampler2D image, vec2 at, vec2 x, vec2 y) { return texture(image, at); }
vec4 fragfx_texture2DProj(sampler2D image, vec3 at) { return textureProj(image, at); }
vec4 fragfx_texture2DProj(sampler2D image, vec4 at) { return textureProj(image, at); }

#if FRAGFX_ISF
#if FRAGFX_VERTEX
out vec2 isf_FragNormCoord;
#else
in vec2 isf_FragNormCoord;
#endif

vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture(image, at); }
vec4 IMG_PIXEL(sampler2D image, vec2 at) { return texture(image, at / IMG_SIZE(image)); }

// The specification has dropped or omits these, but hosts have them, and shaders use them.
vec4 IMG_THIS_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }
vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }
vec4 fragfx_rectangle(sampler2D image) { return vec4(0.0, 0.0, IMG_SIZE(image)); }
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
#endif

#if FRAGFX_VERTEX

#define fragfx_corner vec2(gl_VertexID & 1, gl_VertexID >> 1)

void isf_vertShaderInit() {
    gl_Position = vec4(2.0 * fragfx_corner - 1.0, 0.0, 1.0);
#if FRAGFX_ISF
    isf_FragNormCoord = fragfx_corner;
#endif
}

#else

uniform vec4 fragfx_strip; // where the target lies in the whole result
uniform sampler2D fragfx_input;
uniform vec2 fragfx_input_scale; // its pixels for one of the pass
#ifdef GL_ES
uniform bool fragfx_clamps; // 16 bits are kept in floats there, which do not by themselves
#else
const bool fragfx_clamps = false;
#endif

layout(location = 0) out vec4 fragfx_result;

#if FRAGFX_WATCHES_LOOPS
// llvmpipe silently ends a fragment's loops after 65,535 rounds in all, and from then on every loop
// runs once. A loop of two rounds tells whether that has happened.
layout(location = 1) out vec4 fragfx_flag;
uniform int fragfx_two;

bool fragfx_ran_out() {
    int rounds = 0;
    for (int i = 0; i < fragfx_two; i++)
        rounds = 2 * rounds + 1;
    return rounds < 3;
}

// A fragment that is discarded could not raise the flag.
#define discard if (fragfx_ran_out()) {} else discard
#endif

#define fragfx_gl_FragCoord (gl_FragCoord + fragfx_strip)
vec4 fragfx_gl_FragColor;
vec4 fragfx_gl_FragData[1];

float fragfx_kept_alpha() {
#if FRAGFX_KEEPS_ALPHA
    return texelFetch(fragfx_input, ivec2(fragfx_gl_FragCoord.xy * fragfx_input_scale), 0).a;
#else
    return 1.0;
#endif
}

void fragfx_start(out vec3 color, bool is_sum) { color = vec3(0.0); }
void fragfx_start(out vec4 color, bool is_sum) {
    color = vec4(0.0, 0.0, 0.0, is_sum ? 0.0 : fragfx_kept_alpha());
}

void fragfx_finish(vec4 color) {
    fragfx_result = fragfx_clamps ? clamp(color, 0.0, 1.0) : color;
#if FRAGFX_WATCHES_LOOPS
    fragfx_flag = vec4(fragfx_ran_out());
#endif
}
void fragfx_finish(vec3 color) { fragfx_finish(vec4(color, fragfx_kept_alpha())); }
void fragfx_finish_without_alpha(vec4 color) { fragfx_finish(color.rgb); }
vec2 fragfx_position() { return fragfx_gl_FragCoord.xy; }

#endif
