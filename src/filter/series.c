#include "filter/series.h"

#include "filter/weights.h"

#include <math.h>

Series series_start(const EffectInput *input, Effect *effects) {
    return (Series){.next = effects,
                    .shape = {input->width, input->height, input->format},
                    .blending = input->light ? BLEND_LINEAR : BLEND_PREMULTIPLIED,
                    .light = input->light};
}

void series_ignore_alpha(Series *series) {
    series->shape.format.alpha = false;
    series->blending = BLEND_PREMULTIPLIED;
    series->alpha_use = ALPHA_NOWHERE;
}

Effect *series_add(Series *series, Effect effect) {
    if (effect.output.width == 0) {
        effect.output.width = series->shape.width;
        effect.output.height = series->shape.height;
    }
    if (effect.output.format.depth == 0)
        effect.output.format = series->shape.format;
    effect.alpha_use = series->alpha_use;
    series->shape = effect.output;
    *series->next = effect;
    return series->next++;
}

Effect *series_add_mean(Series *series, Effect effect, bool overshoots) {
    PixelFormat format = series->shape.format;
    if (series->blending != BLEND_STRAIGHT)
        format.depth =
            format.depth == 32 || format.alpha || series->blending == BLEND_LINEAR || overshoots
                ? 32
                : 16;
    effect.output.format = format;
    effect.blending = series->blending;
    effect.light = series->blending == BLEND_LINEAR ? series->light : NULL;
    return series_add(series, effect);
}

void series_settle(Series *series) {
    if (series->shape.format.depth == 32)
        series->next[-1].output.format.depth = series->shape.format.depth = 16;
}

bool series_add_line(Series *series, bool of_columns, const double *weights, int radius, Edge edge,
                     Error *error) {
    // Seven coarse weights are at most 6 of 65535 off, which one of a step's two lines can afford.
    bool is_coarse = of_columns && radius <= 3 && series->shape.format.depth == 16 &&
                     !series->shape.format.alpha && series->blending != BLEND_LINEAR;
    int32_t fixed[2 * MAX_LINE_RADIUS + 1];
    weights_quantize_line(weights, radius, is_coarse ? COARSE_SHIFT : BLEND_SHIFT, fixed);
    int taps = 2 * radius + 1;
    Effect line = {EFFECT_WINDOW, SHADER_mean,
                   .window = {of_columns ? taps : 1, of_columns ? 1 : taps, 1, edge},
                   .has_coarse_weights = is_coarse};
    return effect_copy_table(series_add_mean(series, line, false), fixed, taps, error);
}

PixelFormat format_with_background(PixelFormat format, Color background) {
    return format_holding(format, background.alpha > 0 ? background : (Color){0});
}

PixelFormat format_around(PixelFormat format, Color background) {
    format = format_with_background(format, background);
    // A colour that was converted to the image's space needs more than 8 bits.
    if (background.red % 257 || background.green % 257 || background.blue % 257)
        format.depth = 16;
    return format;
}

void series_add_place(Series *series, int width, int height, int left, int top, Color background) {
    series_settle(series);
    Shape shape = series->shape;
    bool is_covered =
        left <= 0 && top <= 0 && left + shape.width >= width && top + shape.height >= height;
    if (is_covered && shape.width == width && shape.height == height)
        return;
    PixelFormat format = is_covered ? shape.format : format_around(shape.format, background);
    series_add(series, (Effect){EFFECT_PLACE, .output = {width, height, format},
                                .place = {left, top, background}});
}
