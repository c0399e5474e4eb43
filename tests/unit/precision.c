// Every step against the double-precision reference.
#include "pipeline/self_check.h"
#include "steps/neighborhood/kernel.h"
#include "support/cases.h"

#include <stdio.h>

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

TEST(blurs_and_resampling_in_linear_light) {
    static const RefKind kinds[] = {REF_BLUR,   REF_BOX_BLUR, REF_PIXELATE, REF_RESIZE,
                                    REF_ROTATE, REF_SCALE,    REF_OVERLAY};
    for (int seed = 0; seed < rounds(3) * COUNT(kinds); seed++) {
        Random random = {3000000 + seed};
        RefStep steps[] = {random_step(&random, kinds[seed % COUNT(kinds)]), {.kind = REF_LINEAR}};
        MemoryImage input = any_image(&random, ALPHA_ANY);
        check_steps(input, steps, 2, input.info.format.depth, seed);
    }
}

TEST(transforms_in_a_row_are_resampled_once_over_any_background) {
    static const Color backgrounds[] = {
        {0}, {65535, 65535, 65535, 65535}, {9000, 200, 50000, 30000}};
    for (int seed = 0; seed < rounds(30); seed++) {
        Random random = {4000000 + seed};
        test_background = backgrounds[seed % COUNT(backgrounds)];
        RefStep steps[2];
        for (int i = 0; i < COUNT(steps); i++)
            steps[i] = random_step(&random, (RefKind)random_int(&random, REF_ROTATE, REF_MATRIX));
        MemoryImage input = any_image(&random, ALPHA_ANY);
        check_steps(input, steps, COUNT(steps), input.info.format.depth, seed);
    }
    test_background = (Color){0};
}

// Where fixed point would overflow, or llvmpipe end a loop in silence.
TEST(each_step_at_the_end_of_its_range) {
    static const struct {
        RefKind kind;
        int width, height;
        double values[4];
    } cases[] = {
        {REF_BLUR, 2, 1, {500}},
        {REF_BLUR, 90, 2, {60}},
        {REF_BLUR, 9, 9, {1e-9}},
        {REF_BOX_BLUR, 3, 2, {1000}},
        {REF_BOX_BLUR, 300, 2, {100}},
        {REF_PIXELATE, 700, 5, {100000}},
        {REF_MEDIAN, 20, 20, {15}},
        {REF_ERODE, 9, 9, {100}},
        {REF_SHARPEN, 12, 12, {20, 100}},
        {REF_SHARPEN, 9, 9, {3.9, 100}},
        {REF_BILATERAL, 20, 20, {10, 10}},
        {REF_BILATERAL, 20, 20, {10, 0.001}},
        {REF_BILATERAL, 9, 9, {1e-9, 0.1}},
        {REF_RESIZE, 70000, 2, {1, 1, 3, 0}},
        {REF_RESIZE, 3, 3000, {2, 7, 3, 1}},
        {REF_RESIZE, 2, 2, {3000, 3, 3, 0}},
        {REF_SCALE, 150, 150, {1 / 32.0, 1 / 32.0}},
        {REF_SCALE, 9, 9, {1e6, -1e6}},
    };
    for (int i = 0; i < 2 * COUNT(cases); i++) {
        Random random = {i};
        RefStep step = {.kind = cases[i / 2].kind, .edge = 'r'};
        memcpy(step.values, cases[i / 2].values, sizeof cases[0].values);
        PixelFormat format = {i % 2 ? 1 : 3, i % 2, 16};
        check_steps(
            random_image(&random, cases[i / 2].width, cases[i / 2].height, format, ALPHA_ANY),
            &step, 1, 16, i);
    }
}

// Some cells then take the short way, and some the long.
TEST(steps_that_keep_alpha_where_it_is_even_in_places) {
    for (int seed = 0; seed < rounds(6); seed++) {
        Random random = {5000000 + seed};
        RefStep step =
            random_step(&random, (RefKind[]){REF_SHARPEN, REF_ERODE, REF_DILATE}[seed % 3]);
        step.values[0] = 2 + seed % 4;
        MemoryImage input = random_image(&random, 200, 140,
                                         (PixelFormat){1, true, seed % 2 ? 8 : 16}, ALPHA_PATCHES);
        for (int i = 0; seed % 3 == seed % 2 && i < 200 * 140; i++)
            sample_set(&input, 2 * i + 1, ~sample_get(&input, 2 * i + 1));
        check_steps(input, &step, 1, input.info.format.depth, seed);
    }
}

// As Gaussians and boxes are. One weight that is not must be noticed.
TEST(kernels_that_are_a_row_times_a_column) {
    for (int seed = 0; seed < rounds(8); seed++) {
        Random random = {6000000 + seed};
        RefStep steps[] = {{.kind = REF_KERNEL, .step = 1, .edge = "rmw"[seed % 3]},
                           {.kind = REF_LINEAR}};
        int width = steps[0].width = 2 * random_int(&random, 3, 15) + 1;
        int height = steps[0].height = 2 * random_int(&random, 3, 15) + 1;
        double factors[2][16];
        for (int i = 0; i < 2 * 16; i++)
            factors[i / 16][i % 16] = random_int(&random, i % 16 == 0, 9);
        for (int i = 0; i < width * height; i++)
            steps[0].values[i] =
                factors[0][abs(i % width - width / 2)] * factors[1][abs(i / width - height / 2)];
        steps[0].values[random_int(&random, 0, width * height - 1)] += seed % 4 ? 0 : 30;
        check_steps(
            random_image(&random, 40, 30, (PixelFormat){3, false, seed % 2 ? 8 : 16}, ALPHA_ANY),
            steps, 2, 16, seed);
    }
}

