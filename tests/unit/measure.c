// Steps that measure the image, through job_run(). Each chain must give the pixels of the same
// chain with the measured values typed in.
#include "job/job.h"
#include "support/animations.h"

#include <lcms2.h>
#include <stdio.h>

enum { WIDTH = 60, HEIGHT = 40 };

static atomic_int frames_measured;

// --shrink crops to the pixels that are not black in any frame.
static void find_content(const Step *step, const MemoryImage *frame, void *measurement) {
    (void)step;
    Rectangle *content = measurement;
    const ImageInfo *info = &frame->info;
    assert_int_equal(info->format.depth, 16);
    frames_measured++;
    for (int y = 0; y < info->height; y++)
        for (int x = 0; x < info->width; x++)
            if (sample_get(frame, ((size_t)y * info->width + x) * pixel_channels(info->format)))
                *content = rectangle_union(*content, (Rectangle){x, y, x + 1, y + 1});
}

static bool parse_crop(const Step *step, Step *crop, Error *error) {
    const Rectangle *content = step->measurement;
    char text[64];
    snprintf(text, sizeof text, "%dx%d+%d+%d", rectangle_width(*content),
             rectangle_height(*content), content->left, content->top);
    return step_parse(crop, &step_crop, text, "", error);
}

static bool shrink_reshape(const Step *step, EffectInput *image, Error *error) {
    Step crop;
    bool ok = parse_crop(step, &crop, error) && step_crop.reshape(&crop, image, error);
    step_free(&crop);
    return ok;
}

static bool shrink_effects(const Step *step, const EffectInput *input, Effect *effects,
                           Error *error) {
    Step crop;
    bool ok = parse_crop(step, &crop, error) && step_crop.effects(&crop, input, effects, error);
    step_free(&crop);
    return ok;
}

static const StepKind step_shrink = {
    .name = "shrink",
    .parameters = {{.name = "unused", .max = 9, .fallback = "0"}},
    .positional = 1,
    .is_geometry = true,
    .measure = find_content,
    .measurement_size = sizeof(Rectangle),
    .reshape = shrink_reshape,
    .effects = shrink_effects,
};

typedef struct {
    const StepKind *kind;
    const char *value;
} TypedStep;

#define STEPS(...) ((const TypedStep[]){__VA_ARGS__, {0}})

static Chain chain_of_steps(const TypedStep *steps) {
    Error error;
    Chain chain = {0};
    for (; steps->kind; steps++)
        assert_ok(chain_add(&chain, steps->kind, steps->value, &error));
    return chain;
}

// Writes a black PNG with a frame for each rectangle, which has noise that is nowhere black.
static void write_input(const char *name, const Rectangle *contents, int count) {
    Error error;
    Random random = {1};
    ImageInfo info = {WIDTH, HEIGHT, {3, false, 8}, .frames = count};
    Sink *sink = sink_open(scratch_path(name), &error);
    const Format *png = format_named("png", &error);
    EncodeOptions options = {0};
    Writer *writer = count > 1 ? animation_writer_open(png, sink, &info, &options, 1, &error)
                               : writer_open(png, sink, &info, &options, &error);
    assert_ok(writer);
    for (const Rectangle *content = contents; content < contents + count; content++) {
        MemoryImage frame = blank_image(WIDTH, HEIGHT, info.format);
        for (int y = content->top; y < content->bottom; y++)
            for (int x = 3 * content->left; x < 3 * content->right; x++)
                frame.pixels[3 * WIDTH * y + x] = (uint8_t)random_int(&random, 40, 215);
        writer->delay = 0.1;
        ImagePipeline pipeline = {.pixels = &frame,
                                  .chain = &(Chain){0},
                                  .writer = writer,
                                  .output_format = info.format,
                                  .workers = 1};
        assert_ok(image_pipeline_run(&pipeline, NULL, &error));
        free(frame.pixels);
    }
    assert_ok(sink_commit(sink, false, &error));
    writer_close(writer);
    sink_close(sink);
}

static bool run_job(const Settings *settings, const char *name, Animation *result, Error *error) {
    char input[PATH_MAX];
    char output[PATH_MAX];
    snprintf(input, sizeof input, "%s", scratch_path(name));
    snprintf(output, sizeof output, "%s", scratch_path("out.png"));
    Job job = {.settings = settings, .engine = test_engine, .input = input, .output = output};
    return job_run(&job, NULL, error) && decode_animation(output, 7, result, error);
}

