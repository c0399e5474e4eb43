#include "support/files.h"

#include <math.h>
#include <stdio.h>

Engine *test_engine;

int engine_set_up(void **state) {
    (void)state;
    Error error;
    DeviceChoice choice = {DEVICE_AUTO, 0};
    const char *wanted = getenv("FRAGFX_DEVICE");
    if (wanted)
        assert_ok(device_choice_parse(wanted, &choice, &error));
    assert_ok(test_engine = engine_start(choice, 0, &error));
    assert_ok(engine_device(test_engine, &error));
    return 0;
}

int engine_tear_down(void **state) {
    (void)state;
    engine_stop(test_engine);
    return 0;
}

MemoryImage blank_image(int width, int height, PixelFormat format) {
    Error error;
    MemoryImage image = {.info = {.width = width, .height = height, .format = format}};
    assert_ok(memory_image_allocate(&image, &error));
    return image;
}

static int random_sample(Random *random, int full) {
    switch (random_int(random, 0, 7)) {
    case 0:
    case 1: return 0;
    case 2: return random_int(random, 1, 3);
    case 3:
    case 4: return full;
    default: return random_int(random, 0, full);
    }
}

MemoryImage random_image(Random *random, int width, int height, PixelFormat format,
                         AlphaStyle style) {
    MemoryImage image = blank_image(width, height, format);
    int full = (1 << format.depth) - 1;
    size_t index = 0;
    for (int i = 0; i < width * height; i++) {
        for (int c = 0; c < format.colors; c++)
            sample_set(&image, index++, random_sample(random, full));
        bool in_corner = i % width < width / 4 && i / width < height / 4;
        if (format.alpha)
            sample_set(&image, index++,
                       style == ALPHA_SOLID                   ? random_int(random, full / 4, full)
                       : style == ALPHA_PATCHES && !in_corner ? full
                                                              : random_sample(random, full));
    }
    return image;
}

PixelFormat random_format(Random *random) {
    int channels = random_int(random, 1, 4);
    return format_of_channels(channels, one_in(random, 2) ? 8 : 16);
}

static double random_weight(Random *random, int style) {
    switch (style) {
    case 0: return random_int(random, 0, 9);
    case 1: return random_int(random, -5, 9);
    case 2: return random_real(random, -0.5, 1);
    case 3: return pow(10, random_real(random, -6, 0));
    default: return one_in(random, 3) ? 0 : random_real(random, 0, 1);
    }
}

RefStep random_kernel(Random *random, int max_side) {
    RefStep step = {.kind = REF_KERNEL, .step = 1};
    int reach = one_in(random, 4) ? max_side / 2 : MIN(max_side / 2, 2);
    step.width = 2 * random_int(random, 0, reach) + 1;
    step.height = 2 * random_int(random, 0, reach) + 1;
    step.edge = "rmw"[random_int(random, 0, 2)];
    int style = random_int(random, 0, 4);
    bool is_mirrored = one_in(random, 3);
    double sum = 0;
    double magnitude = 0;
    for (int i = 0; i < step.width * step.height; i++) {
        int row = MIN(i / step.width, step.height - 1 - i / step.width);
        int twin = row * step.width + MIN(i % step.width, step.width - 1 - i % step.width);
        step.values[i] = is_mirrored && twin < i ? step.values[twin] : random_weight(random, style);
        sum += step.values[i];
        magnitude += fabs(step.values[i]);
    }
    if (one_in(random, 3))
        step.step = random_int(random, 2, one_in(random, 3) ? 300 : 9);
    if (one_in(random, 3))
        step.bias = random_real(random, -0.3, 0.6);
    if (one_in(random, 3) || fabs(sum) * 1000 < magnitude) {
        double sign = one_in(random, 6) ? -1 : 1;
        step.divisor = sign * (magnitude + 1e-3) * random_real(random, 0.3, 2);
    }
    return step;
}

static void fill_lut(Random *random, RefStep *step) {
    step->height = one_in(random, 3) ? 1 : 3;
    step->width = random_int(random, 2, 6);
    bool has_domain = one_in(random, 2);
    for (int c = 0; c < 3; c++) {
        step->values[c] = has_domain ? random_real(random, -0.2, 0.2) : 0;
        step->values[3 + c] = has_domain ? random_real(random, 0.8, 1.5) : 1;
    }
    for (int i = 6; i < 6 + 3 * 6 * 6 * 6; i++)
        step->values[i] = random_real(random, -0.1, 1.1);
}

RefStep random_step(Random *random, RefKind kind) {
    static const double ranges[REF_KINDS][2] = {
        [REF_CHROMA] = {-0.3, 1.6}, [REF_LUMINANCE] = {-0.4, 0.5},
        [REF_GRAYSCALE] = {0, 3},   [REF_CONTRAST] = {0, 3},
        [REF_SATURATION] = {0, 3},  [REF_HUE] = {-400, 400},
        [REF_SEPIA] = {0, 1},       [REF_COLOR_MATRIX] = {-0.6, 0.9},
        [REF_LEVELS] = {-0.1, 0.4}, [REF_VIGNETTE] = {-2, 3},
        [REF_FILL] = {0, 256},      [REF_FLATTEN] = {0, 256},
        [REF_GAMMA] = {0.1, 5},     [REF_THRESHOLD] = {0, 1},
        [REF_POSTERIZE] = {2, 40},  [REF_REGION] = {1, 25},
    };
    RefStep step = {.kind = kind, .edge = "rmw"[random_int(random, 0, 2)]};
    double *v = step.values;
    double scale =
        kind == REF_CHROMA && one_in(random, 4) ? pow(10, random_real(random, -2, 1.5)) : 1;
    bool is_even = kind != REF_COLOR_MATRIX && one_in(random, 3);
    bool is_paint = kind == REF_FILL || kind == REF_FLATTEN;
    bool is_whole =
        is_paint || kind == REF_GRAYSCALE || kind == REF_POSTERIZE || kind == REF_REGION;
    for (int i = 0; i < 12; i++) {
        double value = scale * random_real(random, ranges[kind][0], ranges[kind][1]);
        v[i] = i && is_even ? v[0] : (is_whole ? floor(value) : value) / (is_paint ? 255 : 1);
    }
    if (kind == REF_LEVELS)
        v[1] += 0.7;
    if (is_paint)
        v[3] = kind == REF_FLATTEN || one_in(random, 2) ? 1 : random_int(random, 64, 255) / 255.0;
    if (kind == REF_REGION)
        v[2] -= 4;
    if (kind == REF_LUT)
        fill_lut(random, &step);
    return step;
}

