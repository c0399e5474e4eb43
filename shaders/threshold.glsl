// --threshold: Rec. 709's weights are exact in ten-thousandths.

uniform int step_least; // in those units

ivec4 step_apply(ivec4 pixel) {
    int luma = 2126 * pixel.r + 7152 * pixel.g + 722 * pixel.b;
    return ivec4(ivec3(luma >= step_least ? ONE : 0), pixel.a);
}
