#include "image/color/to_srgb.h"

#include "image/color/profile.h"

#include <stdlib.h>

struct ToSrgb {
    PixelFormat input, output;
    cmsHTRANSFORM transform; // NULL for gray, and for CMYK without a profile
    uint16_t grays[65536];
};

// Tabulates every gray. Little CMS would interpolate between a few, which is several levels off in
// the shadows.
static void tabulate_grays(ToSrgb *conversion) {
    int count = 1 << conversion->input.depth;
    for (int i = 0; i < count; i++)
        conversion->grays[i] = (uint16_t)(i * (65535 / (count - 1)));
    cmsDoTransform(conversion->transform, conversion->grays, conversion->grays, count);
    cmsDeleteTransform(conversion->transform);
    conversion->transform = NULL;
}

static bool create_transform(ToSrgb *conversion, const ColorSpace *space, Error *error) {
    PixelFormat from = conversion->input;
    PixelFormat to = conversion->output;
    if (from.colors == 1)
        from = to = (PixelFormat){1, false, 16};
    // The optimisations of Little CMS are accurate to 8 bits only.
    uint32_t flags = (from.depth == 8 && to.depth == 8 ? 0 : cmsFLAGS_NOOPTIMIZE) |
                     (from.alpha ? cmsFLAGS_COPY_ALPHA : 0);
    profile_begin();
    conversion->transform =
        profile_transform(profile_of(space, from.colors), profile_pixel_format(from),
                          profile_srgb(to.colors), profile_pixel_format(to), flags);
    if (!profile_end(error))
        return false;
    if (!conversion->transform) {
        char name[128];
        color_space_name(space, from.colors, name, sizeof name);
        return FAIL(error, ERROR_IMAGE, "cannot convert its colours (%s) to sRGB%s", name,
                    from.colors == CMYK
                        ? ""
                        : "; they can be kept in a PNG, without --srgb or --metadata none");
    }
    if (from.colors == 1)
        tabulate_grays(conversion);
    return true;
}

ToSrgb *to_srgb_create(const ColorSpace *space, PixelFormat input, int output_depth, Error *error) {
    ToSrgb *conversion = allocate(1, sizeof *conversion, error);
    if (!conversion)
        return NULL;
    conversion->input = input;
    conversion->output = (PixelFormat){MIN(input.colors, 3), input.alpha, output_depth};
    if ((input.colors == CMYK && !space->icc.size) || create_transform(conversion, space, error))
        return conversion;
    to_srgb_destroy(conversion);
    return NULL;
}

void to_srgb_destroy(ToSrgb *conversion) {
    if (conversion && conversion->transform)
        cmsDeleteTransform(conversion->transform);
    free(conversion);
}

PixelFormat to_srgb_format(const ToSrgb *conversion) {
    return conversion->output;
}

void to_srgb_row(const ToSrgb *conversion, const uint8_t *input, uint8_t *output, int width) {
    PixelFormat from = conversion->input;
    int depth = conversion->output.depth;
    if (conversion->transform) {
        cmsDoTransform(conversion->transform, input, output, width);
    } else if (from.colors == CMYK) {
        // Without a profile the inks are taken to be ideal, as browsers do.
        for (size_t x = 0; x < (size_t)width; x++)
            for (size_t c = 0; c < 3; c++)
                sample_store(output, depth, 3 * x + c,
                             (input[4 * x + c] * input[4 * x + 3] * 257U + 127) / 255);
    } else {
        for (size_t i = 0; i < (size_t)width * pixel_channels(from); i++) {
            uint32_t sample = sample_load(input, from.depth, i);
            bool is_alpha = from.alpha && i % 2 == 1;
            sample_store(output, depth, i,
                         is_alpha ? sample : conversion->grays[sample >> (16 - from.depth)]);
        }
    }
}
