// In the place of a step, for a tile that lies outside its region.

ivec4 step_apply(ivec4 pixel) {
    return pixel;
}
