// What must hold exactly, whatever the pixels.
#include "support/cases.h"

TEST(steps_that_change_nothing_are_lossless) {
    const char *const *chains[] = {
        WORDS("kernel", "normal"),
        WORDS("contrast", "1", "saturation", "1", "hue", "360", "levels", "0,1"),
        WORDS("gamma", "1", "vignette", "0", "posterize", "65536", "sepia", "0"),
        WORDS("chroma", "1", "luminance", "0"),
        WORDS("blur", "0", "box-blur", "0", "pixelate", "1", "sharpen", "1,amount=0", "linear",
              NULL),
        WORDS("median", "0", "erode", "0", "dilate", "0", "bilateral", "0", "sharpen", "0"),
        WORDS("chroma", "8", "luminance", "-3", "luminance", "3", "chroma", "1/8"),
        WORDS("kernel", "0 0 0;0 7 0;0 0 0", "kernel", "-1,divisor=-1"),
    };
    for (int f = 0; f < 8; f++) {
        Random random = {f};
        MemoryImage input = random_image(&random, 70, 50, nth_format(f), ALPHA_ANY);
        for (int i = 0; i < COUNT(chains); i++) {
            MemoryImage output = filtered_by(&input, chains[i]);
            assert_same_pixels(&input, &output, f * 10 + i);
            free(output.pixels);
        }
        free(input.pixels);
    }
}

TEST(the_first_weight_reads_the_top_left) {
    Random random = {1};
    MemoryImage input = random_image(&random, 20, 10, (PixelFormat){1, false, 16}, ALPHA_ANY);
    MemoryImage output = filtered_by(&input, WORDS("kernel", "1,0,0,0,0,0,0,0,0,step=3,edge=wrap"));
    for (int i = 0; i < 200; i++)
        assert_int_equal(sample_get(&output, i),
                         sample_get(&input, (i / 20 + 7) % 10 * 20 + (i + 17) % 20));
    free(input.pixels);
    free(output.pixels);
}

// All but the first few obscure.
enum { KEEPING_HIDDEN_COLOUR = 4 };
static const char *const neighbourhoods[][3] = {{"kernel", "unsharpen"},
                                                {"kernel", "normal"},
                                                {"sharpen", "0.6"},
                                                {"sharpen", "4"},
                                                {"kernel", "gaussian-blur"},
                                                {"kernel", "0.00001 1 0.3"},
                                                {"blur", "1"},
                                                {"blur", "4"},
                                                {"box-blur", "1"},
                                                {"box-blur", "16"},
                                                {"pixelate", "3"},
                                                {"median", "1"},
                                                {"median", "2"},
                                                {"erode", "2"},
                                                {"dilate", "1"},
                                                {"bilateral", "1"}};

static bool is_erased(const MemoryImage *output, size_t alpha_index, int neighbourhood) {
    return neighbourhood >= KEEPING_HIDDEN_COLOUR && sample_get(output, alpha_index) == 0;
}

TEST(a_flat_colour_stays_at_any_alpha) {
    for (int i = 0; i < 2 * COUNT(neighbourhoods); i++) {
        Random random = {i};
        PixelFormat format = {3, true, i % 2 ? 16 : 8};
        MemoryImage input = random_image(&random, 40, 30, format, ALPHA_ANY);
        const int color[3] = {1, (1 << format.depth) - 2, 77};
        for (size_t s = 0; s < (size_t)40 * 30 * 4; s++)
            if (s % 4 < 3)
                sample_set(&input, s, color[s % 4]);
        MemoryImage output = filtered_by(&input, neighbourhoods[i / 2]);
        for (size_t s = 0; s < (size_t)40 * 30 * 4; s++)
            if (s % 4 < 3)
                assert_int_equal(sample_get(&output, s),
                                 is_erased(&output, s | 3, i / 2) ? 0 : color[s % 4]);
        free(input.pixels);
        free(output.pixels);
    }
}

