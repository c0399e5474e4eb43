#include "plan/warp_tiles.h"

#include <math.h>

#include "effect/glsl_in_c.h"

// At the first distance an edge cannot affect any tile; the second is beyond any image.
#define FAR 16384
#define BEYOND (16.0 * MAX_SIDE)

// The linear form x * of_x + y * of_y + constant, for the indices of an output pixel.
typedef struct {
    double of_x, of_y, constant;
} Linear;

static Linear at_middles(double of_x, double of_y, double constant) {
    return (Linear){of_x, of_y, constant + (of_x + of_y) / 2};
}

// Gives how far a pixel is inside the source's left, top, right or bottom edge.
static Linear distance_inside(const Warp *warp, Shape source, int edge) {
    const double *along = warp->to_source.rows[edge % 2];
    const double *depth = warp->to_source.rows[2];
    double side = edge % 2 ? source.height : source.width;
    double line[3];
    for (int i = 0; i < 3; i++)
        line[i] = edge < 2 ? along[i] : side * depth[i] - along[i];
    double length = sqrt(line[0] * line[0] + line[1] * line[1]);
    if (warp->covers_whole || fabs(line[2]) >= length * BEYOND)
        return (Linear){0, 0, warp->covers_whole || line[2] > 0 ? BEYOND : -BEYOND};
    return at_middles(line[0] / length, line[1] / length, line[2] / length);
}

typedef struct {
    double points[12][2];
    int count;
} Polygon;

// Clips the area to the part in which the source may cover pixels at all.
static Polygon clip(const Polygon *polygon, Linear inside) {
    Polygon result = {.count = 0};
    for (int i = 0; i < polygon->count && result.count + 2 <= COUNT(result.points); i++) {
        const double *from = polygon->points[i];
        const double *to = polygon->points[(i + 1) % polygon->count];
        double before = from[0] * inside.of_x + from[1] * inside.of_y + inside.constant + 0.51;
        double after = to[0] * inside.of_x + to[1] * inside.of_y + inside.constant + 0.51;
        if (before >= 0)
            memcpy(result.points[result.count++], from, 2 * sizeof *from);
        if ((before >= 0) == (after >= 0))
            continue;
        for (int k = 0; k < 2; k++)
            result.points[result.count][k] =
                from[k] + (to[k] - from[k]) * before / (before - after);
        result.count++;
    }
    return result;
}

Rectangle warp_source_box(const Warp *warp, Shape source, Rectangle part) {
    Polygon polygon = {{{part.left, part.top},
                        {part.right - 1, part.top},
                        {part.right - 1, part.bottom - 1},
                        {part.left, part.bottom - 1}},
                       4};
    for (int edge = 0; edge < 4; edge++)
        polygon = clip(&polygon, distance_inside(warp, source, edge));
    const int sides[2] = {source.width, source.height};
    Rectangle box = {0};
    for (int i = 0; i < polygon.count; i++) {
        double point[2] = {polygon.points[i][0] + 0.5, polygon.points[i][1] + 0.5};
        if (!(matrix_apply(&warp->to_source, point) > 0))
            return (Rectangle){0, 0, source.width, source.height};
        int ends[2][2];
        for (int k = 0; k < 2; k++) {
            double reach = ceil(warp->radius[k]) + 1;
            ends[k][0] = (int)CLAMP(point[k] - reach, 0, sides[k] - 1);
            ends[k][1] = (int)CLAMP(point[k] + reach, 0, sides[k] - 1) + 1;
        }
        box = rectangle_union(box, (Rectangle){ends[0][0], ends[1][0], ends[0][1], ends[1][1]});
    }
    return box;
}

// A linear form with 32 fractional bits. Its terms are rounded for the whole image, so that every
// tile gets the same coordinates.
typedef struct {
    int64_t terms[3]; // its value at the tile's corner, and its steps in x and y
} Fixed;

static Fixed fix(Linear linear, Rectangle tile) {
    int64_t of_x = llrint(ldexp(linear.of_x, 32));
    int64_t of_y = llrint(ldexp(linear.of_y, 32));
    return (Fixed){
        {llrint(ldexp(linear.constant, 32)) + of_x * tile.left + of_y * tile.top, of_x, of_y}};
}

static Ramp ramp_of(Fixed fixed) {
    const int64_t *terms = fixed.terms;
    return (Ramp){int(terms[0] >> 16),    int(terms[1] >> 16),    int(terms[2] >> 16),
                  int(terms[0] & 0xffff), int(terms[1] & 0xffff), int(terms[2] & 0xffff)};
}

static Ramp edge_ramp(const Warp *warp, Shape source, int edge, Rectangle tile) {
    Fixed distance = fix(distance_inside(warp, source, edge), tile);
    distance.terms[0] = CLAMP(distance.terms[0], -((int64_t)FAR << 32), (int64_t)FAR << 32);
    return ramp_of(distance);
}

// `origin` gets the pixel of the source that the ramp counts from.
static Ramp place_ramp(const double row[3], int side, Rectangle tile, int *origin) {
    // Only a side of one pixel can have steps so long as to overflow, and it needs none.
    if (side == 1)
        return (Ramp){0};
    // The shader truncates a coordinate to 16 fractional bits, and this offset turns that into
    // rounding.
    Fixed place = fix(at_middles(row[0], row[1], row[2] - 0.5 + 0x1p-17), tile);
    *origin = int(place.terms[0] >> 32);
    place.terms[0] &= 0xffffffff;
    return ramp_of(place);
}

static MatrixRow matrix_row(const double row[3]) {
    return (MatrixRow){float(row[0]), float(row[1]), float(row[2])};
}

void warp_uniforms(const Warp *warp, Shape source, Rectangle tile, Rectangle held,
                   WarpUniforms *uniforms) {
    *uniforms = (WarpUniforms){
        .left = edge_ramp(warp, source, 0, tile),
        .top = edge_ramp(warp, source, 1, tile),
        .right = edge_ramp(warp, source, 2, tile),
        .bottom = edge_ramp(warp, source, 3, tile),
        .falloff_x = int(lrint((1 << 29) / warp->radius[0])),
        .falloff_y = int(lrint((1 << 29) / warp->radius[1])),
        .reach_x = int(ceil(warp->radius[0])),
        .reach_y = int(ceil(warp->radius[1])),
    };
    const Matrix *to_source = &warp->to_source;
    if (matrix_is_affine(to_source)) {
        uniforms->place_x = place_ramp(to_source->rows[0], source.width, tile, &uniforms->origin_x);
        uniforms->place_y =
            place_ramp(to_source->rows[1], source.height, tile, &uniforms->origin_y);
        uniforms->origin_x -= held.left;
        uniforms->origin_y -= held.top;
        return;
    }
    Matrix matrix =
        matrix_then(matrix_then(matrix_translation(tile.left + 0.5, tile.top + 0.5), *to_source),
                    matrix_translation(-held.left - 0.5, -held.top - 0.5));
    uniforms->row_x = matrix_row(matrix.rows[0]);
    uniforms->row_y = matrix_row(matrix.rows[1]);
    uniforms->row_depth = matrix_row(matrix.rows[2]);
}
