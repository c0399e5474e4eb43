// A pixel, and what happens to it between a step's arithmetic and the image.

// Straight alpha, and samples from 0 to ONE. Gray has three equal colours.
UNIFORMS(Pixel) {
    int r, g, b, a;
};

// The uniforms of a shader that needs none.
UNIFORMS(NoUniforms) {
    int unused;
};

INLINE Pixel clamp_pixel(Pixel pixel, int low, int high) {
    return Pixel(clamp(pixel.r, low, high), clamp(pixel.g, low, high), clamp(pixel.b, low, high),
                 clamp(pixel.a, low, high));
}

INLINE Pixel choose_pixel(bool takes_first, Pixel first, Pixel second) {
    return Pixel(takes_first ? first.r : second.r, takes_first ? first.g : second.g,
                 takes_first ? first.b : second.b, takes_first ? first.a : second.a);
}

// A stored sample as a number from 0 to ONE. One of 32 bits is extended; see blend.glsl.
INLINE int from_depth(int stored, int depth) {
    return depth == 8 ? stored * 257 : stored;
}

INLINE int to_depth(int value, int depth) {
    int clamped = clamp(value, 0, ONE);
    return depth == 8 ? (clamped * 255 + 32895) >> 16 : depth == 16 ? clamped : value;
}

// Gives a pixel the colour `hidden` if it will be stored with alpha 0.
INLINE Pixel replace_hidden_color(Pixel pixel, Pixel hidden, int depth) {
    return choose_pixel(to_depth(pixel.a, depth) == 0, Pixel(hidden.r, hidden.g, hidden.b, pixel.a),
                        pixel);
}

// Whether a rectangle of a --region holds a pixel. Its table has left, top, right and bottom.
INLINE bool rectangle_holds(Pixel sides, int x, int y) {
    return x >= sides.r && y >= sides.g && x < sides.b && y < sides.a;
}
