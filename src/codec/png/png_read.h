// The functions that the readers of still and of animated PNGs share.
#pragma once

#include "codec/png/png_scan.h"

// Takes over the info, the frames, the extras and the warning that png_scan() has left in
// `scanned`.
Reader *apng_reader_open(Source *source, Reader *scanned, PngAnimation animation, bool salvages,
                         Error *error);

// Opens a frame, all of whose rows are then read at once. `header` is as chunk_reader_start() gives
// it, the compressed `data` must outlive the reader, and `warning` is as for png_salvage().
Reader *png_reader_of_frame(Bytes header, Bytes data, Error *warning, Error *error);
