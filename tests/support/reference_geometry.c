// The steps that move pixels. Transforms are followed point by point, without multiplying matrices.
#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double x, y;
} Point;

// Gives `image` a canvas of its background, and returns what it was.
static RefImage renew(RefImage *image, int width, int height) {
    RefImage old = *image;
    image->width = width;
    image->height = height;
    image->pixels = calloc((size_t)width * height, sizeof *image->pixels);
    for (size_t i = 0; i < (size_t)width * height; i++)
        memcpy(image->pixels[i], image->background, sizeof image->background);
    return old;
}

static double *pixel_at(const RefImage *image, int x, int y) {
    return image->pixels[(size_t)y * image->width + x];
}

static void crop_or_flip(RefImage *image, const RefStep *step) {
    const double *v = step->values;
    bool crops = step->kind == REF_CROP;
    int left = crops ? (int)fmax(v[2], 0) : 0;
    int top = crops ? (int)fmax(v[3], 0) : 0;
    RefImage old = crops ? renew(image, (int)fmin(v[0] + v[2], image->width) - left,
                                 (int)fmin(v[1] + v[3], image->height) - top)
                         : renew(image, image->width, image->height);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            memcpy(pixel_at(image, x, y),
                   pixel_at(&old, !crops && v[0] == 0 ? old.width - 1 - x : left + x,
                            !crops && v[0] == 1 ? old.height - 1 - y : top + y),
                   sizeof *old.pixels);
    free(old.pixels);
}

static double sinc(double x) {
    return x == 0 ? 1 : sin(M_PI * x) / (M_PI * x);
}

// The weight of source pixel `i` for pixel `at` of a side that goes from `from` to `to` pixels.
static double resize_weight(int filter, int i, int at, int from, int to) {
    double pitch = (double)from / to;
    double x = fabs(i + 0.5 - (at + 0.5) * pitch) / fmax(pitch, 1);
    const double b = 1 / 3.0, c = 1 / 3.0;
    if (filter == 4 || from == to)
        return i == (2 * (int64_t)at + 1) * from / (2 * (int64_t)to);
    if (filter == 0)
        return x < 3 ? sinc(x) * sinc(x / 3) : 0;
    if (filter == 1 && x < 1)
        return (12 - 9 * b - 6 * c) * pow(x, 3) + (-18 + 12 * b + 6 * c) * x * x + 6 - 2 * b;
    if (filter == 1)
        return x < 2 ? (-b - 6 * c) * pow(x, 3) + (6 * b + 30 * c) * x * x +
                           (-12 * b - 48 * c) * x + 8 * b + 24 * c
                     : 0;
    return filter == 2 ? fmax(1 - x, 0)
                       : fmax(fmin(i + 1, (at + 1) * pitch) - fmax(i, at * pitch), 0);
}

static void resize_pixel(const RefImage *old, int filter, const int to[2], int x, int y,
                         double result[4]) {
    double pitch[2] = {(double)old->width / to[0], (double)old->height / to[1]};
    RefMean mean = {0};
    for (int j = (int)((y - 3) * pitch[1]) - 4; j < (y + 4) * pitch[1] + 4; j++) {
        double down = resize_weight(filter, j, y, old->height, to[1]);
        for (int i = (int)((x - 3) * pitch[0]) - 4; down != 0 && i < (x + 4) * pitch[0] + 4; i++)
            ref_mean_add(&mean, old, ref_pixel(old, i, j, 'r'),
                         down * resize_weight(filter, i, x, old->width, to[0]));
    }
    ref_mean_result(&mean, old, result);
}

// Its values are the width, the height, the fit and the filter.
static void resize(RefImage *image, const double *v) {
    enum { INSIDE, COVER, PAD, FILL };
    int to[2] = {(int)v[0], (int)v[1]};
    bool is_wider = v[0] * image->height > v[1] * image->width;
    if (v[2] != FILL && is_wider == (v[2] == COVER))
        to[1] = (int)fmax(round(image->height * v[0] / image->width), 1);
    else if (v[2] != FILL)
        to[0] = (int)fmax(round(image->width * v[1] / image->height), 1);
    RefImage old = v[2] == INSIDE ? renew(image, to[0], to[1]) : renew(image, (int)v[0], (int)v[1]);
    int left = (image->width - to[0]) / 2;
    int top = (image->height - to[1]) / 2;
    for (int y = MAX(top, 0); y < MIN(top + to[1], image->height); y++)
        for (int x = MAX(left, 0); x < MIN(left + to[0], image->width); x++)
            resize_pixel(&old, (int)v[3], to, x - left, y - top, pixel_at(image, x, y));
    free(old.pixels);
}

static Point turned(Point point, double degrees) {
    double angle = degrees / 180 * M_PI;
    return (Point){point.x * cos(angle) - point.y * sin(angle),
                   point.x * sin(angle) + point.y * cos(angle)};
}

static Point box_around(Point size, double degrees) {
    Point a = turned(size, degrees);
    Point b = turned((Point){size.x, -size.y}, degrees);
    return (Point){fmax(fabs(a.x), fabs(b.x)), fmax(fabs(a.y), fabs(b.y))};
}

