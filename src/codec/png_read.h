// What the readers of still and of animated PNGs need of each other.
#pragma once

#include "codec/codec.h"

// Takes over the info and the frames that png_scan() has left in `scanned`.
Reader *apng_reader_open(Source *source, Reader *scanned, Error *error);

// For a PNG with a single IDAT, all of whose rows are read at once. `file` must outlive the reader.
Reader *png_reader_of_frame(Bytes file, Error *error);
