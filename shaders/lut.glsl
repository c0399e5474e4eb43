// --lut in three dimensions, with tetrahedral interpolation.

uniform Table step_lattice; // red runs fastest; in sixteenths of a sample
uniform ivec4 step_size;    // the side of the lattice, and the shift of the next two
uniform ivec4 step_scale;   // from a sample to its place in the lattice, in units of 2^-16
uniform ivec4 step_offset;

ivec4 step_apply(ivec4 pixel) {
    int side = step_size.x;
    Wide exact = wide_add(wide_multiply_signed(pixel, step_scale), wide_multiply_signed(ivec4(ONE), step_offset));
    ivec3 place = clamp(wide_round(exact, step_size.yyyy).rgb, 0, (side - 1) << 16);
    ivec3 cell = min(place >> 16, side - 2);
    ivec3 part = place - (cell << 16);

    // From the cell's first corner to its last, along the axes in the order of their parts.
    ivec3 stride = ivec3(1, side, side * side);
    int most = max(part.r, max(part.g, part.b));
    int least = min(part.r, min(part.g, part.b));
    int middle = part.r + part.g + part.b - most - least;
    int first = cell.r + cell.g * stride.g + cell.b * stride.b;
    int last = first + stride.r + stride.g + stride.b;
    int second = first + (part.r == most ? stride.r : part.g == most ? stride.g : stride.b);
    int third = last - (part.b == least ? stride.b : part.g == least ? stride.g : stride.r);

    Sum sum = NO_SUM;
    sum_add(sum, ivec4(65536 - most), entry_at(step_lattice, first));
    sum_add(sum, ivec4(most - middle), entry_at(step_lattice, second));
    sum_add(sum, ivec4(middle - least), entry_at(step_lattice, third));
    sum_add(sum, ivec4(least), entry_at(step_lattice, last));
    return ivec4(sum_round(sum, ivec4(20)).rgb, pixel.a);
}
