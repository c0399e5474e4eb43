// --gamma, --posterize and one-dimensional LUTs: each channel through a table.

uniform Table step_curve; // red, green and blue for every sample

ivec4 step_apply(ivec4 pixel) {
    return ivec4(entry_at(step_curve, pixel.r).r, entry_at(step_curve, pixel.g).g,
                 entry_at(step_curve, pixel.b).b, pixel.a);
}
