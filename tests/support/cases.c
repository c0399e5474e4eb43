#include "support/cases.h"

Engine *test_engine;
Color test_background;

static void fail_on_warning(const Error *warning) {
    fail_now("%s", warning->message);
}

const DeviceInfo *test_device(void) {
    Error error;
    Context *context = NULL;
    assert_ok(context = engine_context(test_engine, (DeviceNeeds){0}, &error));
    return context_device(context);
}

int engine_set_up(void **state) {
    (void)state;
    Error error;
    DeviceChoice choice = {DEVICE_AUTO, 0};
    assert_ok(device_choice_from_environment(&choice, &error));
    assert_ok(test_engine =
                  engine_create((EngineOptions){choice, 2, false, fail_on_warning}, &error));
    return 0;
}

int engine_tear_down(void **state) {
    (void)state;
    engine_destroy(test_engine);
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

PixelFormat nth_format(int index) {
    return format_of_channels(index % 4 + 1, index < 4 ? 8 : 16);
}

PixelFormat random_format(Random *random) {
    int channels = random_int(random, 1, 4);
    return format_of_channels(channels, one_in(random, 2) ? 8 : 16);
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
    ImagePipeline how = {.chain = chain,
                         .engine = test_engine,
                         .output_format.depth = depth,
                         .background = test_background,
                         .workers = workers,
                         .tuning = tuning};
    assert_ok(memory_image_filter(input, how, &output, &error));
    return output;
}

MemoryImage filtered_by(const MemoryImage *input, const char *const *words) {
    Chain chain = chain_of_words(words);
    MemoryImage output = filtered(input, &chain, input->info.format.depth, (Tuning){0}, 2);
    chain_free(&chain);
    return output;
}

const char *disagreement(const MemoryImage *input, const RefStep *steps, int count,
                         const MemoryImage *output) {
    static char complaint[256];
    RefImage expected = ref_from_pixels(input);
    const int background[] = {test_background.red, test_background.green, test_background.blue,
                              test_background.alpha};
    for (int c = 0; c < 4; c++)
        expected.background[c] = background[c] / 65535.0;
    ref_apply(&expected, steps, count);
    bool agrees = ref_agrees(&expected, output, complaint, sizeof complaint);
    ref_free(&expected);
    return agrees ? NULL : complaint;
}

void check_steps(MemoryImage input, const RefStep *steps, int count, int depth, int seed) {
    Chain chain = chain_of(steps, count);
    MemoryImage output = filtered(&input, &chain, depth, (Tuning){0}, 2);
    const char *complaint = disagreement(&input, steps, count, &output);
    for (int i = 0; complaint && i < chain.count; i++)
        print_message("--%s %.200s\n", chain.steps[i].kind->name,
                      chain.steps[i].storage ? chain.steps[i].storage : "");
    if (complaint)
        fail_now("seed %d, %dx%d, %d channels of %d bits: %s", seed, input.info.width,
                 input.info.height, pixel_channels(input.info.format), input.info.format.depth,
                 complaint);
    chain_free(&chain);
    free(input.pixels);
    free(output.pixels);
}

void assert_same_pixels(const MemoryImage *a, const MemoryImage *b, int seed) {
    if (a->info.width != b->info.width || a->info.height != b->info.height ||
        !formats_equal(a->info.format, b->info.format))
        fail_now("seed %d: the sizes or formats differ", seed);
    for (size_t i = 0; i < memory_image_size(a); i++)
        if (a->pixels[i] != b->pixels[i])
            fail_now("seed %d: byte %zu is %d and %d", seed, i, a->pixels[i], b->pixels[i]);
}
