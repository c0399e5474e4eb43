// What geometry promises beyond its formulas.
#include "support/cases.h"

#include <math.h>

static const PixelFormat gray16 = {1, false, 16};

TEST(steps_that_only_move_pixels_are_lossless) {
    const char *const *chains[] = {
        WORDS("flip", "h", "flip", "v", "rotate", "180"),
        WORDS("rotate", "90", "flip", "h", "rotate", "90", "flip", "h"),
        WORDS("rotate", "270", "rotate", "-630"),
        WORDS("scale", "-1,1", "flip", "h"),
        WORDS("scale", "2", "scale", "0.5"),
        WORDS("translate", "0.25,3", "camera", "0.25,3,1"),
        WORDS("matrix", "0,1,1,0,0,0", "matrix", "0,2,0,2,0,0,0,0,2"),
        WORDS("resize", "300%,filter=nearest", "resize", "70,filter=nearest"),
        WORDS("resize", "90x50,fit=pad,filter=mitchell", "resize", "70x50,fit=cover"),
        WORDS("resize", "999,enlarge=no", "crop", "999x999-9-9"),
    };
    for (int f = 0; f < 8; f++) {
        Random random = {f};
        MemoryImage input = random_image(&random, 70, 50, nth_format(f), ALPHA_ANY);
        test_background = (Color){0, 0, 0, 65535};
        for (int i = 0; i < COUNT(chains); i++) {
            MemoryImage output = filtered_by(&input, chains[i]);
            assert_same_pixels(&input, &output, f * 100 + i);
            free(output.pixels);
        }
        free(input.pixels);
    }
    test_background = (Color){0};
}

// Stripes a little finer than the result can hold would come out as broad ones.
TEST(shrinking_does_not_alias) {
    const struct {
        const char *const *words;
        double period;
    } cases[] = {
        {WORDS("resize", "10%"), 9.7},  {WORDS("resize", "10%,filter=mitchell"), 9.7},
        {WORDS("scale", "0.1"), 9.7},   {WORDS("scale", "0.1", "rotate", "30"), 9.7},
        {WORDS("scale", "0.02"), 48.5}, {WORDS("matrix", "0.1,0,0.000001,0,0.1,0,360,360,1"), 9.7},
    };
    MemoryImage input = blank_image(800, 800, gray16);
    for (int i = 0; i < COUNT(cases); i++) {
        for (int at = 0; at < 800 * 800; at++)
            sample_set(&input, at,
                       (int)(32768 + 32000 * sin(at % 800 * 2 * M_PI / cases[i].period)));
        MemoryImage output = filtered_by(&input, cases[i].words);
        int width = output.info.width;
        for (int x = width / 2 - 6; x < width / 2 + 6; x++) {
            size_t at =
                (size_t)(output.info.height / 2 * width + x) * pixel_channels(output.info.format);
            assert_in_range(sample_get(&output, at), 32768 - 300, 32768 + 300);
        }
        free(output.pixels);
    }
    free(input.pixels);
}

// Each pixel of the ramps tells where in the source it came from.
TEST(a_perspective_takes_each_pixel_from_where_its_matrix_says) {
    MemoryImage input = blank_image(200, 100, (PixelFormat){3, false, 16});
    for (int i = 0; i < 200 * 100; i++) {
        sample_set(&input, 3 * i, 150 + i % 200 * 300);
        sample_set(&input, 3 * i + 1, 150 + i / 200 * 300);
    }
    // Its horizon crosses the canvas, and the same matrix negated is the same transform.
    const char *const matrices[] = {"1,0.1,0.006,0.2,1.5,0.001,20,5,1",
                                    "-1,-0.1,-0.006,-0.2,-1.5,-0.001,-20,-5,-1"};
    for (int m = 0; m < COUNT(matrices); m++) {
        MemoryImage output = filtered_by(&input, WORDS("matrix", matrices[m]));
        int seen = 0;
        for (int i = 0; i < 200 * 100; i++) {
            int row = i / 200;
            double x = i % 200 + 0.5, y = row + 0.5;
            // x = (u + 0.2 v + 20) / w and y = (0.1 u + 1.5 v + 5) / w, solved for u and v.
            double a = 1 - 0.006 * x, b = 0.2 - 0.001 * x, c = 0.1 - 0.006 * y, d = 1.5 - 0.001 * y;
            double u = ((x - 20) * d - b * (y - 5)) / (a * d - b * c);
            double v = (a * (y - 5) - c * (x - 20)) / (a * d - b * c);
            if (u < -9 || u > 209 || v < -9 || v > 109)
                assert_int_equal(sample_get(&output, 4 * i + 3), 0);
            if (u < 9 || u > 191 || v < 9 || v > 91)
                continue;
            seen++;
            assert_int_equal(sample_get(&output, 4 * i + 3), 65535);
            assert_float_equal(sample_get(&output, 4 * i) / 300.0, u, 0.1);
            assert_float_equal(sample_get(&output, 4 * i + 1) / 300.0, v, 0.1);
        }
        assert_true(seen > 3000);
        free(output.pixels);
    }
    free(input.pixels);
}

TEST(a_perspective_shows_what_is_in_front_of_the_eye_however_much_is_behind) {
    MemoryImage input = blank_image(50, 200, gray16);
    for (int i = 0; i < 50 * 200; i++)
        sample_set(&input, i, i / 50 < 40 ? 1000 : 60000);
    // The depth is 0 at row 50, and the canvas ends at row 40.
    MemoryImage output = filtered_by(&input, WORDS("matrix", "1,0,0,0,1,-0.02,0,0,1"));
    assert_true(formats_equal(output.info.format, gray16));
    for (int i = 0; i < 50 * 150; i++)
        assert_in_range(sample_get(&output, i), 999, 1001);
    free(input.pixels);
    free(output.pixels);
}

TEST(sources_larger_than_a_texture) {
    int side = 2 * 16384 + 3; // twice the largest textures of most devices
    const RefStep steps[] = {
        {.kind = REF_ROTATE, .values = {0.01}},
        {.kind = REF_RESIZE, .values = {1000, 1000, 0, 0}},
        {.kind = REF_BLUR, .values = {4}, .edge = 'w'},
    };
    for (int i = 0; i < 2 * COUNT(steps); i++) {
        Random random = {i};
        check_steps(random_image(&random, i % 2 ? side : 2, i % 2 ? 2 : side, gray16, ALPHA_ANY),
                    &steps[i / 2], 1, 16, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_that_only_move_pixels_are_lossless),
        cmocka_unit_test(shrinking_does_not_alias),
        cmocka_unit_test(a_perspective_takes_each_pixel_from_where_its_matrix_says),
        cmocka_unit_test(a_perspective_shows_what_is_in_front_of_the_eye_however_much_is_behind),
        cmocka_unit_test(sources_larger_than_a_texture),
    };
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down);
}
