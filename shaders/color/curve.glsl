// --gamma, --posterize and one-dimensional LUTs: each channel through a table, which has red, green
// and blue for every sample.

INLINE Pixel apply_curve(Sampler curve, Pixel pixel) {
    return Pixel(table_entry(curve, pixel.r).r, table_entry(curve, pixel.g).g,
                 table_entry(curve, pixel.b).b, pixel.a);
}
