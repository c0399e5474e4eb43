// Kernels as people type, paste and save them, the values of steps, and presets.
#include "chain/chain.h"
#include "chain/preset.h"
#include "effect/weights.h"
#include "steps/neighborhood/kernel.h"
#include "support/files.h"

#include <math.h>

static void expect_kernel(const char *text, const char *file, int width, int height,
                          const double *weights) {
    Error error;
    Kernel kernel;
    const char *source = file ? scratch_path(file) : text;
    if (file)
        write_bytes(source, bytes_of_text(text));
    if (!kernel_load(source, "", &kernel, &error))
        fail_now("%s\n%s", text, error.message);
    if (kernel.width != width || kernel.height != height ||
        memcmp(kernel.weights, weights, sizeof *weights * width * height) != 0)
        fail_now("misread: %s", text);
}

TEST(every_spelling_reads_the_same) {
    static const double weights[] = {1, -2, 3, 0.5, 5, -0.25, 7, 8, 0};
    static const char *const spellings[] = {
        "1 -2 3\n0.5 5 -0.25\n7 8 0",
        "\uFEFF1,-2,3\r\n0.5,5,-0.25\r\n7,8,0\r\n",
        "1 -2 3\r.5 5 -.25\r7 8 0\r",
        "# title, 2024\n\n  1\t-2\t3 # top\n\n  1/2\t5\t-1 / 4\n  +7\t8e0\t-0/-1\n\n",
        "1;-2;3\n0,5;5;-0,25\n7;8;0\n",
        "sep=;\n1,00;-2,00;3,00\n0,50;5,00;-0,25\n7,00;8,00;0,00\n;;\n",
        "1\t-2\t3\n0,5\t5\t-0,250\n7\t8\t0\n",
        "\"1\",\"-2\",\"3\"\n\"0,5\",\"5\",\"-0,25\"\n\"7\",\"8\",\"0\"\n",
        ",,,,\n,1,-2,3,\n,0.5,5,-0.25,\n,7,8,0,\n",
        "1 \u22122\u00A03\n0.5 5 \u22120.25\n7 8 0",
        "1 -2 3; 0.5 5 -0.25; 7 8 0",
        "1,-2,3;0.5,5,-0.25;7,8,0;",
        "[[1, -2, 3], [0.5, 5, -0.25], [7, 8, 0]]",
        "[1, -2, 3, 0.5, 5, -0.25, 7, 8, 0]",
        "[\n[\n1,\n-2,\n3\n],\n[\n0.5,\n5,\n-0.25\n],\n[\n7,\n8,\n0\n]\n]",
        "[\n1,\n-2,\n3,\n0.5,\n5,\n-0.25,\n7,\n8,\n0\n]",
        "[[1, -2,\n  3],\n [0.5, 5,\n  -0.25],\n [7, 8,\n  0]]",
        "[[1, (-2), 3],\n[(1/2), 5, (-1/4)],\n[7, 8, 0]]",
        "((1, -2, 3), (0.5, 5, -0.25), (7, 8, 0))",
        "np.array([[1, -2, 3], [0.5, 5, -0.25], [7, 8, 0]], dtype=np.float32)",
        "np.array([2, -4, 6,\n1, 10, -0.5,\n14, 16, 0], np.float32) / 2",
        "{1.0f, -2.0f, 3.0f, 1.0f/2.0f, 5.0f, -1.0f / 4.0f, 7.0f, 8.0f, 0.0f}",
        "[1, -2, 3, 0.5,\n 5, -0.25, 7, 8, 0]",
        "K = [1 -2 3;\n     0.5 5 -0.25;\n     7 8 0];",
        "k = np.array([[2, -4, 6],\n\t[1, 10, -0.5],\n\t\t[14, 16, 0]]) / 2",
        "/* 3x3\n */ float k[3][3] = {\n{1.0f, -2.f, 3}, // 1\n{.5f, 5, -.25F},\n{7, 8, 0},\n};",
        "float k[9] = float[9](1., -2., 3.,\n.5, 5., -.25,\n7., 8., 0.);",
    };
    for (int i = 0; i < COUNT(spellings); i++)
        expect_kernel(spellings[i], "k.txt", 3, 3, weights);
}

