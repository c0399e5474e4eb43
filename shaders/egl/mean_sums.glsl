// Adds pixels up for a weighted mean; see common/blend.glsl.

uniform Sampler light;

const Blend NO_BLEND = Blend(Sum(0, 0), Sum(0, 0));
Blend red = NO_BLEND, green = NO_BLEND, blue = NO_BLEND, alpha = NO_BLEND;

#define EXTENDS (INPUT_DEPTH == 32 || PREMULTIPLIES || IN_LINEAR_LIGHT)

Blend add_sample(Blend blend, int weight, int value) {
#if EXTENDS
    return blend_add(blend, weight, value, INPUT_CHANNELS % 2 == 0);
#else
    return Blend(sum_add(blend.upper, weight, value), blend.lower);
#endif
}

void add_to_mean(int weight, Pixel pixel) {
#if INPUT_DEPTH < 32 && IN_LINEAR_LIGHT
    pixel = premultiply_in_light(light, pixel);
#elif INPUT_DEPTH < 32 && PREMULTIPLIES
    pixel = premultiply(pixel);
#endif
    red = add_sample(red, weight, pixel.r);
    green = add_sample(green, weight, pixel.g);
    blue = add_sample(blue, weight, pixel.b);
    alpha = add_sample(alpha, weight, pixel.a);
}

int mean_of(Blend blend) {
#if EXTENDS
    return blend_mean(blend);
#else
    return sum_mean(blend.upper);
#endif
}

Pixel extended_mean() {
    return Pixel(mean_of(red), mean_of(green), mean_of(blue), mean_of(alpha));
}

// The mean as ordinary samples.
Pixel narrow(Pixel mean, bool divides) {
#if IN_LINEAR_LIGHT
    if (divides)
        return unpremultiply_in_light(light, mean);
    return Pixel(narrowed_light(light, mean.r), narrowed_light(light, mean.g),
                 narrowed_light(light, mean.b), ONE);
#else
    if (divides)
        return unpremultiply(mean);
    return Pixel(narrowed(mean.r), narrowed(mean.g), narrowed(mean.b), narrowed(mean.a));
#endif
}
