// A tile's textures. They hold all that it reads, margins included, so there is no edge to handle.

uniform highp usampler2D tile;
uniform highp usampler2D centres; // what the step started from, laid out as the output is

Pixel pixel_of(ivec4 samples) {
    return Pixel(samples.r, samples.g, samples.b, samples.a);
}

ivec4 samples_of(Pixel pixel) {
    return ivec4(pixel.r, pixel.g, pixel.b, pixel.a);
}

Pixel unpack(uvec4 texel, int channels, int depth, bool reads_alpha) {
    ivec4 stored = ivec4(channels < 3 ? texel.rrrg : texel);
    int opaque = depth == 32 ? ONE << 14 : ONE;
    return Pixel(from_depth(stored.r, depth), from_depth(stored.g, depth),
                 from_depth(stored.b, depth), reads_alpha ? from_depth(stored.a, depth) : opaque);
}

Pixel fetch(ivec2 at) {
    return unpack(texelFetch(tile, at, 0), INPUT_CHANNELS, INPUT_DEPTH, TRANSLUCENT == 1);
}

// The pixel that is being made, as it was before the step.
Pixel fetch_centre(ivec2 at) {
#if CENTRE_CHANNELS
    return unpack(texelFetch(centres, at, 0), CENTRE_CHANNELS, CENTRE_DEPTH,
                  CENTRE_CHANNELS % 2 == 0);
#else
    return Pixel(0, 0, 0, ONE);
#endif
}
