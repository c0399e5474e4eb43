#include "image/color/profile.h"

#include <math.h>

enum { CURVE_POINTS = 4096 };

// The ColourPrimaries of ITU-T H.273: x and y of white, red, green and blue.
static const struct {
    int code;
    double xy[8];
} known_primaries[] = {
    {1, {.3127, .3290, .64, .33, .30, .60, .15, .06}},
    {4, {.310, .316, .67, .33, .21, .71, .14, .08}},
    {5, {.3127, .3290, .64, .33, .29, .60, .15, .06}},
    {6, {.3127, .3290, .63, .34, .31, .595, .155, .07}},
    {7, {.3127, .3290, .63, .34, .31, .595, .155, .07}},
    {8, {.310, .316, .681, .319, .243, .692, .145, .049}},
    {9, {.3127, .3290, .708, .292, .170, .797, .131, .046}},
    {11, {.314, .351, .68, .32, .265, .69, .15, .06}},
    {12, {.3127, .3290, .68, .32, .265, .69, .15, .06}},
    {22, {.3127, .3290, .63, .34, .295, .605, .155, .077}},
};

enum { TRANSFER_SRGB = 13 };

// The TransferCharacteristics of H.273, as the parameters of Little CMS's curve type 4.
static const struct {
    int codes[4];
    double curve[5];
} known_transfers[] = {
    {{TRANSFER_SRGB}, {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}},
    {{1, 6, 14, 15}, {1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081}},
    {{4}, {2.2, 1}},
    {{5}, {2.8, 1}},
    {{8}, {1, 1}},
};

// Video levels put black at 16 and white at 235.
static cmsToneCurve *over_video_levels(cmsToneCurve *full) {
    float values[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++) {
        float level = ((float)i * 255 / (CURVE_POINTS - 1) - 16) / 219;
        values[i] = cmsEvalToneCurveFloat(full, CLAMP(level, 0, 1));
    }
    cmsFreeToneCurve(full);
    return cmsBuildTabulatedToneCurveFloat(NULL, CURVE_POINTS, values);
}

static cmsHPROFILE build_profile(const double xy[8], const double transfer[5], bool is_full_range,
                                 int colors) {
    cmsToneCurve *curve = cmsBuildParametricToneCurve(NULL, 4, transfer);
    if (curve && !is_full_range)
        curve = over_video_levels(curve);
    if (!curve)
        return NULL;
    cmsCIExyY white = {xy[0], xy[1], 1};
    cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    cmsHPROFILE profile =
        colors == 1
            ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
            : cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

cmsHPROFILE profile_srgb(int colors) {
    return build_profile(known_primaries[0].xy, known_transfers[0].curve, true, colors);
}

static cmsHPROFILE profile_of_cicp(const uint8_t cicp[4], int colors) {
    const double *xy = NULL;
    const double *transfer = NULL;
    for (int i = 0; i < COUNT(known_primaries); i++)
        if (known_primaries[i].code == cicp[0])
            xy = known_primaries[i].xy;
    for (int i = 0; i < 4 * COUNT(known_transfers); i++)
        if (cicp[1] && known_transfers[i / 4].codes[i % 4] == cicp[1])
            transfer = known_transfers[i / 4].curve;
    return xy && transfer ? build_profile(xy, transfer, cicp[3], colors) : NULL;
}

static cmsHPROFILE profile_of_gamma(const ColorSpace *space, int colors) {
    double xy[8];
    for (int i = 0; i < 8; i++)
        xy[i] =
            space->chromaticities[1] ? space->chromaticities[i] / 1e5 : known_primaries[0].xy[i];
    // Writers who say 1/2.2 mean sRGB's curve.
    bool is_power = space->gamma && fabs(space->gamma - 45455.0) > 10;
    const double power[5] = {is_power ? 1e5 / space->gamma : 1, 1};
    return build_profile(xy, is_power ? power : known_transfers[0].curve, true, colors);
}

cmsHPROFILE profile_of(const ColorSpace *space, int colors) {
    return space->has_cicp   ? profile_of_cicp(space->cicp, colors)
           : space->icc.size ? cmsOpenProfileFromMem(space->icc.data, (uint32_t)space->icc.size)
           : space->has_srgb_chunk ? profile_srgb(colors)
                                   : profile_of_gamma(space, colors);
}

cmsHTRANSFORM profile_transform(cmsHPROFILE from, uint32_t from_format, cmsHPROFILE to,
                                uint32_t to_format, uint32_t flags) {
    // Threads can share a transform only if it does not cache the last pixel.
    cmsHTRANSFORM transform = from && to
                                  ? cmsCreateTransform(from, from_format, to, to_format,
                                                       INTENT_PERCEPTUAL, flags | cmsFLAGS_NOCACHE)
                                  : NULL;
    if (from)
        cmsCloseProfile(from);
    if (to)
        cmsCloseProfile(to);
    return transform;
}

uint32_t profile_pixel_format(PixelFormat format) {
    int space = format.colors == 1 ? PT_GRAY : format.colors == 3 ? PT_RGB : PT_CMYK;
    return COLORSPACE_SH(space) | CHANNELS_SH(format.colors) | EXTRA_SH(format.alpha) |
           BYTES_SH(format.depth / 8) | FLAVOR_SH(format.colors == CMYK);
}