TEST(one_line_is_a_square_or_a_row) {
    static const double weights[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    expect_kernel("1,2,3,4,5,6,7,8,9", NULL, 3, 3, weights);
    expect_kernel("1 2 3 4 5 6 7 8 9;", NULL, 9, 1, weights);
    expect_kernel("1 2 3 4 5 6 7 8 9;", "k.txt", 9, 1, weights);
    expect_kernel("np.array([[1,2,3,4,5,6,7,8,9]])", "k.txt", 9, 1, weights);
    expect_kernel("[[1],[2],[3],[4],[5],[6],[7],[8],[9]]", NULL, 1, 9, weights);
    expect_kernel("1,0\t2\t3,0\n", "k.txt", 3, 1, weights);
    expect_kernel("1,2,3", NULL, 3, 1, weights);
    expect_kernel("1;2;3", NULL, 1, 3, weights);
    expect_kernel("1\n2\n3", "k.txt", 1, 3, weights);
    expect_kernel("1", "k.txt", 1, 1, weights);
}

TEST(an_ambiguous_or_wrong_file_names_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"1 2 1\n\n2 4\n1 2 1", "k.txt:3: row 2 has 2 numbers, but the first has 3"},
        {"1 2\n3 4", "k.txt:1: the kernel is 2 wide and 2 high"},
        {"Sobel filter\n1 2 1", "k.txt:1: 'Sobel' is not a number"},
        {"1 2 1\n2 4x 2\n1 2 1", "k.txt:2: '4x' is not a number"},
        {"1 nan 1", "'nan' is not"},
        {"1 1e999 1", "'1e999' is not"},
        {"1 0x10 1", "'0x10' is not"},
        {"1 1/0 1", "'1/0' is not"},
        {"1 2-1", "'2-1' is not"},
        {"0,5 1 0,5", "the comma in '0,5' is ambiguous"},
        {"1;1;1\n1;1,000;1\n1;1;1", "k.txt:2: the comma in '1,000' is ambiguous"},
        {"1,1,1\n1,,1\n1,1,1", "k.txt:2: a cell is empty"},
        {"1,,\n,1,\n,,1", "k.txt:2: a cell is empty"},
        {"1\t\t\n\t1\t\n\t\t1", "k.txt:2: a cell is empty"},
        {"\n1 1 1 1 1 1 1 1 1", "k.txt:2: 9 numbers on one line may be a row or a square"},
        {"1;2;1", "semicolons may part rows or cells"},
        {"1 2 1 / 2 4 2 / 1 2 1", "'1 / 2' is ambiguous"},
        {"1 2 1\n2 4 2\n1 2 1 / 16", "k.txt:3: '1 / 16' is ambiguous"},
        {"(1) (1) (1)\n(1) 9 (1)\n(1) (1) (1)", "in brackets is ambiguous"},
        {"{{1,2,1,\n2,4,2,\n1,2,1}}", "may be a row or a square"},
        {"1,2,1\n1,#DIV/0!,1\n1,2,1", "k.txt:2: '#DIV/0!' is not a number"},
        {"1,2,1,#N/A,1", "'#N/A' is not a number"},
        {"# nothing\n", "there are no numbers"},
    };
    Error error;
    Kernel kernel;
    for (int i = 0; i < COUNT(cases); i++)
        assert_refused(kernel_parse(cases[i][0], "k.txt", &kernel, &error), ERROR_USAGE,
                       cases[i][1]);
}

TEST(sides_end_at_31) {
    Error error;
    Kernel kernel;
    char text[2 * 1000 + 1] = "";
    for (size_t i = 0; i < 1000; i++)
        memcpy(text + 2 * i, "1,", 3);
    assert_refused(kernel_parse(text, NULL, &kernel, &error), ERROR_USAGE, "at most 31");
    text[(size_t)2 * 961] = '\0';
    assert_ok(kernel_parse(text, NULL, &kernel, &error));
    assert_int_equal(kernel.height, 31);
    text[(size_t)2 * 33] = '\0';
    assert_refused(kernel_parse(text, NULL, &kernel, &error), ERROR_USAGE, "33 wide");
}

TEST(decimals_that_cancel_sum_to_zero) {
    Error error;
    Kernel kernel;
    assert_ok(kernel_parse("-.1 -.1 -.1; -.1 .8 -.1; -.1 -.1 -.1", NULL, &kernel, &error));
    assert_true(kernel_default_divisor(&kernel) == 1);
    assert_ok(kernel_parse("0.1 0.2 -0.3", NULL, &kernel, &error));
    assert_true(kernel_default_divisor(&kernel) == 1);
    assert_ok(kernel_parse("1e-20 0 0", NULL, &kernel, &error));
    assert_true(kernel_default_divisor(&kernel) == 1e-20);
}

