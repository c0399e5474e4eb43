// Recognises pictures that hide in metadata under names that we do not know.
#pragma once

#include "base/bytes.h"

// Whether the bytes contain the start of a JPEG, PNG or WebP file.
bool holds_picture(Bytes bytes);

// Whether the text contains such a file in Base64, or is itself a long run of Base64 or
// hexadecimal.
bool holds_encoded_data(Bytes text);
