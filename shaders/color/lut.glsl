// --lut in three dimensions, with tetrahedral interpolation. In the lattice's table red runs
// fastest, and the entries are in sixteenths of a sample.

UNIFORMS(LutUniforms) {
    Pixel scale, offset; // from a sample to its place in the lattice, in units of 2^-(16 + shift)
    int shift;
    int side; // of the lattice
};

INLINE int lattice_place(LutUniforms lut, int value, int scale, int offset) {
    Wide exact = wide_add(wide_multiply_signed(value, scale), wide_multiply_signed(ONE, offset));
    return clamp(wide_round(exact, lut.shift), 0, (lut.side - 1) << 16);
}

// From a cell's first corner to its last, by the three parts of the way in falling order.
INLINE int along_corners(int first, int second, int third, int last, int most, int middle,
                         int least) {
    Sum sum = sum_add(sum_of(65536 - most, first), most - middle, second);
    return sum_round(sum_add(sum_add(sum, middle - least, third), least, last), 20);
}

INLINE Pixel look_up(LutUniforms lut, Sampler lattice, Pixel pixel) {
    int r = lattice_place(lut, pixel.r, lut.scale.r, lut.offset.r);
    int g = lattice_place(lut, pixel.g, lut.scale.g, lut.offset.g);
    int b = lattice_place(lut, pixel.b, lut.scale.b, lut.offset.b);
    int side = lut.side, plane = side * side;
    Pixel cell = Pixel(min(r >> 16, side - 2), min(g >> 16, side - 2), min(b >> 16, side - 2), 0);
    r -= cell.r << 16;
    g -= cell.g << 16;
    b -= cell.b << 16;

    int most = max(r, max(g, b)), least = min(r, min(g, b));
    int middle = r + g + b - most - least;
    int start = cell.r + cell.g * side + cell.b * plane;
    int end = start + 1 + side + plane;
    Pixel first = table_entry(lattice, start);
    Pixel second = table_entry(lattice, start + (r == most ? 1 : g == most ? side : plane));
    Pixel third = table_entry(lattice, end - (b == least ? plane : g == least ? side : 1));
    Pixel last = table_entry(lattice, end);
    return Pixel(along_corners(first.r, second.r, third.r, last.r, most, middle, least),
                 along_corners(first.g, second.g, third.g, last.g, most, middle, least),
                 along_corners(first.b, second.b, third.b, last.b, most, middle, least), pixel.a);
}
