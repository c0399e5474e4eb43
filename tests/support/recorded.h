// The lines of tests/data/released-pixels.txt: jobs, each with the checksum of the visible pixels
// that release 0.1.0 made.
#pragma once

#include "support/cases.h"

enum { MAX_RECORDED_WORDS = 32 };

typedef struct {
    uint32_t checksum;
    MemoryImage input;
    int output_depth;
    char background[16];
    const char *job;                     // the line after its checksum
    char *words[MAX_RECORDED_WORDS + 1]; // --name=value for each step
    char text[8192];
} Recorded;

// False for a comment. Else free the input's pixels.
bool recorded_parse(const char *line, Recorded *recorded);

// It erases the colour under alpha 0 first.
uint32_t visible_checksum(MemoryImage *image);
