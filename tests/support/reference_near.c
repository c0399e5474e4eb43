// The steps that read a pixel's neighbours, each straight from its formula, in two dimensions.
#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

static int inside(int at, int length, char edge) {
    while (at < 0 || at >= length) {
        if (edge == 'r')
            at = at < 0 ? 0 : length - 1;
        else if (edge == 'w')
            at += at < 0 ? length : -length;
        else
            at = at < 0 ? -1 - at : 2 * length - 1 - at;
    }
    return at;
}

const double *ref_pixel(const RefImage *image, int x, int y, char edge) {
    return image->pixels[(size_t)inside(y, image->height, edge) * image->width +
                         inside(x, image->width, edge)];
}

void ref_mean_add(RefMean *mean, const RefImage *image, const double pixel[4], double weight) {
    for (int c = 0; c < 3; c++) {
        double v = pixel[c];
        if (image->in_linear_light)
            v = v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
        mean->sums[c] += weight * pixel[3] * v;
    }
    mean->sums[3] += weight * pixel[3];
    mean->weight += weight;
}

void ref_mean_result(const RefMean *mean, const RefImage *image, double result[4]) {
    for (int c = 0; c < 3 && mean->sums[3] > 0; c++) {
        double v = mean->sums[c] / mean->sums[3];
        if (image->in_linear_light)
            v = v <= 0.0031308 ? v * 12.92 : 1.055 * pow(v, 1 / 2.4) - 0.055;
        result[c] = v;
    }
    result[3] = mean->sums[3] / mean->weight;
}

// As the steps that keep alpha read it.
static double faded(const double *centre, const double *neighbour, int c) {
    return centre[c] + fmin(1, neighbour[3] / centre[3]) * (neighbour[c] - centre[c]);
}

static double convolve(const RefImage *image, const RefStep *step, int x, int y, double result[4]) {
    double sum = 0;
    double magnitude = 0;
    for (int i = 0; i < step->width * step->height; i++) {
        sum += step->values[i];
        magnitude += fabs(step->values[i]);
    }
    bool filters_alpha = sum == magnitude && sum > 0;
    double divisor = step->divisor != 0 ? step->divisor : sum > 1e-11 ? sum : 1;
    const double *centre = ref_pixel(image, x, y, 'r');
    double totals[3] = {0};
    double coverage = 0;
    for (int j = 0; j < step->height; j++) {
        for (int i = 0; i < step->width; i++) {
            const double *n = ref_pixel(image, x + (i - step->width / 2) * step->step,
                                        y + (j - step->height / 2) * step->step, step->edge);
            double weight = step->values[j * step->width + i];
            coverage += weight * n[3];
            for (int c = 0; c < 3; c++)
                totals[c] += weight * (filters_alpha ? n[3] * n[c] : faded(centre, n, c));
        }
    }
    result[3] = filters_alpha ? coverage / sum : centre[3];
    for (int c = 0; c < 3 && result[3] != 0; c++)
        result[c] = (filters_alpha ? totals[c] / result[3] : totals[c]) / divisor + step->bias;
    return magnitude / fabs(divisor);
}

static double sobel(const RefImage *image, char edge, int x, int y, double result[4]) {
    RefStep across = {
        .width = 3, .height = 3, .step = 1, .edge = edge, .values = {-1, 0, 1, -2, 0, 2, -1, 0, 1}};
    RefStep down = {
        .width = 3, .height = 3, .step = 1, .edge = edge, .values = {-1, -2, -1, 0, 0, 0, 1, 2, 1}};
    double other[4] = {0};
    convolve(image, &across, x, y, result);
    convolve(image, &down, x, y, other);
    for (int c = 0; result[3] > 0 && c < 3; c++)
        result[c] = hypot(result[c], other[c]) / 4;
    return 3;
}

static double bell(double squared_distance, double sigma) {
    return squared_distance == 0 ? 1 : exp(-squared_distance / (2 * sigma * sigma));
}

