// Where a warp looks in its input, what each pixel there weighs, and how much of an output pixel
// the input covers. x and y count from the tile's corner.

// A linear function of x and y with 16 fractional bits, and the next 16 bits of each term. No bit
// is dropped before they are added, so the tile's corner cannot matter.
UNIFORMS(Ramp) {
    int start, per_x, per_y;
    int fine_start, fine_per_x, fine_per_y;
};

// A row of a perspective's matrix.
UNIFORMS(MatrixRow) {
    float per_x, per_y, start;
};

UNIFORMS(WarpUniforms) {
    Ramp left, top, right, bottom; // how far inside each edge of the input a pixel is
    Ramp place_x, place_y;         // where it is in the input, counted from the origin
    MatrixRow row_x, row_y, row_depth;
    int origin_x, origin_y;   // in the tile's input
    int falloff_x, falloff_y; // 2^29 over the filter's radius
    int reach_x, reach_y;     // that radius, rounded up; in perspective, the largest
};

INLINE int ramp_at(Ramp ramp, int x, int y) {
    return ramp.start + ramp.per_x * x + ramp.per_y * y +
           ((ramp.fine_start + ramp.fine_per_x * x + ramp.fine_per_y * y) >> 16);
}

INLINE int between_edges(Ramp first, Ramp second, int x, int y) {
    return max(clamp(ramp_at(first, x, y) + 32768, 0, 65536) +
                   clamp(ramp_at(second, x, y) + 32768, 0, 65536) - 65536,
               0);
}

// Returns how much of the pixel the input covers, from 0 to 65536.
INLINE int warp_coverage(WarpUniforms warp, int x, int y) {
    int across = between_edges(warp.left, warp.right, x, y);
    int down = between_edges(warp.top, warp.bottom, x, y);
    return across == 65536 ? down : int((uint(across * down) + 32768u) >> 16);
}

// The weight of the pixel that is 0 or 1 further right and down than a place.
INLINE int bilinear_weight(int place_x, int place_y, int right, int down) {
    int part_x = place_x & 65535, part_y = place_y & 65535;
    int both = int(uint(part_x * part_y) >> 10);
    int only_x = (part_x << 6) - both, only_y = (part_y << 6) - both;
    return right == 1 ? (down == 1 ? both : only_x)
                      : (down == 1 ? only_y : (1 << 22) - only_x - only_y - both);
}

// Bilinear sampling, widened as far as the image shrinks. Along an axis, its taps run from
// 1 - reach to reach, counted from the pixel at or before the place.
STRUCT(Tent) {
    int place, falloff, reach;
};

STRUCT(TentPair) {
    Tent x, y;
};

INLINE TentPair affine_tents(WarpUniforms warp, int x, int y) {
    return TentPair(Tent(ramp_at(warp.place_x, x, y), warp.falloff_x, warp.reach_x),
                    Tent(ramp_at(warp.place_y, x, y), warp.falloff_y, warp.reach_y));
}

INLINE float matrix_row_at(MatrixRow row, int x, int y) {
    return float(x) * row.per_x + float(y) * row.per_y + row.start;
}

INLINE Tent perspective_tent(MatrixRow row, MatrixRow row_depth, int most, int x, int y) {
    float depth = max(matrix_row_at(row_depth, x, y), 1e-20f);
    float place = clamp(matrix_row_at(row, x, y) / depth, -32000.0f, 32000.0f);
    float per_x = row.per_x - place * row_depth.per_x, per_y = row.per_y - place * row_depth.per_y;
    float radius = clamp(sqrt(per_x * per_x + per_y * per_y) / depth, 1.0f, float(most));
    return Tent(int(place * 65536.0f), int(536870912.0f / radius), int(ceil(radius)));
}

// Only the coordinates of a perspective are computed in floating point, so they may differ between
// devices.
INLINE TentPair perspective_tents(WarpUniforms warp, int x, int y) {
    int most = warp_coverage(warp, x, y) == 0 ? 1 : warp.reach_x;
    return TentPair(perspective_tent(warp.row_x, warp.row_depth, most, x, y),
                    perspective_tent(warp.row_y, warp.row_depth, most, x, y));
}

// Returns the tent's height, which is at most 2^15, and 0 beyond its reach.
INLINE int tent_height(Tent tent, int tap) {
    int offset = wide_round(wide_multiply(uint(tent.place) & 0xffffu, uint(tent.falloff)), 16);
    int away = clamp(tap, -tent.reach, tent.reach + 1) * tent.falloff - offset;
    return max((1 << 29) + (1 << 13) - abs(away), 0) >> 14;
}

// A tap's weight, from the heights of both tents there. The weights only come near to a fixed sum.
INLINE int tent_weight(int falloff_x, int falloff_y, int height_x, int height_y) {
    // 2^22 over the tents' area is small enough for a float to hold exactly, and give its exponent.
    int shift = 30 + 127 - (floatBitsToInt(float((falloff_x >> 18) * (falloff_y >> 18))) >> 23);
    return (height_x * height_y + (1 << (shift - 1))) >> shift;
}

// From the extended mean of alpha, and what the weights added up to.
INLINE int tent_alpha(int mean, int total_weight) {
    return wide_divide(wide_multiply(uint(mean), 256u), Wide(0u, uint(total_weight)));
}
