// What comes after a user's shader, in either stage. The user's own main() is fragfx_main().

#if FRAGFX_VERTEX && FRAGFX_HAS_TEXT

void main() {
    FRAGFX_ZERO_GLOBALS
    isf_vertShaderInit();
    fragfx_main();
}

#elif FRAGFX_VERTEX

#define FRAGFX_DECLARE(qualifiers, type, name, value, count) qualifiers type name;
#define FRAGFX_DECLARE_ARRAY(qualifiers, type, name, value, count) qualifiers type name[count];
#define FRAGFX_SET(qualifiers, type, name, value, count) name = type(value);
#define FRAGFX_SET_ARRAY(qualifiers, type, name, value, count) for (int fragfx_i = 0; fragfx_i < count; fragfx_i++) name[fragfx_i] = type(value);

FRAGFX_VARYINGS(FRAGFX_DECLARE, FRAGFX_DECLARE_ARRAY)

void main() {
    isf_vertShaderInit();
    FRAGFX_VARYINGS(FRAGFX_SET, FRAGFX_SET_ARRAY)
}

#elif FRAGFX_SHADERTOY

void main() {
    FRAGFX_ZERO_GLOBALS
    vec4 fragfx_color = vec4(0.0);
    mainImage(fragfx_color, fragfx_position());
    fragfx_finish_without_alpha(fragfx_color);
}

#else

#if !defined(FRAGFX_OUTPUT) && FRAGFX_HAS_FRAG_DATA
#define FRAGFX_OUTPUT fragfx_gl_FragData[0]
#elif !defined(FRAGFX_OUTPUT)
#define FRAGFX_OUTPUT fragfx_gl_FragColor
#endif

void main() {
    FRAGFX_ZERO_GLOBALS
    fragfx_start(FRAGFX_OUTPUT, FRAGFX_ADDS_TO_OUTPUT == 1);
    fragfx_main();
    fragfx_finish(FRAGFX_OUTPUT);
}

#endif
