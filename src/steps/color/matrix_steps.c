// The linear colour steps. Each gives a matrix for shaders/color/color_matrix.glsl.
#include "base/memory.h"
#include "steps/steps.h"

#include <math.h>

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
    .family = FAMILY_COLOR,
    .example = "1.2,1,0.8",
    .checksums = {0x1406ee4d, 0x9aa06faa},
    .parameters = {FACTOR(red), FACTOR(green), FACTOR(blue)},
    .positional = 3,
    .one_for_all = true,
    .matrix = chroma_matrix,
};

static ColorMatrix luminance_matrix(const Step *step) {
    return color_matrix_of_line(1, step->arguments[0].number);
}

const StepKind step_luminance = {
    .name = "luminance",
    .usage = "L",
    .summary = "Add L to each channel; samples run from 0 to 1",
    .family = FAMILY_COLOR,
    .example = "0.2",
    .checksums = {0x778a1224, 0x479282e2},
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
    .family = FAMILY_COLOR,
    .example = "",
    .checksums = {0x2aa03fab, 0x290884c1},
    .parameters = {{.name = "method",
                    .type = PARAMETER_CHOICE,
                    .help = "equal weights, or those of a video standard",
                    .choices = (const char *const[]){"average", "rec601", "rec709", NULL},
                    .fallback = "average"}},
    .positional = 1,
    .makes_gray = true,
    .matrix = grayscale_matrix,
};

// The rest are as CSS Filter Effects defines them.

static ColorMatrix contrast_matrix(const Step *step) {
    double amount = step->arguments[0].number;
    return color_matrix_of_line(amount, 0.5 - 0.5 * amount);
}

const StepKind step_contrast = {
    .name = "contrast",
    .usage = "K",
    .summary = "Scale the distance from middle gray",
    .family = FAMILY_COLOR,
    .example = "1.8",
    .checksums = {0x29bb8802, 0x59a98964},
    .parameters = {{.name = "amount", .help = "1 changes nothing", .min = 0, .max = 1000}},
    .positional = 1,
    .matrix = contrast_matrix,
};

// Keeps the luma, and turns and scales the rest.
static ColorMatrix turned_chroma(double cosine, double sine) {
    static const double luma[3] = {0.213, 0.715, 0.072};
    static const double across[3][3] = {
        {-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}};
    ColorMatrix matrix = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] = luma[column] + cosine * ((row == column) - luma[column]) +
                                       sine * across[row][column];
    return matrix;
}

static ColorMatrix saturation_matrix(const Step *step) {
    return turned_chroma(step->arguments[0].number, 0);
}

const StepKind step_saturation = {
    .name = "saturation",
    .usage = "K",
    .summary = "Scale the distance from gray",
    .family = FAMILY_COLOR,
    .example = "2",
    .checksums = {0x9762d065, 0xfa237565},
    .parameters = {{.name = "amount", .help = "1 changes nothing", .min = 0, .max = 1000}},
    .positional = 1,
    .matrix = saturation_matrix,
};

static ColorMatrix hue_matrix(const Step *step) {
    double angle = step->arguments[0].number * M_PI / 180;
    return turned_chroma(cos(angle), sin(angle));
}

const StepKind step_hue = {
    .name = "hue",
    .usage = "DEG",
    .summary = "Turn the hue",
    .family = FAMILY_COLOR,
    .example = "120",
    .checksums = {0x7a770bd0, 0x021cde0c},
    .parameters =
        {{.name = "degrees", .help = "120 takes red toward green", .min = -36000, .max = 36000}},
    .positional = 1,
    .matrix = hue_matrix,
};

static ColorMatrix sepia_matrix(const Step *step) {
    static const double full[3][3] = {
        {0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}};
    ColorMatrix matrix = color_matrix_identity;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] +=
                step->arguments[0].number * (full[row][column] - (row == column));
    return matrix;
}

const StepKind step_sepia = {
    .name = "sepia",
    .usage = "K",
    .summary = "Tone brown",
    .family = FAMILY_COLOR,
    .example = "",
    .checksums = {0xc68f7900, 0x4cb26828},
    .parameters =
        {{.name = "amount", .help = "0 changes nothing", .min = 0, .max = 1, .fallback = "1"}},
    .positional = 1,
    .matrix = sepia_matrix,
};

static ColorMatrix invert_matrix(const Step *step) {
    (void)step;
    return color_matrix_of_line(-1, 1);
}

const StepKind step_invert = {
    .name = "invert",
    .summary = "Make a negative",
    .family = FAMILY_COLOR,
    .example = "",
    .checksums = {0x03ef9593, 0xf1f63c1a},
    .matrix = invert_matrix,
};

static bool load_matrix(Step *step, const char *beside, Error *error) {
    (void)beside;
    double numbers[12];
    int count = 0;
    if (!step_scan_numbers(step, 1000, numbers, 9, COUNT(numbers), &count, error))
        return false;
    ColorMatrix *matrix = step->loaded = allocate(1, sizeof *matrix, error);
    for (int i = 0; matrix && i < count; i++)
        matrix->rows[i / (count / 3)][i % (count / 3)] = numbers[i];
    return matrix != NULL;
}

static ColorMatrix given_matrix(const Step *step) {
    return *(const ColorMatrix *)step->loaded;
}

const StepKind step_color_matrix = {
    .name = "color-matrix",
    .usage = "M",
    .summary = "Mix the channels by 9 or 12 numbers",
    .family = FAMILY_COLOR,
    .example = "0,0,1,0,0,1,0,0,1,0,0,0",
    .checksums = {0xec0a6fd5, 0xea6db5ba},
    .parameters = {{.name = "rows",
                    .type = PARAMETER_TEXT,
                    .help = "for red, green and blue; a fourth column is added"}},
    .positional = 1,
    .load = load_matrix,
    .matrix = given_matrix,
};
