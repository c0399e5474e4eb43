#include "effect/builder.h"

#include "effect/weights.h"

#include <math.h>

EffectBuilder builder_start(const EffectInput *input, Effect *effects) {
    return (EffectBuilder){.next = effects,
                           .shape = {input->width, input->height, input->format},
                           .blending = input->light ? BLEND_LINEAR : BLEND_PREMULTIPLIED,
                           .light = input->light};
}

void builder_ignore_alpha(EffectBuilder *builder) {
    builder->shape.format.alpha = false;
    builder->blending = BLEND_PREMULTIPLIED;
    builder->alpha_use = ALPHA_NOWHERE;
}

Effect *builder_add(EffectBuilder *builder, Effect effect) {
    if (effect.output.width == 0) {
        effect.output.width = builder->shape.width;
        effect.output.height = builder->shape.height;
    }
    if (effect.output.format.depth == 0)
        effect.output.format = builder->shape.format;
    effect.alpha_use = builder->alpha_use;
    builder->shape = effect.output;
    *builder->next = effect;
    return builder->next++;
}

Effect *builder_add_mean(EffectBuilder *builder, Effect effect, bool overshoots) {
    PixelFormat format = builder->shape.format;
    if (builder->blending != BLEND_STRAIGHT)
        format.depth =
            format.depth == 32 || format.alpha || builder->blending == BLEND_LINEAR || overshoots
                ? 32
                : 16;
    effect.output.format = format;
    effect.blending = builder->blending;
    effect.light = builder->blending == BLEND_LINEAR ? builder->light : NULL;
    return builder_add(builder, effect);
}

void builder_settle(EffectBuilder *builder) {
    if (builder->shape.format.depth == 32)
        builder->next[-1].output.format.depth = builder->shape.format.depth = 16;
}

bool builder_add_line(EffectBuilder *builder, bool of_columns, const double *weights, int radius,
                      Edge edge, Error *error) {
    // Seven coarse weights are at most 6 of 65535 off, which one of a step's two passes can afford.
    bool is_coarse = of_columns && radius <= 3 && builder->shape.format.depth == 16 &&
                     !builder->shape.format.alpha && builder->blending != BLEND_LINEAR;
    int32_t fixed[2 * MAX_LINE_RADIUS + 1];
    weights_quantize_line(weights, radius, is_coarse ? COARSE_SHIFT : BLEND_SHIFT, fixed);
    int taps = 2 * radius + 1;
    Effect line = {EFFECT_WINDOW, SHADER_mean,
                   .window = {of_columns ? taps : 1, of_columns ? 1 : taps, 1, edge},
                   .has_coarse_weights = is_coarse};
    return effect_copy_table(builder_add_mean(builder, line, false), fixed, taps, error);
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

void builder_add_place(EffectBuilder *builder, int width, int height, int left, int top,
                       Color background) {
    builder_settle(builder);
    Shape shape = builder->shape;
    bool is_covered =
        left <= 0 && top <= 0 && left + shape.width >= width && top + shape.height >= height;
    if (is_covered && shape.width == width && shape.height == height)
        return;
    PixelFormat format = is_covered ? shape.format : format_around(shape.format, background);
    builder_add(builder, (Effect){EFFECT_PLACE, .output = {width, height, format},
                                  .place = {left, top, background}});
}
