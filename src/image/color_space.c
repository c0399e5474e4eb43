#include "image/profile.h"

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

// Takes the profile.
static bool probe(cmsHPROFILE profile, int colors, cmsCIELab *results) {
    uint8_t samples[PROBES * 3];
    for (int i = 0; i < PROBES; i++) {
        // Uneven, because curves differ most in the shadows.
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

bool color_space_is_srgb(const ColorSpace *space, int colors, bool *is_srgb, Error *error) {
    bool is_plain = space->has_srgb_chunk || (!space->gamma && !space->chromaticities[1]);
    *is_srgb = colors != CMYK && !space->has_cicp && !space->icc.size && is_plain;
    return *is_srgb || colors == CMYK ||
           look_alike(space, &(ColorSpace){0}, colors, is_srgb, error);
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

bool color_space_from_srgb(const ColorSpace *space, int colors, Color *color, Error *error) {
    profile_begin();
    cmsHTRANSFORM transform = profile_transform(
        profile_srgb(3), TYPE_RGB_16, profile_of(space, colors),
        profile_pixel_format((PixelFormat){colors, false, 16}), cmsFLAGS_NOOPTIMIZE);
    // A scanner's profile has no way back; its values are then taken as they are.
    if (!transform)
        return profile_end(error);
    uint16_t samples[3] = {color->red, color->green, color->blue};
    cmsDoTransform(transform, samples, samples, 1);
    cmsDeleteTransform(transform);
    *color = (Color){samples[0], samples[colors / 3], samples[colors - 1], color->alpha};
    return profile_end(error);
}
