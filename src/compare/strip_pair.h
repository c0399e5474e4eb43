// The same rows of both images in one pixel format, and the results of measuring them.
#pragma once

#include "compare/rules.h"
#include "image/rectangle.h"

// The result of comparing a pixel. The low bits are left for its shade in the picture of the
// differences.
typedef enum {
    MARK_NONE = 0x00,
    MARK_IN_LINE = 0x20,   // at the height of a lone difference
    MARK_NEAR = 0x40,      // beside a difference
    MARK_NEAR_LONE = 0x60, // beside a lone one
    MARK_IGNORED = 0x80,
    MARK_EXCUSED = 0xA0,
    MARK_UNMATCHED = 0xC0, // outside one of the images
    MARK_DIFFERENT = 0xE0,
} Mark;

// Some rows of an image, which need not follow each other in memory.
typedef struct {
    const uint8_t **rows;
    int first; // the number of rows[0]
} Plane;

static inline const uint8_t *plane_row(const Plane *plane, int y) {
    return plane->rows[y - plane->first];
}

// The same for rows of marks, which are written.
typedef struct {
    uint8_t **rows;
    int first;
} MarkPlane;

static inline uint8_t *mark_row(const MarkPlane *marks, int y) {
    return marks->rows[y - marks->first];
}

typedef struct {
    Span rows;          // to measure; the planes also hold the neighbours that measures read
    int width, height;  // of what both images cover
    PixelFormat format; // of both sides
    Plane sides[SIDES]; // they may be the same memory
    MarkPlane marks;    // a Mark for each pixel
} StripPair;

static inline const uint8_t *strip_pair_pixel(const StripPair *strip_pair, Side side, int x,
                                              int y) {
    return plane_row(&strip_pair->sides[side], y) + row_bytes(strip_pair->format, x);
}

// Returns whether `columns` of row `y` have the same bytes in both images.
static inline bool strip_pair_is_equal(const StripPair *strip_pair, Span columns, int y) {
    const uint8_t *golden = strip_pair_pixel(strip_pair, GOLDEN, columns.first, y);
    const uint8_t *actual = strip_pair_pixel(strip_pair, ACTUAL, columns.first, y);
    return golden == actual ||
           memcmp(golden, actual, row_bytes(strip_pair->format, span_length(columns))) == 0;
}

// Colour and alpha are measured apart, so that an opaque alpha channel flatters nothing.
enum { OF_COLOR, OF_ALPHA, PARTS };

typedef struct {
    int64_t compared, different; // pixels
    int max_error;               // of 65535
    Rectangle bounds;            // of those that are different
    double squared_error[PARTS]; // for samples from 0 to 1, averaged over the channels
    int64_t windows;             // of SSIM
    double ssim_loss[PARTS];
} Tally;
