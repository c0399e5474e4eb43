#include "compare/color_match.h"

// Compares only the description of each colour space that takes precedence. This is quick, and
// needs no colour conversion.
static bool descriptions_match(const ColorSpace *a, const ColorSpace *b) {
    if (a->has_cicp || b->has_cicp)
        return a->has_cicp == b->has_cicp && memcmp(a->cicp, b->cicp, sizeof a->cicp) == 0;
    if (a->icc.size || b->icc.size)
        return a->icc.size == b->icc.size && memcmp(a->icc.data, b->icc.data, a->icc.size) == 0;
    if (a->has_srgb_chunk || b->has_srgb_chunk)
        return a->has_srgb_chunk == b->has_srgb_chunk;
    return a->gamma == b->gamma &&
           memcmp(a->chromaticities, b->chromaticities, sizeof a->chromaticities) == 0;
}

bool color_spaces_match(const ImageInfo *a, const ImageInfo *b, bool *match, Error *error) {
    int colors = a->format.colors;
    if (colors == CMYK || b->format.colors == CMYK) {
        *match = colors == b->format.colors && descriptions_match(&a->color, &b->color);
        return true;
    }
    *match = descriptions_match(&a->color, &b->color);
    if (*match || colors == b->format.colors)
        return *match || color_spaces_agree(&a->color, &b->color, colors, match, error);
    // A gray profile and an RGB one cannot be held against each other.
    return color_space_is_srgb(&a->color, colors, match, error) &&
           (!*match || color_space_is_srgb(&b->color, b->format.colors, match, error));
}
