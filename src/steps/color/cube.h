// Colour look-up tables in the .cube format, in Adobe's dialect and in Resolve's.
#pragma once

#include "base/blob.h"

// 160^3 entries fill a 2048x2048 texture, which every device has. Larger values would overflow.
enum { MAX_LATTICE_SIDE = 160, MAX_CURVE_POINTS = 65536, MAX_LUT_VALUE = 7 };

typedef struct {
    int size;               // 0 if there is none
    double low[3], high[3]; // the inputs of its first and last entry
    const float *entries;   // red, green and blue; in a lattice red runs fastest
} CubePart;

// A curve, a lattice, or one after the other. Starts zeroed.
typedef struct {
    CubePart curve, lattice;
    Blob storage;
} Cube;

// Parses the text, and overwrites it. Failures are an ERROR_USAGE that names `file` and the line.
// Free the cube's storage even after one.
bool cube_parse(char *text, const char *file, Cube *cube, Error *error);
