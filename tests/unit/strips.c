// Strips, tiles and threads never change a pixel.
#include "support/cases.h"

TEST(any_geometry_gives_the_same_pixels) {
    for (int seed = 0; seed < rounds(48); seed++) {
        Random random = {seed};
        RefStep steps[4];
        int count = random_steps(&random, steps, COUNT(steps), 13, true);
        Chain chain = chain_of(steps, count);
        int width = random_int(&random, 1, 200);
        int height = random_int(&random, 1, 90);
        MemoryImage input =
            random_image(&random, width, height, random_format(&random), ALPHA_PATCHES);
        int depth = one_in(&random, 2) ? 8 : 16;
        MemoryImage whole = filtered(&input, &chain, depth, (Tuning){.strip_rows = height}, 1);
        for (int i = 0; i < 4; i++) {
            Tuning tuning = {.strip_rows = i == 0 ? 1 : random_int(&random, 2, 40)};
            tuning.tile_side = i == 1 ? 0 : random_int(&random, 32, 128);
            MemoryImage pieces = filtered(&input, &chain, depth, tuning, random_int(&random, 1, 6));
            assert_same_pixels(&whole, &pieces, seed);
            free(pieces.pixels);
        }
        chain_free(&chain);
        free(input.pixels);
        free(whole.pixels);
    }
}

TEST(images_larger_than_a_texture) {
    int side = 2 * 16384 + 3; // twice the largest textures of most devices
    RefStep step = {.kind = REF_KERNEL,
                    .width = 3,
                    .height = 3,
                    .edge = 'w',
                    .values = {1, 2, 3, 4, 5, 6, 7, 8, 9}};
    for (int i = 0; i < 4; i++) {
        Random random = {i};
        step.step = i < 2 ? 1 : side / 2;
        Chain chain = chain_of(&step, 1);
        MemoryImage input = random_image(&random, i % 2 ? side : 3, i % 2 ? 3 : side,
                                         (PixelFormat){3, false, 8}, ALPHA_ANY);
        MemoryImage output = filtered(&input, &chain, 8, (Tuning){0}, 2);
        RefImage expected = ref_from_pixels(&input);
        ref_apply(&expected, &step, 1);
        char complaint[256];
        if (!ref_agrees(&expected, &output, complaint, sizeof complaint))
            fail_now("case %d: %s", i, complaint);
        chain_free(&chain);
        free(input.pixels);
        free(output.pixels);
        free(expected.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_geometry_gives_the_same_pixels),
        cmocka_unit_test(images_larger_than_a_texture),
    };
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down);
}
