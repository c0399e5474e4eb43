#include "compare/perceptual.h"

#include "base/cpu.h"

// The largest distance that two colours can have.
#define FULL_DISTANCE 35215.0

typedef struct {
    int x, y;
} Point;

// A pixel's samples, from 0 to 255.
typedef struct {
    double color[3];
    double alpha;
} Levels;

INLINE double level_at(const uint8_t *pixel, int depth, int channel) {
    return depth == 8 ? pixel[channel] : sample_load(pixel, 16, channel) / 257.0;
}

INLINE Levels levels_at(const StripPair *strip_pair, PixelFormat format, Side side, Point point) {
    const uint8_t *pixel =
        plane_row(&strip_pair->sides[side], point.y) + row_bytes(format, point.x);
    Levels levels = {.alpha = format.alpha ? level_at(pixel, format.depth, format.colors) : 255};
    for (int c = 0; c < 3; c++)
        levels.color[c] = level_at(pixel, format.depth, format.colors == 3 ? c : 0);
    return levels;
}

// Returns `a` minus `b`. Translucent pixels are first laid over a pattern, sampled at `point`, so
// that no single colour can pass for transparent.
INLINE Levels subtract(const StripPair *strip_pair, Levels a, Levels b, Point point) {
    static const double periods[] = {1, 1.618033988749895, 2.618033988749895};
    Levels change = {.alpha = a.alpha - b.alpha};
    bool is_opaque = a.alpha == 255 && b.alpha == 255;
    for (int c = 0; c < 3; c++) {
        if (is_opaque) {
            change.color[c] = a.color[c] - b.color[c];
            continue;
        }
        double offset = 4 * ((double)point.y * strip_pair->width + point.x);
        int under = 48 + 159 * (int)((int64_t)(offset / periods[c]) % 2);
        change.color[c] =
            (a.color[c] * a.alpha - b.color[c] * b.alpha - under * change.alpha) / 255;
    }
    return change;
}

INLINE double weigh(Levels change, double red, double green, double blue) {
    return change.color[0] * red + change.color[1] * green + change.color[2] * blue;
}

INLINE double brightness(Levels change) {
    return weigh(change, 0.29889531, 0.58662247, 0.11448223);
}

INLINE double distance(Levels change) {
    double y = brightness(change);
    double i = weigh(change, 0.59597799, -0.27417610, -0.32180189);
    double q = weigh(change, 0.21147017, -0.52261711, 0.31114694);
    return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
}

// The neighbours are listed column by column as in pixelmatch, because the first of equal ones
// wins.
static const Point neighbours[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                   {0, 1},   {1, -1}, {1, 0},  {1, 1}};

INLINE bool find_neighbour(const StripPair *strip_pair, Point centre, int index, Point *neighbour) {
    *neighbour = (Point){centre.x + neighbours[index].x, centre.y + neighbours[index].y};
    return (unsigned)neighbour->x < (unsigned)strip_pair->width &&
           (unsigned)neighbour->y < (unsigned)strip_pair->height;
}

// The border counts as one neighbour that is alike.
INLINE bool is_on_border(const StripPair *strip_pair, Point point) {
    return point.x == 0 || point.y == 0 || point.x == strip_pair->width - 1 ||
           point.y == strip_pair->height - 1;
}

INLINE bool is_flat_in(const StripPair *strip_pair, PixelFormat format, Side side, Point centre) {
    const Plane *plane = &strip_pair->sides[side];
    const uint8_t *pixel = plane_row(plane, centre.y) + row_bytes(format, centre.x);
    int alike = is_on_border(strip_pair, centre);
    Point other;
    for (int i = 0; i < COUNT(neighbours) && alike < 3; i++)
        alike += find_neighbour(strip_pair, centre, i, &other) &&
                 memcmp(pixel, plane_row(plane, other.y) + row_bytes(format, other.x),
                        pixel_bytes(format)) == 0;
    return alike >= 3;
}

INLINE bool is_flat(const StripPair *strip_pair, PixelFormat format, Point centre) {
    return is_flat_in(strip_pair, format, GOLDEN, centre) &&
           is_flat_in(strip_pair, format, ACTUAL, centre);
}

// A pixel is anti-aliased if it lies on a slope between a darker and a brighter pixel, one of which
// belongs to a flat area.
INLINE bool is_antialiased(const StripPair *strip_pair, PixelFormat format, Side side,
                           Point centre) {
    Levels own = levels_at(strip_pair, format, side, centre);
    int alike = is_on_border(strip_pair, centre);
    double most_above = 0, most_below = 0;
    Point darkest = centre, brightest = centre, other;
    for (int i = 0; i < COUNT(neighbours) && alike <= 2; i++) {
        if (!find_neighbour(strip_pair, centre, i, &other))
            continue;
        double above = brightness(
            subtract(strip_pair, own, levels_at(strip_pair, format, side, other), centre));
        alike += above == 0;
        if (above > most_above) {
            most_above = above;
            darkest = other;
        } else if (above < most_below) {
            most_below = above;
            brightest = other;
        }
    }
    return alike <= 2 && most_above > 0 && most_below < 0 &&
           (is_flat(strip_pair, format, darkest) || is_flat(strip_pair, format, brightest));
}

INLINE bool differs(const StripPair *strip_pair, PixelFormat format, Point point,
                    const Rules *rules) {
    double threshold = rules->threshold.value;
    Levels change = subtract(strip_pair, levels_at(strip_pair, format, GOLDEN, point),
                             levels_at(strip_pair, format, ACTUAL, point), point);
    if (distance(change) <= FULL_DISTANCE * threshold * threshold)
        return false;
    for (Side side = GOLDEN; side < SIDES && !rules->includes_antialiased; side++)
        if (is_antialiased(strip_pair, format, side, point))
            return false;
    return true;
}

bool perceptual_differs(const StripPair *strip_pair, int x, int y, const Rules *rules) {
    // The usual formats of screenshots get specialised code.
    if (formats_equal(strip_pair->format, format_of_channels(3, 8)))
        return differs(strip_pair, format_of_channels(3, 8), (Point){x, y}, rules);
    if (formats_equal(strip_pair->format, format_of_channels(4, 8)))
        return differs(strip_pair, format_of_channels(4, 8), (Point){x, y}, rules);
    return differs(strip_pair, strip_pair->format, (Point){x, y}, rules);
}

// Distance grows as the square of the change. Errors in colour and in alpha can add up.
int perceptual_safe_error(double threshold, bool has_alpha) {
    return (int)(threshold * 65535 / (has_alpha ? 2 : 1));
}
