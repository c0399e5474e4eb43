// Setting pixels upright, and fitting them to an output format.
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

// EXIF's table: where the stored row 0 and column 0 appear.
static size_t stored_index(int orientation, int x, int y, int width, int height) {
    const int places[8][2] = {
        {x, y}, {width - 1 - x, y},  {width - 1 - x, height - 1 - y}, {x, height - 1 - y},
        {y, x}, {y, height - 1 - x}, {width - 1 - y, height - 1 - x}, {width - 1 - y, x}};
    return (size_t)places[orientation - 1][1] * width + places[orientation - 1][0];
}

TEST(every_orientation_of_every_format) {
    for (int seed = 0; seed < rounds(256); seed++) {
        Random random = {seed};
        int width = random_int(&random, 1, 80);
        int height = random_int(&random, 1, 80);
        MemoryImage input = random_image(&random, width, height, random_format(&random), ALPHA_ANY);
        input.info.orientation = seed % 8 + 1;
        Tuning tuning = {.strip_rows = random_int(&random, 1, 40)};
        MemoryImage output = filtered(&input, &(Chain){0}, input.info.format.depth, tuning, 3);
        assert_int_equal(output.info.width, seed % 8 < 4 ? width : height);
        size_t bytes = pixel_bytes(input.info.format);
        for (int i = 0; i < width * height; i++) {
            size_t from = stored_index(seed % 8 + 1, i % output.info.width, i / output.info.width,
                                       width, height);
            assert_memory_equal(output.pixels + i * bytes, input.pixels + from * bytes, bytes);
        }
        free(input.pixels);
        free(output.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_to_every_other),
        cmocka_unit_test(every_orientation_of_every_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