TEST(hidden_colour_reaches_no_visible_pixel_and_stays_unless_the_step_obscures) {
    for (int i = 0; i < 2 * COUNT(neighbourhoods); i++) {
        Random random = {i};
        MemoryImage input =
            random_image(&random, 90, 60, (PixelFormat){1, true, i % 2 ? 16 : 8}, ALPHA_ANY);
        MemoryImage before = filtered_by(&input, neighbourhoods[i / 2]);
        for (size_t s = 0; s < (size_t)90 * 60 * 2; s += 2)
            if (sample_get(&input, s + 1) == 0)
                sample_set(&input, s, ~sample_get(&input, s));
        MemoryImage after = filtered_by(&input, neighbourhoods[i / 2]);
        for (size_t s = 0; s < (size_t)90 * 60 * 2; s += 2)
            assert_int_equal(sample_get(&after, s),
                             is_erased(&after, s + 1, i / 2)
                                 ? 0
                                 : sample_get(sample_get(&after, s + 1) ? &before : &input, s));
        free(input.pixels);
        free(before.pixels);
        free(after.pixels);
    }
}

TEST(resampling_shows_no_hidden_colour_and_keeps_a_flat_one) {
    static const char *const steps[][3] = {
        {"resize", "37"}, {"resize", "200%"}, {"rotate", "20"}, {"scale", "0.3"}};
    for (int i = 0; i < COUNT(steps); i++) {
        Random random = {i};
        MemoryImage input = random_image(&random, 60, 40, (PixelFormat){1, true, 8}, ALPHA_ANY);
        for (size_t s = 0; s < memory_image_size(&input); s += 2)
            input.pixels[s] = input.pixels[s + 1] ? 201 : input.pixels[s];
        MemoryImage output = filtered_by(&input, steps[i]);
        for (size_t s = 0; s < memory_image_size(&output); s += 2)
            if (output.pixels[s + 1])
                assert_int_equal(output.pixels[s], 201);
        free(input.pixels);
        free(output.pixels);
    }
}

TEST(an_opaque_image_stays_opaque) {
    static const char *const steps[][3] = {{"blur", "2"},     {"blur", "300"},  {"box-blur", "40"},
                                           {"pixelate", "7"}, {"resize", "x1"}, {"resize", "33%"},
                                           {"scale", "1.7"}};
    for (int i = 0; i < COUNT(steps); i++) {
        Random random = {i};
        MemoryImage input = random_image(&random, 300, 300, (PixelFormat){1, true, 16}, ALPHA_ANY);
        for (int s = 1; s < 300 * 300 * 2; s += 2)
            sample_set(&input, s, 65535);
        MemoryImage output = filtered_by(&input, steps[i]);
        for (size_t s = 1; s < memory_image_size(&output) / 2; s += 2)
            assert_int_equal(sample_get(&output, s), 65535);
        free(input.pixels);
        free(output.pixels);
    }
}

TEST(gray_stays_gray_until_a_step_colours_it) {
    const struct {
        const char *const *words;
        int colors_in, colors_out;
    } cases[] = {
        {WORDS("chroma", "0.5", "luminance", "0.1", "kernel", "emboss"), 1, 1},
        {WORDS("chroma", "1,1,0.9"), 1, 3},
        {WORDS("grayscale", "rec601", "kernel", "emboss"), 3, 1},
        {WORDS("grayscale", "average", "chroma", "1.1,1,1"), 3, 3},
        {WORDS("chroma", "0"), 3, 3},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        MemoryImage input = blank_image(2, 2, (PixelFormat){cases[i].colors_in, true, 8});
        MemoryImage output = filtered_by(&input, cases[i].words);
        assert_true(formats_equal(output.info.format, (PixelFormat){cases[i].colors_out, true, 8}));
        free(input.pixels);
        free(output.pixels);
    }
}

TEST(nothing_is_rounded_to_8_bits_between_passes) {
    Random random = {1};
    MemoryImage input = random_image(&random, 50, 50, (PixelFormat){3, false, 8}, ALPHA_ANY);
    MemoryImage output = filtered_by(
        &input, WORDS("chroma", "1/50", "kernel", "normal", "kernel", "normal", "chroma", "50"));
    assert_same_pixels(&input, &output, 1);
    free(input.pixels);
    free(output.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_that_change_nothing_are_lossless),
        cmocka_unit_test(the_first_weight_reads_the_top_left),
        cmocka_unit_test(a_flat_colour_stays_at_any_alpha),
        cmocka_unit_test(hidden_colour_reaches_no_visible_pixel_and_stays_unless_the_step_obscures),
        cmocka_unit_test(resampling_shows_no_hidden_colour_and_keeps_a_flat_one),
        cmocka_unit_test(an_opaque_image_stays_opaque),
        cmocka_unit_test(gray_stays_gray_until_a_step_colours_it),
        cmocka_unit_test(nothing_is_rounded_to_8_bits_between_passes),
    };
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down);
}