static Settings settings_of(const TypedStep *steps, int frames) {
    return (Settings){.chain = chain_of_steps(steps),
                      .format = format_named("png", &(Error){0}),
                      .frames = frames,
                      .max_pixels = DEFAULT_MAX_PIXELS,
                      .workers = 2};
}

static void assert_same_output(const Settings *measuring, const Settings *typed, const char *name) {
    Error error;
    Animation actual, expected;
    assert_ok(run_job(measuring, name, &actual, &error));
    assert_ok(run_job(typed, name, &expected, &error));
    assert_int_equal(actual.count, expected.count);
    for (int i = 0; i < actual.count; i++) {
        assert_int_equal(actual.frames[i].info.width, expected.frames[i].info.width);
        assert_int_equal(actual.frames[i].info.height, expected.frames[i].info.height);
        assert_true(formats_equal(actual.frames[i].info.format, expected.frames[i].info.format));
        assert_same_pixels(&actual.frames[i], &expected.frames[i], i);
        assert_true(actual.delays[i] == expected.delays[i]);
    }
    animation_free(&actual);
    animation_free(&expected);
}

// `frames` is --frames, and `measured` is how many frames the steps must be shown in all.
static void check(const char *name, int frames, int measured, const TypedStep *measuring,
                  const TypedStep *typed) {
    Settings actual = settings_of(measuring, frames);
    Settings expected = settings_of(typed, frames);
    frames_measured = 0;
    assert_same_output(&actual, &expected, name);
    assert_int_equal(frames_measured, measured);
    chain_free(&actual.chain);
    chain_free(&expected.chain);
}

static int set_up(void **state) {
    write_input("still.png", &(Rectangle){10, 5, 40, 25}, 1);
    write_input("other.png", &(Rectangle){1, 2, 9, 8}, 1);
    write_input("moving.png", (Rectangle[]){{10, 5, 20, 15}, {30, 8, 45, 12}, {12, 20, 14, 33}}, 3);
    return engine_set_up(state);
}

TEST(a_still_gets_the_measured_size) {
    check("still.png", 0, 1, STEPS({&step_shrink, NULL}), STEPS({&step_crop, "30x20+10+5"}));
}

TEST(the_image_is_measured_as_it_reaches_the_step_and_is_not_rounded_there) {
    check("still.png", 0, 1,
          STEPS({&step_flip, "h"}, {&step_gamma, "0.4"}, {&step_shrink, NULL}, {&step_gamma, "3"},
                {&step_blur, "2"}),
          STEPS({&step_flip, "h"}, {&step_gamma, "0.4"}, {&step_crop, "30x20+20+5"},
                {&step_gamma, "3"}, {&step_blur, "2"}));
}

TEST(the_frames_of_an_animation_are_measured_together) {
    check("moving.png", 0, 3, STEPS({&step_shrink, NULL}, {&step_invert, NULL}),
          STEPS({&step_crop, "35x28+10+5"}, {&step_invert, NULL}));
}

TEST(a_second_step_measures_what_the_first_has_left) {
    check("moving.png", 0, 6,
          STEPS({&step_shrink, NULL}, {&step_crop, "35x12+0+0"}, {&step_shrink, NULL},
                {&step_grayscale, NULL}),
          STEPS({&step_crop, "35x10+10+5"}, {&step_grayscale, NULL}));
}

TEST(a_region_stays_in_force_across_the_step) {
    check("still.png", 0, 1,
          STEPS({&step_region, "15x40+0+0"}, {&step_fill, "black"}, {&step_shrink, NULL},
                {&step_invert, NULL}),
          STEPS({&step_region, "15x40+0+0"}, {&step_fill, "black"}, {&step_crop, "25x20+15+5"},
                {&step_invert, NULL}));
}

TEST(frames_from_a_still_are_measured_once_if_they_differ_only_later) {
    check("still.png", 3, 1,
          STEPS({&step_shrink, NULL}, {&step_invert, NULL}, {&step_gamma, "1..2"}),
          STEPS({&step_crop, "30x20+10+5"}, {&step_invert, NULL}, {&step_gamma, "1..2"}));
}

