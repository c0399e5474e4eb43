// png-samples FILE: what libpng alone decodes, as a PAM whose samples are in the processor's order.
#include "support/files.h"

#include <stdio.h>

int main(int count, char **words) {
    MemoryImage image;
    if (count != 2 || !libpng_decode(words[1], &image))
        return 1;
    printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %d\nENDHDR\n", image.info.width,
           image.info.height, pixel_channels(image.info.format),
           (1 << image.info.format.depth) - 1);
    bool ok = fwrite(image.pixels, memory_image_size(&image), 1, stdout) == 1;
    free(image.pixels);
    return !ok;
}