static double blur(const RefImage *image, const RefStep *step, int x, int y, double result[4]) {
    double size = step->values[0];
    int radius = (int)ceil(step->kind == REF_BLUR ? 3 * size : size);
    RefMean mean = {0};
    for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++)
            ref_mean_add(&mean, image, ref_pixel(image, x + i, y + j, step->edge),
                         step->kind == REF_BLUR ? bell(i * i + j * j, size) : 1);
    ref_mean_result(&mean, image, result);
    return 1;
}

static double pixelate(const RefImage *image, int side, int x, int y, double result[4]) {
    RefMean mean = {0};
    for (int j = y - y % side; j < MIN(y - y % side + side, image->height); j++)
        for (int i = x - x % side; i < MIN(x - x % side + side, image->width); i++)
            ref_mean_add(&mean, image, ref_pixel(image, i, j, 'r'), 1);
    ref_mean_result(&mean, image, result);
    return 1;
}

// --sharpen and --bilateral.
static double weigh_faded(const RefImage *image, const RefStep *step, int x, int y,
                          double result[4]) {
    bool sharpens = step->kind == REF_SHARPEN;
    const double *centre = ref_pixel(image, x, y, 'r');
    int radius = (int)ceil(step->values[0] * (sharpens ? 3 : 2));
    double sums[3] = {0};
    double total = 0;
    for (int j = -radius; j <= radius; j++) {
        for (int i = -radius; i <= radius; i++) {
            const double *n = ref_pixel(image, x + i, y + j, step->edge);
            double apart = 0;
            for (int c = 0; !sharpens && c < 3; c++)
                apart += pow(faded(centre, n, c) - centre[c], 2);
            double weight = bell(i * i + j * j, step->values[0]) * bell(apart, step->values[1]);
            for (int c = 0; c < 3; c++)
                sums[c] += weight * faded(centre, n, c);
            total += weight;
        }
    }
    for (int c = 0; c < 3 && centre[3] > 0; c++)
        result[c] = sharpens ? centre[c] + step->values[1] * (centre[c] - sums[c] / total)
                             : sums[c] / total;
    return sharpens ? 1 + step->values[1] : 1;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double rank(const RefImage *image, const RefStep *step, int x, int y, double result[4]) {
    const double *centre = ref_pixel(image, x, y, 'r');
    int radius = (int)step->values[0];
    int side = 2 * radius + 1;
    double *samples = calloc((size_t)side * side, sizeof *samples);
    for (int c = 0; c < 3 && centre[3] > 0; c++) {
        for (int i = 0; i < side * side; i++) {
            samples[i] = faded(
                centre, ref_pixel(image, x - radius + i % side, y - radius + i / side, step->edge),
                c);
            result[c] = (step->kind == REF_ERODE ? fmin : fmax)(result[c], samples[i]);
        }
        if (step->kind == REF_MEDIAN) {
            qsort(samples, (size_t)side * side, sizeof *samples, compare_doubles);
            result[c] = samples[side * side / 2];
        }
    }
    free(samples);
    return 1;
}

static double filter(const RefImage *image, const RefStep *step, int x, int y, double result[4]) {
    switch (step->kind) {
    case REF_KERNEL: return convolve(image, step, x, y, result);
    case REF_EDGES: return sobel(image, step->edge, x, y, result);
    case REF_BLUR:
    case REF_BOX_BLUR: return blur(image, step, x, y, result);
    case REF_PIXELATE: return pixelate(image, (int)step->values[0], x, y, result);
    case REF_SHARPEN:
    case REF_BILATERAL: return weigh_faded(image, step, x, y, result);
    default: return rank(image, step, x, y, result);
    }
}

static bool obscures(const RefStep *step) {
    if (step->kind != REF_KERNEL)
        return step->kind != REF_EDGES && step->kind != REF_SHARPEN &&
               step->values[0] > (step->kind == REF_PIXELATE);
    int positive = 0;
    for (int i = 0; i < step->width * step->height; i++) {
        if (step->values[i] < 0)
            return false;
        positive += step->values[i] > 0;
    }
    return positive > 1;
}

double ref_near(const RefImage *image, const RefStep *step, int x, int y, double result[4]) {
    double gain = filter(image, step, x, y, result);
    if (result[3] == 0 && obscures(step))
        result[0] = result[1] = result[2] = 0;
    return gain;
}
