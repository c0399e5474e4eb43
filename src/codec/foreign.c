#include "codec/foreign.h"

#include "base/util.h"

// Names the format by the brands in the "ftyp" box at the start.
static const char *kind_of_brands(Bytes start) {
    Bytes box = {start.data, MIN(start.size, load_be32(start.data))};
    if (bytes_contain(box, LITERAL("avif")) || bytes_contain(box, LITERAL("avis")))
        return "AVIF";
    if (bytes_contain(box, LITERAL("hei")) || bytes_contain(box, LITERAL("mif1")) ||
        bytes_contain(box, LITERAL("msf1")))
        return "HEIC";
    return bytes_contain(box, LITERAL("crx ")) ? "Canon raw" : NULL;
}

const char *foreign_kind(Bytes start) {
    const struct {
        Bytes signature;
        const char *kind;
    } kinds[] = {
        {LITERAL("GIF87a"), "GIF"},
        {LITERAL("GIF89a"), "GIF"},
        {LITERAL("II*\0"), "TIFF"},
        {LITERAL("MM\0*"), "TIFF"},
        {LITERAL("II+\0"), "TIFF"},
        {LITERAL("MM\0+"), "TIFF"},
        {LITERAL("\xFF\x0A"), "JPEG XL"},
        {LITERAL("\0\0\0\x0CJXL "), "JPEG XL"},
        {LITERAL("\xFF\x4F\xFF\x51"), "JPEG 2000"},
        {LITERAL("\0\0\0\x0CjP  "), "JPEG 2000"},
        {LITERAL("8BPS"), "Photoshop"},
        {LITERAL("v/1\x01"), "OpenEXR"},
        {LITERAL("qoif"), "QOI"},
    };
    for (int i = 0; i < COUNT(kinds); i++)
        if (bytes_start_with(start, kinds[i].signature))
            return kinds[i].kind;
    if (bytes_start_with(start, LITERAL("BM")) &&
        bytes_start_with(bytes_after(start, 15), LITERAL("\0\0\0")))
        return "BMP";
    return bytes_start_with(bytes_after(start, 4), LITERAL("ftyp")) ? kind_of_brands(start) : NULL;
}
