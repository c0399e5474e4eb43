// Fitting pixels to an output format, against double precision.
#include "support/cases.h"

#include <math.h>

static void check_conversion(PixelFormat from, PixelFormat to, Random *random) {
    enum { WIDTH = 301 };
    const Color background = {65535, 20000, 0, 65535};
    const double under[3] = {1, 20000 / 65535.0, 0};
    MemoryImage input = random_image(random, WIDTH, 1, from, ALPHA_ANY);
    MemoryImage output = blank_image(WIDTH, 1, to);
    convert_row(input.pixels, from, output.pixels, to, WIDTH, background);
    RefImage expected = ref_from_pixels(&input);
    RefImage got = ref_from_pixels(&output);
    bool computes = from.alpha > to.alpha || from.colors > to.colors;
    double allowed = (to.depth == 8 ? 0.5 / 255 : 0) + (computes ? 1.5 : 1e-6) / 65535;
    for (int x = 0; x < WIDTH; x++) {
        double *p = expected.pixels[x];
        for (int c = 0; !to.alpha && c < 4; c++)
            p[c] = c == 3 ? 1 : p[c] * p[3] + under[c] * (1 - p[3]);
        if (to.colors == 1)
            p[0] = p[1] = p[2] = 0.2126 * p[0] + 0.7152 * p[1] + 0.0722 * p[2];
        for (int c = 0; c < 4; c++)
            assert_true(fabs(got.pixels[x][c] - p[c]) <= allowed);
    }
    free(input.pixels);
    free(output.pixels);
    free(expected.pixels);
    free(got.pixels);
}

TEST(every_format_to_every_other) {
    Random random = {1};
    for (int from = 0; from < 8; from++)
        for (int to = 0; to < 8; to++)
            check_conversion(format_of_channels(from % 4 + 1, 8 << from / 4),
                             format_of_channels(to % 4 + 1, 8 << to / 4), &random);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_format_to_every_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