TEST(a_wrong_value_says_what_is_wrong) {
    static const char *const cases[][3] = {
        {"chroma", "1,2", "blue is missing"},
        {"chroma", "1,2,3,4", "too many values"},
        {"chroma", "1,x,1", "green: 'x' is not a number from -1000 to 1000"},
        {"luminance", "", "'' is not a number"},
        {"luminance", "0,5", "too many values"},
        {"grayscale", "luma", "not one of average, rec601, rec709"},
        {"kernel", "emboss,step=1.5", "step: '1.5' is not a whole number from 1 to 100000"},
        {"kernel", "emboss,stride=2", "'stride' is not one of"},
        {"kernel", "emboss,bias=1,bias=2", "bias is given twice"},
        {"kernel", "emboss,divisor=0", "must not be 0"},
        {"kernel", "emboss,divisor=1e-9", "the limit is 10000"},
        {"kernel", "1e308 1e308 1e308", "the limit is 10000"},
        {"kernel", "embos", "did you mean emboss?"},
        {"kernel", "3x3.txt", "no such kernel or file"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Error error;
        Chain chain = {0};
        assert_refused(chain_add(&chain, step_kind_find(cases[i][0]), cases[i][1], &error),
                       ERROR_USAGE, cases[i][2]);
        chain_free(&chain);
    }
}

static bool load_preset(const char *text, Chain *chain, Error *error) {
    *chain = (Chain){0};
    write_bytes(scratch_path("my kernel.txt"), LITERAL("1 2 1\n2 4 2\n1 2 1\n"));
    write_bytes(scratch_path("look.txt"), bytes_of_text(text));
    return preset_load(chain, scratch_path("look.txt"), error);
}

TEST(every_spelling_of_a_preset_reads_the_same) {
    static const char *const spellings[] = {
        "--kernel '1 2 1; 2 4 2; 1 2 1,step=2'\n--luminance -0.5\n--grayscale\n",
        "\uFEFF# a\r\n\r\n --kernel=\"my kernel.txt\",step=2 \r\nluminance=-.5\r\ngrayscale",
        "kernel my kernel.txt,step=2 # soft\nluminance\t-1/2\ngrayscale # last\n",
        "--kernel 1 2 1; 2 4 2; 1 2 1, step=2\r--luminance\u00A0-0.5\r--grayscale\u00A0\r",
        "--kernel my\\ kernel.txt,step=2\\\n--luminance -0.5 #dark\n--grayscale #bw",
        "--kernel my\\ kernel.txt,step=2\n--luminance -0.5\\\n--grayscale\\\n",
        "--kernel my\\ kernel.txt,step=2 \\\n    --luminance -0.5 --grayscale \\\n",
    };
    for (int i = 0; i < COUNT(spellings); i++) {
        Error error;
        Chain chain;
        assert_ok(load_preset(spellings[i], &chain, &error));
        assert_int_equal(chain.count, 3);
        assert_true(((Kernel *)chain.steps[0].loaded)->weights[4] == 4 &&
                    chain.steps[0].arguments[1].number == 2);
        assert_true(chain.steps[1].arguments[0].number == -0.5);
        assert_string_equal(chain.steps[2].arguments[0].text, "average");
        chain_free(&chain);
    }
}

TEST(a_wrong_preset_names_the_line) {
    static const char *const cases[][2] = {
        {"\n--greyscale", "look.txt:2: 'greyscale' is not a step; did you mean --grayscale?"},
        {"--quality 80", "holds only steps"},
        {"--preset look.txt", "holds only steps"},
        {"--kernel 'emboss", "a quote is not closed"},
        {"--luminance 0.1 0.2", "'0.1 0.2' is not a number"},
        {"--chroma\n1", "look.txt:1: --chroma: red is missing"},
        {"# nothing", "no step in it"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Error error;
        Chain chain;
        assert_refused(load_preset(cases[i][0], &chain, &error), ERROR_USAGE, cases[i][1]);
        chain_free(&chain);
    }
}

TEST(quantised_weights_keep_their_sum_signs_and_zeros) {
    for (int seed = 0; seed < rounds(300); seed++) {
        Random random = {seed};
        double weights[200];
        int32_t fixed[200];
        int count = random_int(&random, 1, COUNT(weights));
        double sum = 0;
        for (int i = 0; i < count; i++)
            sum += weights[i] = one_in(&random, 4) ? 0 : random_real(&random, -0.002, 0.004);
        weights_quantize(weights, count, 10, fixed);
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += fixed[i];
            assert_true(fabs(fixed[i] - weights[i] * 1024) < 1);
        }
        assert_int_equal(total, lround(sum * 1024));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_reads_the_same),
        cmocka_unit_test(one_line_is_a_square_or_a_row),
        cmocka_unit_test(an_ambiguous_or_wrong_file_names_the_line_and_the_cause),
        cmocka_unit_test(sides_end_at_31),
        cmocka_unit_test(decimals_that_cancel_sum_to_zero),
        cmocka_unit_test(a_wrong_value_says_what_is_wrong),
        cmocka_unit_test(every_spelling_of_a_preset_reads_the_same),
        cmocka_unit_test(a_wrong_preset_names_the_line),
        cmocka_unit_test(quantised_weights_keep_their_sum_signs_and_zeros),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
