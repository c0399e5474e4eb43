// The end of every pass: its first effect's result goes through the other effects, into a texel.

uniform ivec2 tile_corner;
uniform int draw_number;

layout(location = 0) out uvec4 texel; // the pixel's bytes, as they lie in a row
layout(location = 1) out uvec4 stamp; // tells that the fragment was drawn

// GLSL ES does not let a variable index an output, so the words are packed in a local.
void pack(inout uvec4 words, int channel, int value) {
    int bit = channel * OUTPUT_DEPTH;
    words[bit >> 5] |= uint(to_depth(value, OUTPUT_DEPTH)) << (bit & 31);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    Pixel centre = fetch_centre(at);
    Pixel pixel = first_effect(at, centre);
#if KEEPS_ALPHA
    pixel.a = centre.a;
#endif
#if KEEPS_HIDDEN_COLOR
    pixel = replace_hidden_color(pixel, centre, OUTPUT_DEPTH);
#elif ERASES_HIDDEN_COLOR
    pixel = replace_hidden_color(pixel, Pixel(0, 0, 0, 0), OUTPUT_DEPTH);
#endif
    pixel = other_effects(pixel, centre, tile_corner.x + at.x, tile_corner.y + at.y);

    uvec4 words = uvec4(0u);
    pack(words, 0, pixel.r);
#if OUTPUT_CHANNELS >= 3
    pack(words, 1, pixel.g);
    pack(words, 2, pixel.b);
#endif
#if OUTPUT_CHANNELS % 2 == 0
    pack(words, OUTPUT_CHANNELS - 1, pixel.a);
#endif
    texel = words;
    stamp = uvec4(draw_number);
}
