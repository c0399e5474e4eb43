// Every step against the double-precision reference.
#include "filter/kernel.h"
#include "run/self_check.h"
#include "support/cases.h"

#include <stdio.h>

static char complaint[256];

static bool agrees(const MemoryImage *input, const RefStep *steps, int count,
                   const MemoryImage *output) {
    RefImage expected = ref_from_pixels(input);
    for (int i = 0; i < count; i++)
        ref_apply(&expected, &steps[i]);
    bool result = ref_agrees(&expected, output, complaint, sizeof complaint);
    ref_free(&expected);
    return result;
}

static void check_steps(MemoryImage input, const RefStep *steps, int count, int depth, int seed) {
    Chain chain = chain_of(steps, count);
    MemoryImage output = filtered(&input, &chain, depth, (Tuning){0}, 2);
    if (!agrees(&input, steps, count, &output))
        fail_now("seed %d: %s", seed, complaint);
    chain_free(&chain);
    free(input.pixels);
    free(output.pixels);
}

static MemoryImage any_image(Random *random, AlphaStyle style) {
    int width = one_in(random, 5) ? random_int(random, 1, 3) : random_int(random, 4, 60);
    int height = one_in(random, 5) ? random_int(random, 1, 3) : random_int(random, 4, 40);
    return random_image(random, width, height, random_format(random), style);
}

TEST(a_kernel_and_colour_steps_at_any_alpha) {
    for (int seed = 0; seed < rounds(90); seed++) {
        Random random = {seed};
        RefStep steps[4] = {seed % 4 ? random_kernel(&random, 31) : random_linear_step(&random)};
        int count = random_int(&random, 1, COUNT(steps));
        for (int i = 1; i < count; i++)
            steps[i] = random_linear_step(&random);
        int depth = one_in(&random, 2) ? 8 : 16;
        check_steps(any_image(&random, ALPHA_ANY), steps, count, depth, seed);
    }
}

TEST(each_step_alone_at_any_alpha) {
    for (int seed = 0; seed < rounds(6) * REF_REGION; seed++) {
        Random random = {2000000 + seed};
        RefKind kind = (RefKind)(seed % REF_REGION);
        RefStep step = kind == REF_KERNEL ? random_kernel(&random, 3) : random_step(&random, kind);
        MemoryImage input = any_image(&random, ALPHA_ANY);
        check_steps(input, &step, 1, input.info.format.depth, seed);
    }
}

TEST(a_vignette_on_the_widest_image) {
    Random random = {1};
    RefStep step = {.kind = REF_VIGNETTE, .values = {1}};
    check_steps(random_image(&random, 3000000, 1, (PixelFormat){1, false, 16}, ALPHA_ANY), &step, 1,
                16, 1);
}

TEST(chains_in_any_order) {
    for (int seed = 0; seed < rounds(70); seed++) {
        Random random = {1000000 + seed};
        RefStep steps[9];
        int count = random_steps(&random, steps, seed % 5 ? 5 : COUNT(steps), 5, false);
        MemoryImage input = any_image(&random, ALPHA_SOLID);
        check_steps(input, steps, count, input.info.format.depth, seed);
    }
}

TEST(the_largest_kernels_and_gains) {
    Random random = {1};
    for (int variant = 0; variant < 8; variant++) {
        RefStep steps[3] = {{.kind = REF_KERNEL, .width = 31, .height = 31, .step = 1, .edge = 'm'},
                            {.kind = REF_CHROMA, .values = {1e-4, -1000, 1}},
                            {.kind = REF_LUMINANCE, .values = {0.5}}};
        for (int i = 0; i < 31 * 31; i++)
            steps[0].values[i] = variant % 2 ? random_real(&random, -20, 20) : 1;
        steps[0].divisor = variant % 2 ? 1 : variant % 4 ? 0.0962 : 0;
        PixelFormat format = {3, variant >= 4, 16};
        check_steps(random_image(&random, 33, 32, format, ALPHA_ANY), steps, variant ? 3 : 1, 16,
                    variant);
    }
}

// The numbers are the manual's, not read from kernels/.
static const struct {
    const char *name;
    double weights[9];
} named[] = {
    {"normal", {0, 0, 0, 0, 1, 0, 0, 0, 0}},
    {"box-blur", {1, 1, 1, 1, 1, 1, 1, 1, 1}},
    {"triangle-blur", {1, 2, 1, 2, 4, 2, 1, 2, 1}},
    {"gaussian-blur-2", {1, 2, 1, 2, 4, 2, 1, 2, 1}},
    {"gaussianBlur", {.045, .122, .045, .122, .332, .122, .045, .122, .045}},
    {"gaussian-blur-3", {0, 1, 0, 1, 1, 1, 0, 1, 0}},
    {"sharpness", {0, -1, 0, -1, 5, -1, 0, -1, 0}},
    {"sharpen", {-1, -1, -1, -1, 16, -1, -1, -1, -1}},
    {"unsharpen", {-1, -1, -1, -1, 9, -1, -1, -1, -1}},
    {"EMBOSS", {-2, -1, 0, -1, 1, 1, 0, 1, 2}},
    {"laplacian", {0, -1, 0, -1, 4, -1, 0, -1, 0}},
    {"edge-detect", {-.125, -.125, -.125, -.125, 1, -.125, -.125, -.125, -.125}},
    {"edgedetect2", {-1, -1, -1, -1, 8, -1, -1, -1, -1}},
    {"edge-detect-3", {-5, 0, 0, 0, 0, 0, 0, 0, 5}},
    {"edge-detect-4", {-1, -1, -1, 0, 0, 0, 1, 1, 1}},
    {"edge-detect-5", {-1, -1, -1, 2, 2, 2, -1, -1, -1}},
    {"edge-detect-6", {-5, -5, -5, -5, 39, -5, -5, -5, -5}},
    {"sobel-horizontal", {1, 2, 1, 0, 0, 0, -1, -2, -1}},
    {"sobel-vertical", {1, 0, -1, 2, 0, -2, 1, 0, -1}},
    {"prewitt-horizontal", {1, 1, 1, 0, 0, 0, -1, -1, -1}},
    {"prewitt-vertical", {1, 0, -1, 1, 0, -1, 1, 0, -1}},
};

