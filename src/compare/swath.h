// Some rows of both images in one pixel format, and what is found in them.
#pragma once

#include "compare/rules.h"
#include "image/rectangle.h"

// What became of a pixel. The low bits are left for its shade in the picture.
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

typedef struct {
    uint8_t *data;
    size_t stride;
    int first; // the row at `data`
} Plane;

static inline uint8_t *plane_row(const Plane *plane, int y) {
    return plane->data + (size_t)(y - plane->first) * plane->stride;
}

typedef struct {
    Span rows;          // to measure; the planes also hold as many around them as measures reach
    int width, height;  // of what both images cover
    PixelFormat format; // of both sides
    Plane sides[SIDES]; // they may be the same memory
    Plane marks;        // a Mark for each pixel
} Swath;

static inline const uint8_t *swath_pixel(const Swath *swath, Side side, int x, int y) {
    return plane_row(&swath->sides[side], y) + row_bytes(swath->format, x);
}

// Byte for byte.
static inline bool swath_is_equal(const Swath *swath, Span columns, int y) {
    const uint8_t *golden = swath_pixel(swath, GOLDEN, columns.first, y);
    const uint8_t *actual = swath_pixel(swath, ACTUAL, columns.first, y);
    return golden == actual ||
           memcmp(golden, actual, row_bytes(swath->format, span_length(columns))) == 0;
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
