// What the shared shaders need beyond GLSL. src/effect/glsl_in_c.h is the same for C.

precision highp float;
precision highp int; // else it may have 16 bits

#define INLINE
#define STRUCT(name) struct name
#define UNIFORMS(name) struct name
#define Sampler highp isampler2D

// A table's values come four to an entry, and its entries fill rows of 2048 (TABLE_WIDTH in C).
ivec4 table_texel(Sampler table, int index) {
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}

int table_value(Sampler table, int index) {
    return table_texel(table, index >> 2)[index & 3];
}

#define table_entry(table, index) pixel_of(table_texel(table, index))
