// Images to and from files, through our codecs and through libpng alone.
#pragma once

#include "support/cases.h"

// A path in a folder of this process's own. It is valid until the next call.
const char *scratch_path(const char *name);

// Done at exit too.
void scratch_remove(void);

// The path of a file of tests/data. It lasts until the next call.
const char *test_data(const char *name);

// Release the data with free().
Bytes file_bytes(const char *path);
void write_bytes(const char *path, Bytes bytes);

// Free the pixels even after a failure.
bool decode_file(const char *path, int strip_rows, MemoryImage *image, Error *error);
void encode_file(const char *path, const MemoryImage *image, EncodeOptions options, int workers);

// Palettes, low depths and tRNS are expanded. False if libpng refuses the file.
bool libpng_decode(const char *path, MemoryImage *image);

// `filters` is a mask of PNG_FILTER_ values for each row to pick from at random.
void libpng_encode(const char *path, const MemoryImage *image, Random *random, int filters,
                   bool interlaced);
