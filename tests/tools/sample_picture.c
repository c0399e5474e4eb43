// sample-picture WIDTH HEIGHT > picture.ppm
// Draws hills and a lake at sunset, with the gradients, edges and grain of a photograph.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double red, green, blue;
} Rgb;

static double hash(int x, int y) {
    uint32_t h = (uint32_t)x * 0x9E3779B1U ^ (uint32_t)y * 0x85EBCA77U;
    h = (h ^ h >> 15) * 0x2C1B3C6DU;
    h = (h ^ h >> 13) * 0x297A2D39U;
    return (h ^ h >> 16) / 4294967296.0;
}

static double ease(double t) {
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return t * t * (3 - 2 * t);
}

static double noise(double x, double y) {
    int left = (int)floor(x);
    int top = (int)floor(y);
    double u = ease(x - left);
    double v = ease(y - top);
    return (hash(left, top) * (1 - u) + hash(left + 1, top) * u) * (1 - v) +
           (hash(left, top + 1) * (1 - u) + hash(left + 1, top + 1) * u) * v;
}

static double fractal(double x, double y, int octaves) {
    double sum = 0;
    for (int i = 0; i < octaves; i++)
        sum += noise(x * (1 << i), y * (1 << i) + 17 * i) / (2 << i);
    return sum;
}

static Rgb mix(Rgb a, Rgb b, double t) {
    return (Rgb){a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t,
                 a.blue + (b.blue - a.blue) * t};
}

// x and y are in picture heights, from the top middle.
static Rgb above_water(double x, double y) {
    static const Rgb hills[] = {{.62, .42, .52}, {.36, .28, .45}, {.13, .24, .24}};
    for (int i = 2; i >= 0; i--) {
        if (y < 0.24 + 0.13 * i + (0.36 - 0.07 * i) * fractal(x * (2 + i) + 9, 40 * i, 7))
            continue;
        double shade = fractal(x * 30 * (i + 1), y * 45 * (i + 1), 4);
        return mix(hills[i], (Rgb){.9, .62, .35}, shade * shade * (0.2 + 0.15 * i));
    }
    Rgb sky = mix((Rgb){.13, .3, .62}, (Rgb){1, .66, .36}, ease(y / 0.5));
    sky = mix(sky, (Rgb){1, .84, .78}, 0.8 * ease(fractal(x * 3 + 5, y * 14, 6) * 3.5 - 1.7));
    double from_sun = hypot(x - 0.27, y - 0.3);
    return mix(sky, (Rgb){1, .97, .8},
               fmax(ease((0.05 - from_sun) * 300), 0.7 * exp(-from_sun * 9)));
}

static Rgb scene(double x, double y) {
    const double shore = 0.7;
    if (y < shore)
        return above_water(x, y);
    double ripple = fractal(x * 14, y * 170, 3) - 0.44;
    return mix(above_water(x + ripple * 0.03, shore - (y - shore) * 1.8 + ripple * 0.05),
               (Rgb){.05, .15, .28}, 0.3);
}

int main(int count, char **words) {
    int width = count == 3 ? (int)strtol(words[1], NULL, 10) : 0;
    int height = count == 3 ? (int)strtol(words[2], NULL, 10) : 0;
    if (width < 1 || height < 1) {
        fputs("usage: sample-picture WIDTH HEIGHT > picture.ppm\n", stderr);
        return 2;
    }
    printf("P6\n%d %d\n255\n", width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Rgb color = scene((x - width / 2.0) / height, (double)y / height);
            double grain = 6 * hash(x, y);
            putchar((int)(color.red * 249 + grain));
            putchar((int)(color.green * 249 + grain));
            putchar((int)(color.blue * 249 + grain));
        }
    }
    return fflush(stdout) != 0;
}
