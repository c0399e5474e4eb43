// --edges: the Sobel magnitude of each channel, over 4.

struct Gathered {
    ivec3 across;
    ivec3 down;
};

const Gathered NOTHING_GATHERED = Gathered(ivec3(0), ivec3(0));

void step_tap(inout Gathered gathered, ivec2 tap) {
    ivec2 side = tap - 1;
    ivec2 weights = side * (2 - abs(side.yx));
    ivec3 color = neighbour(tap).rgb;
    gathered.across += weights.x * color;
    gathered.down += weights.y * color;
}

ivec4 step_result(Gathered gathered) {
    return ivec4(quarter_length(gathered.across, gathered.down), centre().a);
}
