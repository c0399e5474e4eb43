#include "run/outcome.h"

#include "plan/survey.h"

// An sRGB profile that the file cannot hold is simply left out.
static void forget_color(ColorSpace *color, const Settings *settings) {
    bool was_described =
        color->icc.size > 0 || color->has_cicp || color->has_srgb_chunk || color->gamma;
    blob_free(&color->icc);
    *color = (ColorSpace){.has_srgb_chunk = was_described && settings->metadata != METADATA_NONE};
}

static bool decide_color(Outcome *outcome, const Settings *settings, const Format *format,
                         PixelFormat input, Error *error) {
    ColorSpace *color = &outcome->info.color;
    PixelFormat *output = &outcome->info.format;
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
        outcome->to_srgb = to_srgb_create(color, input, MAX(input.depth, output->depth), error);
        if (!outcome->to_srgb)
            return false;
    }
    if (input.colors == CMYK) {
        outcome->inks_profile = color->icc;
        color->icc = (Blob){0};
    }
    forget_color(color, settings);
    return true;
}

static bool convert_background(Outcome *outcome, Error *error) {
    Color *color = &outcome->background;
    bool is_same_everywhere = color_is_gray(*color) && (color->red == 0 || color->red == 65535);
    const ColorSpace *space = &outcome->info.color;
    int colors = outcome->info.format.colors;
    bool is_srgb = false;
    return is_same_everywhere ||
           (color_space_is_srgb(space, colors, &is_srgb, error) &&
            (is_srgb || color_space_convert(&(ColorSpace){.has_srgb_chunk = true}, space, colors,
                                            color, 1, error)));
}

bool outcome_decide(Outcome *outcome, const Timeline *timeline, const Format *format,
                    ImageInfo *input, Error *error) {
    const Settings *settings = timeline->settings;
    ImageInfo *info = &outcome->info;
    *outcome = (Outcome){.info = *input};
    input->color = (ColorSpace){0};
    input->metadata = (Metadata){0};
    info->orientation = 1;
    info->frames = timeline->count;
    info->plays = timeline->plays;
    info->coding.is_interlaced &= settings->encode.keeps_coding;

    bool holds_alpha = format->storable((PixelFormat){3, true, 8}).alpha;
    outcome->background =
        holds_alpha ? settings->background : color_over_white(settings->background);
    PlanRequest request = {
        &settings->chain,
        {upright_width(input), upright_height(input), input->format},
        outcome->background,
        .max_pixels = settings->max_pixels,
    };
    request.input.format.colors = MIN(input->format.colors, 3);
    Shape result;
    if (!timeline_result(timeline, request, &result, error))
        return false;
    info->width = result.width;
    info->height = result.height;
    PixelFormat wanted = result.format;
    wanted.depth = settings->depth ? settings->depth : wanted.depth;
    // Over a coloured background a gray picture is gray no more.
    if (wanted.alpha && !holds_alpha && !color_is_gray(outcome->background))
        wanted.colors = 3;
    info->format = format->storable(wanted);
    if (settings->depth && settings->depth != input->format.depth)
        info->coding.maxval = 0;
    return decide_color(outcome, settings, format, input->format, error) &&
           convert_background(outcome, error);
}

static void keep_inks(Outcome *outcome) {
    to_srgb_destroy(outcome->to_srgb);
    outcome->to_srgb = NULL;
    outcome->info.format.colors = CMYK;
    outcome->info.color = (ColorSpace){.icc = outcome->inks_profile};
    outcome->inks_profile = (Blob){0};
}

bool outcome_settle(Outcome *outcome, const Settings *settings, const Format *format,
                    const ImageInfo *input, const Passthrough *passthrough, Error *error) {
    ImageInfo *info = &outcome->info;
    if (passthrough->copies && input->format.colors == CMYK)
        keep_inks(outcome);
    if (passthrough->is_as_stored) {
        info->width = input->width;
        info->height = input->height;
        info->orientation = input->orientation;
    }
    bool is_whole = view_equals(passthrough->view, view_whole(input->width, input->height));
    Changes changes = {
        info->width,
        info->height,
        .sides_swapped = !passthrough->is_as_stored && orientation_swaps_sides(input->orientation),
        .pixels_moved =
            !is_whole && (input->orientation > 1 || chain_moves_pixels(&settings->chain)),
        .made_srgb = outcome->to_srgb != NULL,
        .loses_xmp_extension = !format->holds_extended_xmp,
        .orientation = info->orientation,
        .keeps_extras = passthrough->keeps_extras,
        .needs_exif_density = format->holds_density_in_exif,
    };
    return metadata_apply_policy(&info->metadata, settings->metadata, changes, error);
}

void outcome_free(Outcome *outcome) {
    image_info_free(&outcome->info);
    blob_free(&outcome->inks_profile);
    to_srgb_destroy(outcome->to_srgb);
}
