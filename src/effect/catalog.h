// The list of every step and of every shader of the exact steps.
#pragma once

// clang-format off

// X(name) stands for the descriptor step_name. --help and `fragfx list` show them in this order.
#define ALL_STEPS(X) \
    X(chroma) X(luminance) X(grayscale) X(contrast) X(saturation) X(hue) X(sepia) X(invert) \
    X(color_matrix) X(gamma) X(levels) X(threshold) X(posterize) X(lut) X(vignette) X(fill) \
    X(flatten) X(kernel) X(blur) X(box_blur) X(sharpen) X(median) X(erode) X(dilate) X(edges) \
    X(bilateral) X(pixelate) X(region) X(linear_option) X(crop) X(resize) X(flip) X(rotate) \
    X(translate) X(scale) X(camera) X(matrix) X(overlay) X(scene) X(shader)

// X(kind, name, file, type of its uniforms, calls). Both backends compile the calls as they stand
// here. src/effect/shader_list.h says which variables each kind of shader may pass.
#define PIXEL_SHADERS(X) \
    X(PIXEL, color_matrix, color_matrix, ColorMatrixUniforms, color_matrix(uniforms, pixel)) \
    X(PIXEL, color_gain, color_matrix, ColorMatrixUniforms, color_gain(uniforms, pixel)) \
    X(PIXEL, wide_matrix, color_matrix, ColorMatrixUniforms, wide_color_matrix(uniforms, pixel)) \
    X(PIXEL, curve, curve, NoUniforms, apply_curve(table, pixel)) \
    X(PIXEL, lut, lut, LutUniforms, look_up(uniforms, table, pixel)) \
    X(PIXEL, threshold, threshold, ThresholdUniforms, threshold(uniforms, pixel)) \
    X(PIXEL, vignette, vignette, VignetteUniforms, vignette(uniforms, pixel, x, y)) \
    X(PIXEL, fill, fill, FillUniforms, fill(uniforms)) \
    X(PIXEL, flatten, flatten, FlattenUniforms, flatten(uniforms, pixel)) \
    X(PIXEL, sharpen, sharpen, SharpenUniforms, sharpen(uniforms, centre, pixel))

#define SUM_SHADERS(X) \
    X(SUM, kernel, kernel, KernelUniforms, kernel_result(uniforms, sum))

#define SQUARE_SHADERS(X) \
    X(SQUARE, edges, edges, NoUniforms, sobel(nw, n, ne, w, e, sw, s, se))

#define PICK_OF_SQUARE_SHADERS(X) \
    X(PICK_OF_SQUARE, median_of_nine, median, NoUniforms, \
      median_of_nine(nw, n, ne, w, c, e, sw, s, se))

#define PICK_SHADERS(X) \
    X(PICK, erode, extremum, NoUniforms, erode(kept, value)) \
    X(PICK, dilate, extremum, NoUniforms, dilate(kept, value))

#define RANK_SHADERS(X) \
    X(RANK, median, median, NoUniforms, median_reaches(below, taps))

#define WEIGHT_SHADERS(X) \
    X(WEIGHT, bilateral, bilateral, BilateralUniforms, \
      bilateral_weight(uniforms, pixel, centre, x, y))

#define COLOR_SUMS_SHADERS(X) \
    X(COLOR_SUMS, mean_kernel, kernel, KernelUniforms, \
      mean_kernel_tap(sums, weight, pixel), mean_kernel_result(uniforms, sums))

#define WARP_SHADERS(X) \
    X(WARP, transform, transform, TransformUniforms, transform(uniforms, pixel, covered)) \
    X(WARP, transform_opaque, transform, TransformUniforms, \
      transform_opaque(uniforms, pixel, covered)) \
    X(WARP, transform_on_nothing, transform, NoUniforms, transform_on_nothing(pixel, covered)) \
    X(WARP, overlay, overlay, OverlayUniforms, overlay(uniforms, pixel, covered, centre))

#define ALL_SHADERS(X) \
    PIXEL_SHADERS(X) SUM_SHADERS(X) SQUARE_SHADERS(X) PICK_OF_SQUARE_SHADERS(X) PICK_SHADERS(X) \
    RANK_SHADERS(X) WEIGHT_SHADERS(X) COLOR_SUMS_SHADERS(X) WARP_SHADERS(X) \
    X(MEAN, mean, blend, NoUniforms, )
// clang-format on
