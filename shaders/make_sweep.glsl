// A pass in which each row is a weighted sum of other rows. For columns, the tile is turned.

// From the entry sweep_ranges on, the first and the end of each row of fragments' entries. Those hold
// a weight for each target, above a byte; the first two bytes name the texture's row.
uniform Table sweep;
uniform int sweep_ranges;

#define ADD(x, y) blend_add(gathered[y * PACK + x], entry[y] >> 8, unpack_input(texel, x));
void make_pixels() {
    ivec2 fragment = ivec2(gl_FragCoord.xy);
    ivec2 range = entry_at(sweep, sweep_ranges + fragment.y).xy;
    Gathered gathered[PACK * TARGETS];
    EACH_PIXEL(BEGIN)
    for (int i = range.x; i < range.y; i++) {
        ivec4 entry = entry_at(sweep, i);
        uvec4 texel = texel_at(tile, ivec2(fragment.x, (entry.x & 255) | (entry.y & 255) << 8));
        EACH_PIXEL(ADD)
    }
    EACH_PIXEL(FINISH)
}
