#include "job/output_spec.h"

#include "chain/analysis.h"

// An sRGB profile that the file cannot hold is simply left out.
static void forget_color(ColorSpace *color, const Settings *settings) {
    bool was_described =
        color->icc.size > 0 || color->has_cicp || color->has_srgb_chunk || color->gamma;
    blob_free(&color->icc);
    *color = (ColorSpace){.has_srgb_chunk = was_described && settings->metadata != METADATA_NONE};
}

static bool decide_color(OutputSpec *output_spec, const Settings *settings, const Format *format,
                         PixelFormat input, Error *error) {
    ColorSpace *color = &output_spec->info.color;
    PixelFormat *output = &output_spec->info.format;
    bool fits = false;
    if (!settings->srgb && settings->metadata != METADATA_NONE &&
        !color_space_fits(color, input.colors, format->color_capacity, &fits, error))
        return false;
    if (fits && (color->icc.size == 0 || input.colors == output->colors))
        return true;
    bool is_srgb = false;
    if (!color_space_is_srgb(color, input.colors, &is_srgb, error))
        return false;
    // A gray result stays in an RGB file for its profile's sake. Colour cannot stay in a gray one.
    if (fits && !is_srgb && input.colors == 3) {
        output->colors = 3;
        return true;
    }
    if (!is_srgb) {
        output_spec->to_srgb = to_srgb_create(color, input, MAX(input.depth, output->depth), error);
        if (!output_spec->to_srgb)
            return false;
    }
    if (input.colors == CMYK) {
        output_spec->inks_profile = color->icc;
        color->icc = (Blob){0};
    }
    forget_color(color, settings);
    return true;
}

static bool convert_background(OutputSpec *output_spec, Error *error) {
    Color *color = &output_spec->background;
    bool is_same_everywhere = color_is_gray(*color) && (color->red == 0 || color->red == 65535);
    const ColorSpace *space = &output_spec->info.color;
    int colors = output_spec->info.format.colors;
    bool is_srgb = false;
    return is_same_everywhere ||
           (color_space_is_srgb(space, colors, &is_srgb, error) &&
            (is_srgb || color_space_convert(&(ColorSpace){.has_srgb_chunk = true}, space, colors,
                                            color, 1, error)));
}

static bool holds_alpha(const Format *format) {
    return format->storable((PixelFormat){3, true, 8}).alpha;
}

static Color srgb_background(const Settings *settings, const Format *format) {
    return holds_alpha(format) ? settings->background : color_over_white(settings->background);
}

// Sets the size and the pixel format of `info`.
static bool decide_shape(ImageInfo *info, const Timeline *timeline, const Format *format,
                         const ImageInfo *stored, Error *error) {
    const Settings *settings = timeline->settings;
    Shape input = {upright_width(stored), upright_height(stored), stored->format};
    Color background = srgb_background(settings, format);
    PlanRequest request = {
        &settings->chain,
        input,
        background,
        .max_pixels = settings->max_pixels,
    };
    request.input.format.colors = MIN(input.format.colors, 3);
    Shape result;
    if (!timeline_result(timeline, request, &result, error))
        return false;
    info->width = result.width;
    info->height = result.height;
    PixelFormat wanted = result.format;
    wanted.depth = settings->depth ? settings->depth : wanted.depth;
    // Over a coloured background a gray picture is gray no more.
    if (wanted.alpha && !holds_alpha(format) && !color_is_gray(background))
        wanted.colors = 3;
    info->format = format->storable(wanted);
    return true;
}

bool output_spec_decide(OutputSpec *output_spec, const Timeline *timeline, const Format *format,
                        ImageInfo *input, Error *error) {
    const Settings *settings = timeline->settings;
    ImageInfo *info = &output_spec->info;
    *output_spec = (OutputSpec){.info = *input};
    input->color = (ColorSpace){0};
    input->metadata = (Metadata){0};
    info->orientation = 1;
    info->frames = timeline->count;
    info->plays = timeline->plays;
    info->coding.is_interlaced &= settings->encode.keeps_coding;

    output_spec->background = srgb_background(settings, format);
    if (!decide_shape(info, timeline, format, input, error))
        return false;
    if (settings->depth && settings->depth != input->format.depth)
        info->coding.maxval = 0;
    return decide_color(output_spec, settings, format, input->format, error) &&
           convert_background(output_spec, error);
}

bool output_spec_take_measured(OutputSpec *output_spec, const Timeline *timeline,
                               const Format *format, const ImageInfo *input, Error *error) {
    ImageInfo *info = &output_spec->info;
    int predicted_colors = info->format.colors;
    if (!decide_shape(info, timeline, format, input, error))
        return false;
    if (info->color.icc.size == 0)
        return true;
    // The profile was kept for the predicted channels, and the pixels have been measured in it.
    if (info->format.colors > predicted_colors)
        return FAIL(error, ERROR_IMAGE,
                    "the steps add colour, which its gray profile cannot describe; give --srgb");
    info->format.colors = predicted_colors;
    return true;
}

static void keep_inks(OutputSpec *output_spec) {
    to_srgb_destroy(output_spec->to_srgb);
    output_spec->to_srgb = NULL;
    output_spec->info.format.colors = CMYK;
    output_spec->info.color = (ColorSpace){.icc = output_spec->inks_profile};
    output_spec->inks_profile = (Blob){0};
}

bool output_spec_settle(OutputSpec *output_spec, const Settings *settings, const Format *format,
                        const ImageInfo *input, const Passthrough *passthrough, Error *error) {
    ImageInfo *info = &output_spec->info;
    if (passthrough->copies && input->format.colors == CMYK)
        keep_inks(output_spec);
    if (passthrough->is_as_stored) {
        info->width = input->width;
        info->height = input->height;
        info->orientation = input->orientation;
    }
    bool is_whole = view_equals(passthrough->view, view_whole(input->width, input->height));
    PictureChanges changes = {
        info->width,
        info->height,
        .sides_swapped = !passthrough->is_as_stored && orientation_swaps_sides(input->orientation),
        .pixels_moved =
            !is_whole && (input->orientation > 1 || chain_moves_pixels(&settings->chain)),
        .made_srgb = output_spec->to_srgb != NULL,
        .loses_xmp_extension = !format->holds_extended_xmp,
        .orientation = info->orientation,
        .keeps_extras = passthrough->keeps_extras,
        .needs_exif_density = format->holds_density_in_exif,
    };
    return metadata_apply_policy(&info->metadata, settings->metadata, changes, error);
}

void output_spec_free(OutputSpec *output_spec) {
    image_info_free(&output_spec->info);
    blob_free(&output_spec->inks_profile);
    to_srgb_destroy(output_spec->to_srgb);
}
