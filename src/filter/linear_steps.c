// The linear colour steps. Each gives a matrix for shaders/linear.glsl.
#include "filter/steps.h"

#define FACTOR(channel)                                                                            \
    { .name = #channel, .help = "factor for " #channel, .min = -1000, .max = 1000 }

static ColorMatrix chroma_matrix(const Step *step) {
    ColorMatrix matrix = {0};
    for (int channel = 0; channel < 3; channel++)
        matrix.rows[channel][channel] = step->arguments[channel].number;
    return matrix;
}

const StepKind step_chroma = {
    .name = "chroma",
    .usage = "R,G,B",
    .summary = "Multiply each channel by its factor, or all by one",
    .parameters = {FACTOR(red), FACTOR(green), FACTOR(blue)},
    .positional = 3,
    .one_for_all = true,
    .matrix = chroma_matrix,
};

static ColorMatrix luminance_matrix(const Step *step) {
    ColorMatrix matrix = color_matrix_identity;
    for (int channel = 0; channel < 3; channel++)
        matrix.rows[channel][3] = step->arguments[0].number;
    return matrix;
}

const StepKind step_luminance = {
    .name = "luminance",
    .usage = "L",
    .summary = "Add L to each channel; samples run from 0 to 1",
    .parameters = {{.name = "amount", .help = "what is added", .min = -1000, .max = 1000}},
    .positional = 1,
    .matrix = luminance_matrix,
};

static ColorMatrix grayscale_matrix(const Step *step) {
    static const double methods[][3] = {
        {1.0 / 3, 1.0 / 3, 1.0 / 3}, {0.299, 0.587, 0.114}, {0.2126, 0.7152, 0.0722}};
    const double *weights = methods[(int)step->arguments[0].number];
    ColorMatrix matrix = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] = weights[column];
    return matrix;
}

const StepKind step_grayscale = {
    .name = "grayscale",
    .usage = "METHOD",
    .summary = "Turn colour into gray",
    .parameters = {{.name = "method",
                    .type = PARAMETER_CHOICE,
                    .help = "equal weights, or those of a video standard",
                    .choices = (const char *const[]){"average", "rec601", "rec709", NULL},
                    .fallback = "average"}},
    .positional = 1,
    .makes_gray = true,
    .matrix = grayscale_matrix,
};
