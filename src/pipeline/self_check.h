// `fragfx devices --check`: small jobs whose pixels are known. The tests hold each of them to the
// double-precision reference.
#pragma once

#include "pipeline/memory_image.h"

enum { MAX_CHECK_STEPS = 4 };

typedef struct {
    const char
        *steps[MAX_CHECK_STEPS][3]; // name, value, and the text of a file that it starts with
    int channels, depth;
    uint32_t checksum; // CRC-32 of the result
    Color background;
    bool is_opaque; // the input has an alpha channel, but it is full
} CheckCase;

extern const char check_cube[];

// The cases are a list of chains, and then the examples of the steps that have checksums. False if
// there is none with this index.
bool check_case_at(int index, CheckCase *check);

// Free the chain and the pixels even after a failure.
bool check_case_prepare(const CheckCase *check, Chain *chain, MemoryImage *input, Error *error);

// Runs every case. Wrong pixels are an ERROR_DEVICE that names the case.
bool self_check_run(Engine *engine, Error *error);
