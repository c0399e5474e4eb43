// What a reader does about damage that leaves something to show.
#pragma once

#include "codec/codec.h"

// `error` describes the damage. If the reader salvages, the first damage becomes its warning and
// this returns true. Otherwise `error` is made to point to --salvage.
bool salvage_damage(Reader *reader, bool salvages, Error *error);

// Appends the hint, unless it is there. It gives a whole command, because compare, --in-place and
// the images of steps meet damage too, and have no such option.
void salvage_add_hint(Error *error);

// Fills rows that the file does not give: transparent if there is alpha, else libjpeg's gray.
void salvage_fill_rows(const ImageInfo *info, uint8_t *rows, int count);
