// A PNG reader's `can_copy` and `copy`, for stills and animations alike.
#pragma once

#include "codec/codec.h"

bool png_can_copy(const Reader *reader, View view);
bool png_copy(Reader *reader, View view, Blob *file, Error *error);
