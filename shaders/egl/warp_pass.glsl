// The start of a pass that samples its input through a matrix. CALL is the shader's.

layout(std140) uniform WarpBlock {
    WarpUniforms warp;
};

uniform ivec2 input_size; // 0 if none of the input shows in the tile

Pixel fetch_near(int place_x, int place_y, int right, int down) {
    ivec2 at = ivec2(warp.origin_x + (place_x >> 16) + right, warp.origin_y + (place_y >> 16) + down);
    return fetch(clamp(at, ivec2(0), input_size - 1));
}

Pixel sample_bilinear(int place_x, int place_y) {
    for (int down = 0; down < 2; down++)
        for (int right = 0; right < 2; right++)
            add_to_mean(bilinear_weight(place_x, place_y, right, down),
                        fetch_near(place_x, place_y, right, down));
    return narrow(extended_mean(), PREMULTIPLIES == 1);
}

Pixel sample_tents(TentPair tents) {
    int total = 0;
    for (int down = 1 - tents.y.reach; down <= tents.y.reach; down++) {
        for (int right = 1 - tents.x.reach; right <= tents.x.reach; right++) {
            int weight = tent_weight(tents.x.falloff, tents.y.falloff, tent_height(tents.x, right),
                                     tent_height(tents.y, down));
            add_to_mean(weight, fetch_near(tents.x.place, tents.y.place, right, down));
            total += weight;
        }
    }
    Pixel mean = extended_mean();
    Pixel pixel = narrow(mean, true);
    pixel.a = tent_alpha(mean.a, total);
    return pixel;
}

Pixel first_effect(ivec2 at, Pixel centre) {
    Pixel pixel = Pixel(0, 0, 0, 0);
    int covered = 0;
    if (input_size.x > 0) {
#if IN_PERSPECTIVE
        pixel = sample_tents(perspective_tents(warp, at.x, at.y));
#elif SHRINKS
        pixel = sample_tents(affine_tents(warp, at.x, at.y));
#else
        pixel = sample_bilinear(ramp_at(warp.place_x, at.x, at.y), ramp_at(warp.place_y, at.x, at.y));
#endif
        pixel = clamp_pixel(pixel, 0, ONE);
        covered = warp_coverage(warp, at.x, at.y);
    }
    return CALL;
}
