// What comes after a user's shader, in either stage. The user's own main() is fragfx_main().

#if FRAGFX_VERTEX && FRAGFX_HAS_TEXT

void main() {
    isf_vertShaderInit();
    fragfx_main();
}

#elif FRAGFX_VERTEX

#define FRAGFX_DECLARE(type, name, value) out type name;
#define FRAGFX_SET(type, name, value) name = type(value);

FRAGFX_VARYINGS(FRAGFX_DECLARE)

void main() {
    isf_vertShaderInit();
    FRAGFX_VARYINGS(FRAGFX_SET)
}

#elif FRAGFX_SHADERTOY

void main() {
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
    fragfx_start(FRAGFX_OUTPUT);
    fragfx_main();
    fragfx_finish(FRAGFX_OUTPUT);
}

#endif
