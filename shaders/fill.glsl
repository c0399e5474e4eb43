// --fill

uniform ivec4 step_color;

ivec4 step_apply(ivec4 pixel) {
    return step_color;
}
