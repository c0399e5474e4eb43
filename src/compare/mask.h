// The pixels that a comparison leaves out.
#pragma once

#include "compare/input_image.h"
#include "compare/strip_pair.h"

// A mask has one bit for each pixel, and can serve many pairs at once. A zeroed Mask leaves nothing
// out.
typedef struct {
    int width, height;
    uint8_t *bits;
} Mask;

// Loads a mask from an image, whose opaque white pixels are the ones to leave out. Free the mask
// even after a failure.
bool mask_load(Mask *mask, const char *path, int64_t max_pixels, Error *error);
void mask_free(Mask *mask);

// Marks what the mask and the rules leave out of row `y`, and gives those pixels of the actual
// image the golden's values, so that no measure sees them. Returns how many there are. Other
// threads may be reading the decoded row, so a row that must change is first copied to `copy`,
// which takes its place in the plane. `copy_bytes` is the size of a whole row of the actual image.
int mask_leave_out(const Mask *mask, const Rules *rules, const StripPair *strip_pair, int y,
                   uint8_t *copy, size_t copy_bytes);
