// FROM..TO, by the text and the numbers that steps get in each frame.
#include "chain/preset.h"
#include "support/files.h"

#include <math.h>
#include <stdio.h>

// Takes any text, as a file's name or a list of numbers would be.
static const StepKind any_text = {
    .name = "any",
    .parameters = {{.name = "text", .type = PARAMETER_TEXT},
                   {.name = "other", .type = PARAMETER_TEXT, .fallback = ""}},
    .positional = 1,
};

// `expected` is the first two arguments in frame 1 of 0 to 4, parted by a bar.
static void assert_evaluated(const StepKind *kind, const char *value, const char *expected) {
    Error error;
    Chain chain = {0};
    Chain evaluated;
    assert_ok(chain_add_from(&chain, scratch_path("preset"), kind, value, &error));
    assert_ok(chain_evaluate(&chain, (FrameTime){1, 4}, &evaluated, &error));
    const Argument *arguments = (evaluated.count ? evaluated.steps : evaluated.regions)->arguments;
    char text[256];
    snprintf(text, sizeof text, "%s|%s", arguments[0].text,
             arguments[1].text ? arguments[1].text : "");
    assert_string_equal(text, expected);
    chain_free_evaluated(&evaluated);
    chain_free(&chain);
}

TEST(any_number_moves) {
    const char *const cases[][2] = {
        {"1..2", "1.25|"},
        {"0..0.4,-1..-5,+4..0", "0.1,-2,3|"},
        {".5...9", "0.6|"},
        {"-1..3", "0|"},
        {"1/2..5/2", "1|"},
        {"1e2..5e2", "200|"},
        {"\u22124..4", "-2|"},
        {"10..50%", "20%|"},
        {"10%..50%", "20%|"},
        {"[1 0..4 1; 2 2 2..6]/16", "[1 1 1; 2 2 3]/16|"},
        {"cube,other=0..360:1:1..5:1", "cube|90:1:2:1"},
        {"0..4,other=8..0", "1|6"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_evaluated(&any_text, cases[i][0], cases[i][1]);
}

TEST(names_of_files_never_move) {
    write_bytes(scratch_path("3..4"), LITERAL("1"));
    const char *const names[] = {"../a.cube", "1..2.png", "1..2/a",     "a/1..2",
                                 "../1..2",   "1/../2",   "1..2,b.png", "a=1..2",
                                 "3..4",      "1..",      "..2",        "1..2..3"};
    for (int i = 0; i < COUNT(names); i++) {
        char value[64], expected[64];
        snprintf(value, sizeof value, "%s,other=0..4", names[i]);
        snprintf(expected, sizeof expected, "%s|1", names[i]);
        assert_evaluated(&any_text, value, expected);
    }
    assert_evaluated(&any_text, "0..4,other=1..2.png", "1|1..2.png");
}

TEST(only_whole_numbers_round) {
    assert_evaluated(step_kind_find("posterize"), "2..9", "4|");
    assert_evaluated(step_kind_find("kernel"), "1 1..2 1,step=1..6", "1 1.25 1|2");
    assert_evaluated(step_kind_find("kernel"), "-9 18..19 -9", "-9 18.25 -9|1");
    assert_evaluated(step_kind_find("levels"), "0..1,0.01..2", "0.25|0.5075");
    assert_evaluated(step_kind_find("region"), "10..11x20..30+0..0-1..9", "10x23+0+2|");
    assert_evaluated(step_kind_find("region"), "9x9+2..-17-1..1", "9x9-3-1|");
    assert_evaluated(step_kind_find("resize"), "100..201", "125|inside");
    assert_evaluated(step_kind_find("resize"), "100..201%", "125.25%|inside");
}

TEST(numbers_move_evenly_and_reach_both_ends) {
    for (int seed = 0; seed < rounds(300); seed++) {
        Error error;
        Random random = {seed};
        double from = random_int(&random, -1000, 1000) / 1000.0;
        double to = random_int(&random, -1000, 1000) / 1000.0;
        int last = random_int(&random, 1, 9);
        char preset[64];
        snprintf(preset, sizeof preset, "--invert\n--luminance %g..%g", from, to);
        Chain chain = {0};
        assert_ok(preset_parse(&chain, "preset", preset, &error));
        assert_ptr_equal(chain_first_animated(&chain), &chain.animated_values[1]);
        for (int frame = 0; frame <= last; frame++) {
            Chain evaluated;
            assert_ok(chain_evaluate(&chain, (FrameTime){frame, last}, &evaluated, &error));
            double value = evaluated.steps[1].arguments[0].number;
            assert_true(fabs(value - (from + (to - from) * frame / last)) < 1e-14);
            assert_true((frame > 0 || value == from) && (frame < last || value == to));
            chain_free_evaluated(&evaluated);
        }
        chain_free(&chain);
    }
}

TEST(both_ends_are_checked_at_once) {
    const char *const cases[][3] = {{"gamma", "1..-1", "'-1' is not a number"},
                                    {"gamma", "-1..1", "'-1' is not a number"},
                                    {"resize", "10x10..20x20", "each side moves by itself"},
                                    {"posterize", "2..3.5", "'3.5' is not a whole number"}};
    for (int i = 0; i < COUNT(cases); i++) {
        Error error;
        Chain chain = {0};
        assert_refused(chain_add(&chain, step_kind_find(cases[i][0]), cases[i][1], &error),
                       ERROR_USAGE, cases[i][2]);
        chain_free(&chain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_moves),
        cmocka_unit_test(names_of_files_never_move),
        cmocka_unit_test(only_whole_numbers_round),
        cmocka_unit_test(numbers_move_evenly_and_reach_both_ends),
        cmocka_unit_test(both_ends_are_checked_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
