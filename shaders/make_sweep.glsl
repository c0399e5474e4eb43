// A pass in which each row is a weighted sum of other rows. For columns, the tile is turned.

// From the entry sweep_ranges on, the first and the end of each row of fragments' entries, which
// come in whole chunks. They hold a weight for each target, above a byte; the first two bytes name
// the texture's row.
uniform Table sweep;
uniform int sweep_ranges;

Gathered gathered[PACK * TARGETS];

// On llvmpipe a fetch takes long to arrive, but many can be under way at once.
ivec4 entries[CHUNK];
uvec4 fetched[CHUNK * INPUT_TEXELS];

void fetch_texels(int tap) {
    ivec2 at = ivec2(int(gl_FragCoord.x) * INPUT_TEXELS, (entries[tap].x & 255) | (entries[tap].y & 255) << 8);
    fetched[tap * INPUT_TEXELS] = texel_at(tile, at);
#if INPUT_TEXELS == 2
    fetched[tap * INPUT_TEXELS + 1] = texel_at(tile, at + ivec2(1, 0));
#endif
}

#define ADD(tap) blend_add(sum, entries[tap][y] >> 8, unpack_input(fetched[tap * INPUT_TEXELS + x / INPUT_PACK], x % INPUT_PACK));
void add_chunk(inout Gathered sum, int x, int y) {
    EACH_OF_CHUNK(ADD)
}

#define FETCH_ENTRY(tap) entries[tap] = entry_at(sweep, next + tap);
#define FETCH_TEXELS(tap) fetch_texels(tap);
#define ADD_CHUNK(x, y) add_chunk(gathered[y * PACK + x], x, y);
void make_pixels() {
    EACH_PIXEL(BEGIN)
#if ONE_CHUNK
    int next = int(gl_FragCoord.y) * CHUNK, end = 0;
#else
    ivec2 range = entry_at(sweep, sweep_ranges + int(gl_FragCoord.y)).xy;
    int next = range.x, end = range.y;
#endif
    do {
        EACH_OF_CHUNK(FETCH_ENTRY)
        EACH_OF_CHUNK(FETCH_TEXELS)
        EACH_PIXEL(ADD_CHUNK)
        next += CHUNK;
    } while (ONE_CHUNK == 0 && next < end);
    EACH_PIXEL(FINISH)
}
