// Opens the two images of a pair, measures their differences, and draws the picture of those.
#pragma once

#include "compare/scan.h"
#include "compare/suite.h"

// Gives the pair its status, and writes its picture if --diff asks for one.
void judge_pair(Suite *suite, ImagePair *pair, int workers);

// Writes the picture of the differences in the pair's worst frame. The pair must have been judged,
// and must have both images.
bool judge_draw(Suite *suite, const ImagePair *pair, DiffOutput *picture, int workers,
                Error *error);