TEST(frames_from_a_still_are_all_measured_if_they_differ_before) {
    check("still.png", 3, 3,
          STEPS({&step_crop, "50x30+0..4+0"}, {&step_shrink, NULL}, {&step_invert, NULL}),
          STEPS({&step_crop, "50x30+0..4+0"}, {&step_crop, "34x20+6+5"}, {&step_invert, NULL}));
}

TEST(an_animated_step_keeps_its_measurement) {
    check("moving.png", 0, 3, STEPS({&step_shrink, "1..2"}), STEPS({&step_crop, "35x28+10+5"}));
}

TEST(inputs_that_share_a_chain_do_not_share_a_measurement) {
    Settings shared = settings_of(STEPS({&step_shrink, NULL}), 0);
    const char *cases[][2] = {{"still.png", "30x20+10+5"}, {"other.png", "8x6+1+2"}};
    for (int i = 0; i < COUNT(cases); i++) {
        Settings typed = settings_of(STEPS({&step_crop, cases[i][1]}), 0);
        assert_same_output(&shared, &typed, cases[i][0]);
        assert_null(shared.chain.steps[0].measurement);
        chain_free(&typed.chain);
    }
    chain_free(&shared.chain);
}

TEST(later_steps_are_checked_against_the_measured_size) {
    Error error;
    Animation result;
    Settings settings = settings_of(
        STEPS({&step_shrink, NULL}, {&step_region, "5x5+50+30"}, {&step_invert, NULL}), 0);
    assert_refused(run_job(&settings, "still.png", &result, &error), ERROR_USAGE, "30x20");
    chain_free(&settings.chain);
}

static void write_plain(const char *name, int colors, Blob profile) {
    MemoryImage image = blank_image(640, 480, (PixelFormat){colors, false, 8});
    memset(image.pixels, 100, memory_image_size(&image));
    image.info.color.icc = profile;
    encode_file(scratch_path(name), &image, (EncodeOptions){0}, 1);
    free(image.pixels);
}

TEST(a_gray_profile_is_converted_only_if_a_later_step_adds_colour) {
    uint8_t bytes[4096];
    uint32_t size = sizeof bytes;
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    cmsHPROFILE profile = cmsCreateGrayProfile(cmsD50_xyY(), linear);
    assert_true(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    cmsFreeToneCurve(linear);
    write_plain("gray.png", 1, (Blob){.data = bytes, .size = size});
    check("gray.png", 0, 1, STEPS({&step_shrink, NULL}, {&step_sepia, NULL}),
          STEPS({&step_sepia, NULL}));
    check("gray.png", 0, 1, STEPS({&step_shrink, NULL}, {&step_invert, NULL}),
          STEPS({&step_invert, NULL}));
}

TEST(a_jpeg_may_be_decoded_small_but_is_never_copied_unmeasured) {
    write_plain("plain.jpg", 3, (Blob){0});
    check("plain.jpg", 0, 1, STEPS({&step_resize, "40x30"}, {&step_shrink, NULL}),
          STEPS({&step_resize, "40x30"}));
    Error error;
    Animation result;
    Settings settings = settings_of(STEPS({&step_shrink, NULL}), 0);
    settings.format = NULL;
    frames_measured = 0;
    assert_ok(run_job(&settings, "plain.jpg", &result, &error));
    assert_int_equal(frames_measured, 1);
    animation_free(&result);
    chain_free(&settings.chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_gets_the_measured_size),
        cmocka_unit_test(the_image_is_measured_as_it_reaches_the_step_and_is_not_rounded_there),
        cmocka_unit_test(the_frames_of_an_animation_are_measured_together),
        cmocka_unit_test(a_second_step_measures_what_the_first_has_left),
        cmocka_unit_test(a_region_stays_in_force_across_the_step),
        cmocka_unit_test(frames_from_a_still_are_measured_once_if_they_differ_only_later),
        cmocka_unit_test(frames_from_a_still_are_all_measured_if_they_differ_before),
        cmocka_unit_test(an_animated_step_keeps_its_measurement),
        cmocka_unit_test(inputs_that_share_a_chain_do_not_share_a_measurement),
        cmocka_unit_test(later_steps_are_checked_against_the_measured_size),
        cmocka_unit_test(a_gray_profile_is_converted_only_if_a_later_step_adds_colour),
        cmocka_unit_test(a_jpeg_may_be_decoded_small_but_is_never_copied_unmeasured),
    };
    return cmocka_run_group_tests(tests, set_up, engine_tear_down);
}
