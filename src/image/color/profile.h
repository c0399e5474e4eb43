// Colour spaces as Little CMS profiles, for the files of image/.
#pragma once

#include "base/memory.h"
#include "image/color/color_tags.h"
#include "image/pixels.h"

#include <errno.h>
#include <lcms2.h>

// Brackets each use that decides pixels: the library may answer wrongly once it is out of memory.
void profile_begin(void);

static inline bool profile_end(Error *error) {
    return errno != ENOMEM || FAIL_MEMORY(error);
}

// `colors` is 1 or 3.
cmsHPROFILE profile_srgb(int colors);

// NULL if the space cannot be converted.
cmsHPROFILE profile_of(const ColorSpace *space, int colors);

// Takes both profiles, either of which may be NULL.
cmsHTRANSFORM profile_transform(cmsHPROFILE from, uint32_t from_format, cmsHPROFILE to,
                                uint32_t to_format, uint32_t flags);

// Little CMS's name for a pixel format. CMYK is stored as in Adobe's JPEGs: 0 is full ink.
uint32_t profile_pixel_format(PixelFormat format);