// Where a step takes a point, and the canvas.
static Point moved(const RefStep *step, Point p, Point *canvas) {
    const double *v = step->values;
    Point middle = {canvas->x / 2, canvas->y / 2};
    Point away = {p.x - middle.x, p.y - middle.y};
    switch (step->kind) {
    case REF_ROTATE:
        *canvas = box_around(*canvas, v[0]);
        *canvas = (Point){round(canvas->x), round(canvas->y)};
        return (Point){turned(away, v[0]).x + canvas->x / 2, turned(away, v[0]).y + canvas->y / 2};
    case REF_TRANSLATE: return (Point){p.x + v[0], p.y + v[1]};
    case REF_SCALE: return (Point){middle.x + away.x * v[0], middle.y + away.y * v[1]};
    case REF_CAMERA:
        *canvas = v[3] > 0 ? (Point){v[3], v[4]} : *canvas;
        return (Point){(p.x - v[0]) * v[2], (p.y - v[1]) * v[2]};
    default: return (Point){v[0] * p.x + v[2] * p.y + v[4], v[1] * p.x + v[3] * p.y + v[5]};
    }
}

// Where the source's corner lands, and one pixel's steps across and down from there.
typedef struct {
    Point corner, across, down;
} Footing;

static double clamp01(double value) {
    return fmin(fmax(value, 0), 1);
}

// The source under a pixel. Returns how much of the pixel it covers.
static double look(const RefImage *source, Footing footing, int x, int y, double result[4]) {
    double area = footing.across.x * footing.down.y - footing.across.y * footing.down.x;
    Point p = {x + 0.5 - footing.corner.x, y + 0.5 - footing.corner.y};
    double u = (p.x * footing.down.y - p.y * footing.down.x) / area;
    double v = (p.y * footing.across.x - p.x * footing.across.y) / area;
    Point pitch = {hypot(footing.down.x, footing.down.y) / fabs(area),
                   hypot(footing.across.x, footing.across.y) / fabs(area)};
    Point radius = {fmax(pitch.x, 1), fmax(pitch.y, 1)};
    double covered =
        (clamp01(u / pitch.x + 0.5) + clamp01((source->width - u) / pitch.x + 0.5) - 1) *
        (clamp01(v / pitch.y + 0.5) + clamp01((source->height - v) / pitch.y + 0.5) - 1);
    if (covered <= 0)
        return 0;
    RefMean mean = {0};
    for (int j = (int)(v - radius.y) - 1; j < v + radius.y; j++)
        for (int i = (int)(u - radius.x) - 1; i < u + radius.x; i++)
            ref_mean_add(&mean, source, ref_pixel(source, i, j, 'r'),
                         fmax(radius.x - fabs(i + 0.5 - u), 0) *
                             fmax(radius.y - fabs(j + 0.5 - v), 0));
    ref_mean_result(&mean, source, result);
    return covered;
}

// `share` of `over`, and so much of `under`.
static void mix(double under[4], double rest, const double over[4], double share) {
    double alpha = share + rest * under[3];
    for (int c = 0; c < 3 && alpha > 0; c++)
        under[c] = (share * over[c] + rest * under[3] * under[c]) / alpha;
    under[3] = alpha;
}

void ref_transform(RefImage *image, const RefStep *steps, int count) {
    Point points[3] = {{0, 0}, {1, 0}, {0, 1}};
    Point canvas;
    for (int k = 0; k < 3; k++) {
        canvas = (Point){image->width, image->height};
        for (int i = 0; i < count; i++)
            points[k] =
                steps[i].kind == REF_LINEAR ? points[k] : moved(&steps[i], points[k], &canvas);
    }
    Footing footing = {points[0],
                       {points[1].x - points[0].x, points[1].y - points[0].y},
                       {points[2].x - points[0].x, points[2].y - points[0].y}};
    RefImage old = renew(image, (int)canvas.x, (int)canvas.y);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            double seen[4] = {0};
            double covered = look(&old, footing, x, y, seen);
            mix(pixel_at(image, x, y), 1 - covered, seen, covered * seen[3]);
        }
    }
    free(old.pixels);
}

// Its values are the anchor, x, y, scale, angle, opacity and mode, and then its pixels.
static void overlay(RefImage *image, const RefStep *step) {
    const double *v = step->values;
    RefImage top = {step->width, step->height, (double(*)[4])(v + REF_OVERLAY_PIXELS),
                    .in_linear_light = image->in_linear_light};
    Point size = {top.width * v[3], top.height * v[3]};
    Point box = box_around(size, v[4]);
    Point room = {image->width - box.x, image->height - box.y};
    const double lefts[] = {v[1], floor(room.x / 2 + 1e-9) + v[1], room.x - v[1]};
    const double tops[] = {v[2], floor(room.y / 2 + 1e-9) + v[2], room.y - v[2]};
    Point half = turned((Point){size.x / 2, size.y / 2}, v[4]);
    Footing footing = {
        {lefts[(int)v[0] % 3] + box.x / 2 - half.x, tops[(int)v[0] / 3] + box.y / 2 - half.y},
        turned((Point){v[3], 0}, v[4]),
        turned((Point){0, v[3]}, v[4])};
    for (int i = 0; i < image->width * image->height; i++) {
        double *under = image->pixels[i];
        double over[4] = {0};
        double alpha = v[5] * look(&top, footing, i % image->width, i / image->width, over);
        alpha *= over[3];
        for (int c = 0; c < 3; c++) {
            const double modes[] = {over[c], under[c] * over[c], 1 - (1 - under[c]) * (1 - over[c]),
                                    fabs(under[c] - over[c])};
            over[c] += under[3] * (modes[(int)v[6]] - over[c]);
        }
        mix(under, 1 - alpha, over, alpha);
    }
}

void ref_geometry(RefImage *image, const RefStep *step) {
    if (step->kind == REF_RESIZE)
        resize(image, step->values);
    else if (step->kind == REF_OVERLAY)
        overlay(image, step);
    else
        crop_or_flip(image, step);
}
