#include "steps/neighborhood/kernel.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    for (int is_file = 0; is_file < 2; is_file++) {
        Error error;
        Kernel kernel;
        if (kernel_parse(text, is_file ? "file" : NULL, &kernel, &error) &&
            (kernel.width % 2 == 0 || kernel.height % 2 == 0 ||
             kernel.width * kernel.height > MAX_KERNEL_TAPS))
            abort();
    }
    free(text);
    return 0;
}