// Each must also disagree once a weight is wrong or the kernel is flipped.
TEST(named_kernels_are_the_manuals) {
    MemoryImage input = blank_image(40, 30, (PixelFormat){3, false, 8});
    Random random = {2};
    for (size_t i = 0; i < memory_image_size(&input); i++)
        input.pixels[i] = (uint8_t)random_int(&random, 100, 140);
    for (int k = 0; k < COUNT(named); k++) {
        Chain chain = chain_of_words((const char *[]){"kernel", named[k].name, NULL});
        MemoryImage output = filtered(&input, &chain, 16, (Tuning){0}, 1);
        RefStep step = {.kind = REF_KERNEL, .width = 3, .height = 3, .step = 1, .edge = 'r'};
        memcpy(step.values, named[k].weights, sizeof named[k].weights);
        if (!agrees(&input, &step, 1, &output))
            fail_now("%s: %s", named[k].name, complaint);
        RefStep flipped = step;
        bool is_symmetric = true;
        for (int i = 0; i < 9; i++) {
            flipped.values[i] = step.values[8 - i];
            is_symmetric &= flipped.values[i] == step.values[i];
            RefStep wrong = step;
            wrong.values[i] -= 0.25;
            wrong.divisor = kernel_default_divisor(chain.steps[0].loaded);
            assert_false(agrees(&input, &wrong, 1, &output));
        }
        assert_int_equal(agrees(&input, &flipped, 1, &output), is_symmetric);
        chain_free(&chain);
        free(output.pixels);
    }
    free(input.pixels);
}

static void read_numbers(const char *text, double *values) {
    for (char *end = NULL; *(text += strcspn(text, "-0123456789")); text = end)
        *values++ = strtod(text, &end);
}

static RefStep step_from_parsed(const Step *step) {
    const Argument *a = step->arguments;
    RefStep result = {.values = {a[0].number, a[1].number, a[2].number}};
    while (strcmp(ref_names[result.kind], step->kind->name) != 0)
        result.kind++;
    double *v = result.values;
    if (result.kind == REF_KERNEL) {
        const Kernel *kernel = step->loaded;
        result = (RefStep){.kind = REF_KERNEL,
                           .width = kernel->width,
                           .height = kernel->height,
                           .step = (int)a[1].number,
                           .divisor = a[2].number,
                           .bias = a[3].number,
                           .edge = a[4].text[0]};
        memcpy(v, kernel->weights, sizeof result.values);
    } else if (result.kind == REF_FILL || result.kind == REF_FLATTEN) {
        Color c = a[0].color;
        memcpy(v,
               (double[]){c.red / 65535.0, c.green / 65535.0, c.blue / 65535.0, c.alpha / 65535.0},
               4 * sizeof *v);
    } else if (result.kind == REF_LUT) {
        result =
            (RefStep){.kind = REF_LUT, .width = 2, .height = 3, .values = {0.1, 0, 0, 1, 1, 1}};
        read_numbers(strchr(strstr(check_cube, "DOMAIN_MIN"), '\n'), v + 6);
    } else if (result.kind == REF_COLOR_MATRIX || result.kind == REF_REGION) {
        read_numbers(a[0].text, v);
    } else if (result.kind == REF_EDGES) {
        result.edge = a[0].text[0];
    }
    return result;
}

TEST(the_device_check_has_every_step) {
    for (const StepKind *const *kind = step_kinds; *kind; kind++) {
        bool is_there = false;
        for (int i = 0; i < check_case_count * MAX_CHECK_STEPS; i++) {
            const char *name = check_cases[i / MAX_CHECK_STEPS].steps[i % MAX_CHECK_STEPS][0];
            is_there |= name && strcmp(name, (*kind)->name) == 0;
        }
        if (!is_there)
            fail_now("--%s is missing", (*kind)->name);
    }
}

TEST(the_device_check_expects_the_references_pixels) {
    Error error;
    for (int i = 0; i < check_case_count; i++) {
        Chain chain;
        MemoryImage input;
        assert_ok(check_case_prepare(&check_cases[i], &chain, &input, &error));
        RefStep steps[MAX_CHECK_STEPS];
        for (int s = 0; s < chain.count; s++)
            steps[s] = step_from_parsed(&chain.steps[s]);
        MemoryImage output = filtered(&input, &chain, check_cases[i].depth, (Tuning){0}, 1);
        if (!agrees(&input, steps, chain.count, &output))
            fail_now("check %d: %s", i + 1, complaint);
        chain_free(&chain);
        free(input.pixels);
        free(output.pixels);
    }
    assert_ok(self_check_run(test_engine, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernel_and_colour_steps_at_any_alpha),
        cmocka_unit_test(each_step_alone_at_any_alpha),
        cmocka_unit_test(a_vignette_on_the_widest_image),
        cmocka_unit_test(chains_in_any_order),
        cmocka_unit_test(the_largest_kernels_and_gains),
        cmocka_unit_test(named_kernels_are_the_manuals),
        cmocka_unit_test(the_device_check_has_every_step),
        cmocka_unit_test(the_device_check_expects_the_references_pixels),
    };
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down);
}
