// Flips, turns and crops a JPEG's DCT blocks, which loses nothing. TurboJPEG does the same, but it
// is a second copy of libjpeg that every start of the program would have to load.
#pragma once

#include "base/blob.h"
#include "codec/jpeg/jpeg_failure.h"
#include "image/view.h"

// Whether the view is made of whole blocks. The picture's own partial blocks may stay at the right
// and the bottom. A crop through a block does not fit: the file would still hold what was cut off.
bool jpeg_view_fits_blocks(const struct jpeg_decompress_struct *input, View view);

// Appends a JPEG without metadata. `blocks` is what jpeg_read_blocks() returned.
bool jpeg_transform(j_decompress_ptr input, jvirt_barray_ptr *blocks, View view, Blob *output,
                    Error *error);

// As jpeg_read_coefficients(), in the form that jpeg_transform() takes.
jvirt_barray_ptr *jpeg_read_blocks(j_decompress_ptr input);
