// A JPEG's segments, a WebP's chunks, and the signatures of other kinds.
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    convert_bytes(data, size);
    return 0;
}
