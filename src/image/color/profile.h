// Colour spaces as Little CMS profiles, for the files of image/.
#pragma once

#include "base/memory.h"
#include "image/color/color_tags.h"
#include "image/pixels.h"

#include <errno.h>
#include <lcms2.h>

// Put profile_begin() and profile_end() around each use of Little CMS that affects pixels, because
// the library may answer wrongly once it is out of memory.
void profile_begin(void);

static inline bool profile_end(Error *error) {
    return errno != ENOMEM || FAIL_MEMORY(error);
}

// Makes an sRGB profile, for `colors` of 1 or 3.
cmsHPROFILE profile_srgb(int colors);

// Makes the space's profile, or returns NULL if the space cannot be converted.
cmsHPROFILE profile_of(const ColorSpace *space, int colors);

// Takes ownership of both profiles, either of which may be NULL; the result is then NULL too.
cmsHTRANSFORM profile_transform(cmsHPROFILE from, uint32_t from_format, cmsHPROFILE to,
                                uint32_t to_format, uint32_t flags);

// Little CMS's name for a pixel format. CMYK is stored as in Adobe's JPEGs: 0 is full ink.
uint32_t profile_pixel_format(PixelFormat format);
