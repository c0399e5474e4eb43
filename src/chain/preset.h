#pragma once

#include "chain/chain.h"

// Adds the steps of a file, which has them a line each, as they are typed. Every failure is an
// ERROR_USAGE that names the file and the line.
bool preset_load(Chain *chain, const char *path, Error *error);

// Adds the steps of a preset's text, which this overwrites.
bool preset_parse(Chain *chain, const char *path, char *text, Error *error);
