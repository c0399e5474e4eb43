#include "steps/color/cube.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Error error;
    Cube cube = {0};
    size_t side = cube_parse(text, "file", &cube, &error) ? cube.lattice.size : 0;
    if (side > 0 && BLOB_COUNT(&cube.storage, float) != 3 * (cube.curve.size + side * side * side))
        abort();
    blob_free(&cube.storage);
    free(text);
    return 0;
}