TEST(a_vignette_on_the_widest_image) {
    Random random = {1};
    RefStep step = {.kind = REF_VIGNETTE, .values = {1}};
    check_steps(random_image(&random, 3000000, 1, (PixelFormat){1, false, 16}, ALPHA_ANY), &step, 1,
                16, 1);
}

TEST(chains_in_any_order) {
    test_background = (Color){1000, 30000, 65535, 65535};
    for (int seed = 0; seed < rounds(70); seed++) {
        Random random = {1000000 + seed};
        RefStep steps[9];
        int count = random_steps(&random, steps, seed % 5 ? 5 : COUNT(steps), 5, false);
        MemoryImage input = any_image(&random, ALPHA_SOLID);
        check_steps(input, steps, count, input.info.format.depth, seed);
    }
    test_background = (Color){0};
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
        const char *complaint = disagreement(&input, &step, 1, &output);
        if (complaint)
            fail_now("%s: %s", named[k].name, complaint);
        RefStep flipped = step;
        bool is_symmetric = true;
        for (int i = 0; i < 9; i++) {
            flipped.values[i] = step.values[8 - i];
            is_symmetric &= flipped.values[i] == step.values[i];
            RefStep wrong = step;
            wrong.values[i] -= 0.25;
            wrong.divisor = kernel_default_divisor(chain.steps[0].loaded);
            assert_non_null(disagreement(&input, &wrong, 1, &output));
        }
        assert_int_equal(!disagreement(&input, &flipped, 1, &output), is_symmetric);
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
                           .bias = a[3].number};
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
    } else if (result.kind == REF_OVERLAY) {
        const MemoryImage *image = step_image(step, 0);
        result.width = image->info.width;
        result.height = image->info.height;
        for (int i = 0; i < REF_OVERLAY_PIXELS; i++)
            v[i] = a[i + 1].number;
        PixelFormat format = image->info.format;
        for (int i = 0; i < 4 * result.width * result.height; i++) {
            int channel = i % 4 < 3 ? i % 4 % format.colors : format.colors;
            int at = i / 4 * pixel_channels(format) + channel;
            v[REF_OVERLAY_PIXELS + i] =
                channel < pixel_channels(format) ? image->pixels[at] / 255.0 : 1;
        }
    } else if (parameter_is_text(step->kind->parameters)) {
        v[3] = a[2].number; // the filter and the fit of a resize
        v[2] = a[1].number;
        read_numbers(a[0].text, v);
    }
    for (int i = 0; i < step_kind_parameter_count(step->kind); i++)
        if (strcmp(step->kind->parameters[i].name, "edge") == 0)
            result.edge = a[i].text[0];
    return result;
}

// The reference takes --region and --linear as steps. Returns how many there are.
static int steps_as_typed(const Chain *chain, RefStep *steps) {
    int count = 0;
    if (chain->light)
        steps[count++] = (RefStep){.kind = REF_LINEAR};
    for (const Step *step = chain->steps; step < chain->steps + chain->count; step++) {
        for (int i = step->regions.first; step->starts_region && i < step->regions.end; i++)
            steps[count++] = step_from_parsed(&chain->regions[i]);
        steps[count++] = step_from_parsed(step);
    }
    return count;
}

TEST(the_device_check_has_every_exact_step) {
    for (const StepKind *const *kind = step_kinds; *kind; kind++) {
        bool is_there = (*kind)->renders;
        CheckCase check;
        for (int i = 0; check_case_at(i / MAX_CHECK_STEPS, &check); i++) {
            const char *name = check.steps[i % MAX_CHECK_STEPS][0];
            is_there |= name && strcmp(name, (*kind)->name) == 0;
        }
        if (!is_there)
            fail_now("--%s is missing", (*kind)->name);
    }
}

TEST(the_device_check_expects_the_references_pixels) {
    Error error;
    CheckCase check;
    for (int i = 0; check_case_at(i, &check); i++) {
        Chain chain;
        MemoryImage input;
        assert_ok(check_case_prepare(&check, &chain, &input, &error));
        RefStep steps[MAX_CHECK_STEPS];
        int count = steps_as_typed(&chain, steps);
        test_background = check.background;
        MemoryImage output = filtered(&input, &chain, check.depth, (Tuning){0}, 1);
        const char *complaint = disagreement(&input, steps, count, &output);
        if (complaint)
            fail_now("check %d: %s", i + 1, complaint);
        chain_free(&chain);
        free(input.pixels);
        free(output.pixels);
    }
    test_background = (Color){0};
    assert_ok(self_check_run(test_engine, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernel_and_colour_steps_at_any_alpha),
        cmocka_unit_test(each_step_alone_at_any_alpha),
        cmocka_unit_test(blurs_and_resampling_in_linear_light),
        cmocka_unit_test(transforms_in_a_row_are_resampled_once_over_any_background),
        cmocka_unit_test(each_step_at_the_end_of_its_range),
        cmocka_unit_test(steps_that_keep_alpha_where_it_is_even_in_places),
        cmocka_unit_test(kernels_that_are_a_row_times_a_column),
        cmocka_unit_test(a_vignette_on_the_widest_image),
        cmocka_unit_test(chains_in_any_order),
        cmocka_unit_test(the_largest_kernels_and_gains),
        cmocka_unit_test(named_kernels_are_the_manuals),
        cmocka_unit_test(the_device_check_has_every_exact_step),
        cmocka_unit_test(the_device_check_expects_the_references_pixels),
    };
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down);
}
