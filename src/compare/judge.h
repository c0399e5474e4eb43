// The work on one pair's pixels.
#pragma once

#include "compare/scan.h"
#include "compare/suite.h"

// Gives the pair its status, and writes its picture if --diff asks for one.
void judge_pair(Suite *suite, ImagePair *pair, int workers);

// For a pair that is judged and has both images: writes the picture of its worst frame.
bool judge_draw(Suite *suite, const ImagePair *pair, DiffOutput *picture, int workers,
                Error *error);
