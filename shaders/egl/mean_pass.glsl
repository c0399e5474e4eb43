// The start of a pass that takes a weighted mean along one direction.

uniform ivec2 direction;

#if IS_SEPARABLE

// The taps of output i run from the table's value i up to its value i + 1. Each has its place in the
// texture and its weight.
uniform Sampler taps;
uniform int first_output;

void add_taps(ivec2 at) {
    int index = first_output + at.x * direction.x + at.y * direction.y;
    int end = table_value(table, index + 1);
    for (int i = table_value(table, index); i < end; i++)
        add_to_mean(table_value(taps, 2 * i + 1),
                    fetch(at * (1 - direction) + direction * table_value(taps, 2 * i)));
}

#else

uniform ivec2 window;

void add_taps(ivec2 at) {
    for (int i = 0; i < window.x * window.y; i++)
        add_to_mean(table_value(table, i), fetch(at + direction * i));
}

#endif

Pixel first_effect(ivec2 at, Pixel centre) {
    add_taps(at);
    if (ADDS_HEADROOM == 1)
        return Pixel(add_headroom(red.upper), add_headroom(green.upper), add_headroom(blue.upper), ONE);
    Pixel mean = extended_mean();
    if (REMOVES_HEADROOM == 1)
        mean = Pixel(remove_headroom(mean.r), remove_headroom(mean.g), remove_headroom(mean.b), mean.a);
    if (OUTPUT_DEPTH == 32)
        return mean;
    return narrow(mean, PREMULTIPLIES == 1);
}
