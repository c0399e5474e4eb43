// What an image's sample values mean.
#pragma once

#include "image/color/color.h"
#include "image/color/color_tags.h"
#include "image/pixels.h"

// What a file format can say about colour.
typedef enum { HOLDS_NO_COLOR, HOLDS_ICC, HOLDS_ANY_COLOR } ColorCapacity;

// Drops a profile that is damaged or is not for `colors` channels, which viewers ignore too.
bool color_space_vet(ColorSpace *space, int colors, Error *error);

bool color_space_is_srgb(const ColorSpace *space, int colors, bool *is_srgb, Error *error);

// Whether a file with `capacity` can say all that `space` means, with ICC alone if need be.
bool color_space_fits(const ColorSpace *space, int colors, ColorCapacity capacity, bool *fits,
                      Error *error);

// Names the space for a message: "sRGB", the profile's own name, or the cICP or gamma values.
void color_space_name(const ColorSpace *space, int colors, char *name, size_t size);

// Returns 1 if the space has a gray profile, else 3.
int color_space_colors(const ColorSpace *space);

// Finds whether samples of `colors` channels mean the same in both spaces.
bool color_spaces_agree(const ColorSpace *a, const ColorSpace *b, int colors, bool *agree,
                        Error *error);

// Replaces RGB colours of `from` by those that look the same in `to`, which has `colors` channels.
bool color_space_convert(const ColorSpace *from, const ColorSpace *to, int colors, Color *pixels,
                         size_t count, Error *error);