RefStep random_linear_step(Random *random) {
    return random_step(random, (RefKind)random_int(random, REF_CHROMA, REF_COLOR_MATRIX));
}

int random_steps(Random *random, RefStep *steps, int most, int max_kernel_side, bool may_be_sharp) {
    int count = random_int(random, 1, most);
    for (int i = 0; i < count; i++) {
        RefKind kind =
            (RefKind)random_int(random, 0, may_be_sharp || i == 0 ? REF_POSTERIZE : REF_LUT);
        if (one_in(random, 3))
            kind = one_in(random, 5) ? REF_EDGES : REF_KERNEL;
        if (i < count - 1 && one_in(random, 5))
            kind = REF_REGION;
        steps[i] =
            kind == REF_KERNEL ? random_kernel(random, max_kernel_side) : random_step(random, kind);
    }
    return count;
}

static void write_cube(const char *path, const RefStep *step) {
    const double *v = step->values;
    FILE *file = fopen(path, "w");
    fprintf(file, "LUT_%dD_SIZE %d\nDOMAIN_MIN %.17g %.17g %.17g\nDOMAIN_MAX %.17g %.17g %.17g\n",
            step->height, step->width, v[0], v[1], v[2], v[3], v[4], v[5]);
    for (int i = 0; i < 3 * pow(step->width, step->height); i++)
        fprintf(file, "%.9f%c", v[6 + i], i % 3 == 2 ? '\n' : ' ');
    fclose(file);
}

static void write_value(FILE *out, const RefStep *step) {
    const double *v = step->values;
    const char *edge = step->edge == 'r' ? "repeat" : step->edge == 'm' ? "mirror" : "wrap";
    int count = step->kind == REF_COLOR_MATRIX ? 12
                : step->kind == REF_CHROMA     ? 3
                : step->kind == REF_LEVELS     ? 2
                                               : step->kind != REF_INVERT;
    switch (step->kind) {
    case REF_GRAYSCALE:
        fputs((const char *[]){"average", "rec601", "rec709"}[(int)v[0]], out);
        break;
    case REF_FILL:
    case REF_FLATTEN:
        fprintf(out, "#%02lx%02lx%02lx%02lx", lround(v[0] * 255), lround(v[1] * 255),
                lround(v[2] * 255), lround(v[3] * 255));
        break;
    case REF_LUT:
        write_cube(scratch_path("random.cube"), step);
        fputs(scratch_path("random.cube"), out);
        break;
    case REF_EDGES: fprintf(out, "edge=%s", edge); break;
    case REF_REGION: fprintf(out, "%.0fx%.0f%+.0f%+.0f", v[0], v[1], v[2], v[3]); break;
    case REF_KERNEL:
        for (int i = 0; i < step->width * step->height; i++)
            fprintf(out, "%.17g%s", v[i], (i + 1) % step->width ? " " : ";");
        fprintf(out, ",step=%d,bias=%.17g,edge=%s", step->step, step->bias, edge);
        if (step->divisor != 0)
            fprintf(out, ",divisor=%.17g", step->divisor);
        break;
    default:
        for (int i = 0; i < count; i++)
            fprintf(out, "%s%.17g", i ? "," : "", v[i]);
    }
}

Chain chain_of(const RefStep *steps, int count) {
    Error error;
    Chain chain = {0};
    for (int i = 0; i < count; i++) {
        char *value = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&value, &size);
        write_value(out, &steps[i]);
        fclose(out);
        assert_ok(chain_add(&chain, step_kind_find(ref_names[steps[i].kind]), size ? value : NULL,
                            &error));
        free(value);
    }
    return chain;
}

Chain chain_of_words(const char *const *words) {
    Error error;
    Chain chain = {0};
    for (; words[0]; words += 2)
        assert_ok(chain_add(&chain, step_kind_find(words[0]), words[1], &error));
    return chain;
}

MemoryImage filtered(const MemoryImage *input, const Chain *chain, int depth, Tuning tuning,
                     int workers) {
    Error error;
    MemoryImage output;
    Transfer how = {.chain = chain,
                    .engine = test_engine,
                    .output_format.depth = depth,
                    .workers = workers,
                    .tuning = tuning};
    assert_ok(memory_image_filter(input, how, &output, &error));
    return output;
}

void assert_same_pixels(const MemoryImage *a, const MemoryImage *b, int seed) {
    if (a->info.width != b->info.width || a->info.height != b->info.height ||
        !formats_equal(a->info.format, b->info.format))
        fail_now("seed %d: the sizes or formats differ", seed);
    for (size_t i = 0; i < memory_image_size(a); i++)
        if (a->pixels[i] != b->pixels[i])
            fail_now("seed %d: byte %zu is %d and %d", seed, i, a->pixels[i], b->pixels[i]);
}
