#include "image/color/color_space.h"

#include "image/color/profile.h"

#include <stdio.h>

enum { ICC_HEADER = 128, PROBES = 6 * 6 * 6 };

bool color_space_vet(ColorSpace *space, int colors, Error *error) {
    Blob *icc = &space->icc;
    size_t declared = icc->size >= ICC_HEADER ? load_be32(icc->data) : 0;
    profile_begin();
    cmsHPROFILE profile = declared >= ICC_HEADER && declared <= icc->size
                              ? cmsOpenProfileFromMem(icc->data, (uint32_t)declared)
                              : NULL;
    cmsColorSpaceSignature wanted = colors == 1   ? cmsSigGrayData
                                    : colors == 3 ? cmsSigRgbData
                                                  : cmsSigCmykData;
    bool fits = profile && cmsGetColorSpace(profile) == wanted &&
                cmsGetDeviceClass(profile) != cmsSigLinkClass &&
                cmsIsIntentSupported(profile, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT);
    if (profile)
        cmsCloseProfile(profile);
    if (fits)
        icc->size = declared;
    else
        blob_free(icc);
    return profile_end(error);
}

// Converts a fixed set of colours to Lab. Takes ownership of the profile.
static bool probe(cmsHPROFILE profile, int colors, cmsCIELab *results) {
    uint8_t samples[PROBES * 3];
    for (int i = 0; i < PROBES; i++) {
        // The levels are unevenly spaced, because tone curves differ most in the shadows.
        static const uint8_t levels[] = {0, 12, 40, 100, 180, 255};
        if (colors == 1)
            samples[i] = (uint8_t)(i * 255 / (PROBES - 1));
        for (int c = 0, rest = i; colors == 3 && c < 3; c++, rest /= 6)
            samples[3 * i + c] = levels[rest % 6];
    }
    cmsHTRANSFORM transform =
        profile_transform(profile, profile_pixel_format((PixelFormat){colors, false, 8}),
                          cmsCreateLab2Profile(NULL), TYPE_Lab_DBL, cmsFLAGS_NOOPTIMIZE);
    if (!transform)
        return false;
    cmsDoTransform(transform, samples, results, PROBES);
    cmsDeleteTransform(transform);
    return true;
}

// There are dozens of sRGB profiles, so they are known by what they do, not by their bytes.
static bool look_alike(const ColorSpace *a, const ColorSpace *b, int colors, bool *alike,
                       Error *error) {
    cmsCIELab results[2][PROBES];
    profile_begin();
    *alike = probe(profile_of(a, colors), colors, results[0]) &&
             probe(profile_of(b, colors), colors, results[1]);
    for (int i = 0; *alike && i < PROBES; i++)
        *alike = cmsDeltaE(&results[0][i], &results[1][i]) < 0.75;
    return profile_end(error);
}

int color_space_colors(const ColorSpace *space) {
    enum { SPACE_OFFSET = 16 };
    return space->icc.size && load_be32(space->icc.data + SPACE_OFFSET) == cmsSigGrayData ? 1 : 3;
}

static bool is_plain_srgb(const ColorSpace *space) {
    return !space->has_cicp && !space->icc.size &&
           (space->has_srgb_chunk || (!space->gamma && !space->chromaticities[1]));
}

bool color_spaces_agree(const ColorSpace *a, const ColorSpace *b, int colors, bool *agree,
                        Error *error) {
    *agree = is_plain_srgb(a) && is_plain_srgb(b);
    return *agree || look_alike(a, b, colors, agree, error);
}

bool color_space_is_srgb(const ColorSpace *space, int colors, bool *is_srgb, Error *error) {
    *is_srgb = false;
    return colors == CMYK || color_spaces_agree(space, &(ColorSpace){0}, colors, is_srgb, error);
}

bool color_space_fits(const ColorSpace *space, int colors, ColorCapacity capacity, bool *fits,
                      Error *error) {
    *fits = colors != CMYK &&
            (capacity == HOLDS_ANY_COLOR || (capacity == HOLDS_ICC && space->icc.size));
    // A PNG often has a profile beside its cICP, for older readers.
    return !*fits || capacity == HOLDS_ANY_COLOR || !space->has_cicp ||
           look_alike(space, &(ColorSpace){.icc = space->icc}, colors, fits, error);
}

static void name_profile(const Blob *icc, char *name, size_t size) {
    cmsHPROFILE profile = cmsOpenProfileFromMem(icc->data, (uint32_t)icc->size);
    if (!profile ||
        !cmsGetProfileInfoASCII(profile, cmsInfoDescription, "en", "US", name, (uint32_t)size) ||
        !*name)
        snprintf(name, size, "unnamed ICC profile");
    if (profile)
        cmsCloseProfile(profile);
}

void color_space_name(const ColorSpace *space, int colors, char *name, size_t size) {
    enum { PQ = 16, HLG = 18 };
    const uint8_t *cicp = space->cicp;
    Error ignored;
    bool is_srgb = false;
    if (space->has_cicp)
        snprintf(name, size, "%scICP %d/%d/%d/%d", cicp[1] == PQ || cicp[1] == HLG ? "HDR " : "",
                 cicp[0], cicp[1], cicp[2], cicp[3]);
    else if (space->icc.size)
        name_profile(&space->icc, name, size);
    else if (colors == CMYK)
        snprintf(name, size, "none");
    else if (color_space_is_srgb(space, colors, &is_srgb, &ignored) && is_srgb)
        snprintf(name, size, "sRGB");
    else if (space->gamma)
        snprintf(name, size, "gAMA %g%s", space->gamma / 1e5,
                 space->chromaticities[1] ? " with cHRM" : "");
    else
        snprintf(name, size, "cHRM");
}

bool color_space_convert(const ColorSpace *from, const ColorSpace *to, int colors, Color *pixels,
                         size_t count, Error *error) {
    profile_begin();
    cmsHTRANSFORM transform = profile_transform(
        profile_of(from, 3), TYPE_RGBA_16, profile_of(to, colors),
        colors == 3 ? TYPE_RGBA_16 : TYPE_GRAY_16 | EXTRA_SH(3), cmsFLAGS_NOOPTIMIZE);
    // A scanner's profile may not be usable as a destination; the values then stay as they are.
    if (!transform)
        return profile_end(error);
    cmsDoTransform(transform, pixels, pixels, (uint32_t)count);
    cmsDeleteTransform(transform);
    for (size_t i = 0; colors == 1 && i < count; i++)
        pixels[i].green = pixels[i].blue = pixels[i].red;
    return profile_end(error);
}
