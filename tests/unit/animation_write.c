// What we write is read by libwebp's animation decoder, or by our reader of animated PNGs, which
// animation_read.c holds to libpng and the formulas.
#include "support/animations.h"

#include <math.h>

// Each frame is the last with a few pixels changed, or none, or all.
static Animation random_animation(Random *random, PixelFormat format, int width, int height,
                                  int count) {
    Animation animation = {count, random_int(random, 0, 5), calloc(count, sizeof(MemoryImage)),
                           calloc(count, sizeof(double))};
    for (int i = 0; i < count; i++) {
        MemoryImage *frame = &animation.frames[i];
        *frame = random_image(random, width, height, format, ALPHA_ANY);
        animation.delays[i] = random_int(random, 0, 3000) / 1000.0;
        if (i == 0 || one_in(random, 4))
            continue;
        size_t size = memory_image_size(frame);
        memcpy(frame->pixels, frame[-1].pixels, size);
        for (int changes = random_int(random, 0, 3); changes > 0; changes--)
            frame->pixels[random_int(random, 0, (int)size - 1)] ^= 1;
    }
    return animation;
}

static bool encode_animation(const char *path, const Animation *animation, int workers,
                             Error *error) {
    ImageInfo info = animation->frames[0].info;
    info.frames = animation->count;
    info.plays = animation->plays;
    Sink *sink = sink_open(path, error);
    Writer *writer = animation_writer_open(format_of_path(path, error), sink, &info,
                                           &(EncodeOptions){.lossless = true}, workers, error);
    assert_non_null(writer);
    bool ok = true;
    for (int i = 0; ok && i < animation->count; i++) {
        RowStore rows = {.row_bytes = row_bytes(info.format, info.width),
                         .strip_rows = info.height,
                         .strips = &animation->frames[i].pixels};
        writer->delay = animation->delays[i];
        for (int y = 0; ok && y < info.height; y += 5)
            ok = writer->write(writer, &rows, (Span){y, MIN(y + 5, info.height)}, error);
    }
    ok = ok && sink_commit(sink, false, error);
    writer_close(writer);
    sink_close(sink);
    return ok;
}

static Animation written_and_read(const char *name, const Animation *animation) {
    Error error;
    const char *path = scratch_path(name);
    assert_ok(encode_animation(path, animation, 1, &error));
    Bytes alone = file_bytes(path);
    assert_ok(encode_animation(path, animation, 3, &error));
    Bytes together = file_bytes(path);
    assert_int_equal(alone.size, together.size);
    assert_memory_equal(alone.data, together.data, alone.size);
    free((void *)alone.data);
    free((void *)together.data);
    Animation read;
    assert_ok(decode_animation(path, 16, &read, &error));
    assert_int_equal(read.count, animation->count);
    assert_int_equal(read.plays, animation->plays);
    return read;
}

TEST(every_frame_comes_back_and_threads_change_no_byte) {
    for (int seed = 0; seed < rounds(120); seed++) {
        Random random = {seed};
        bool is_webp = seed % 4 == 1;
        PixelFormat format = is_webp ? (PixelFormat){3, seed % 8 == 1, 8} : random_format(&random);
        // The first is large enough for several pieces and chunks.
        int width = seed ? random_int(&random, 3, 30) : 1100;
        int height = seed ? random_int(&random, 1, 30) : 1100;
        Animation animation =
            random_animation(&random, format, width, height, seed ? random_int(&random, 2, 8) : 2);
        for (size_t i = 0; !seed && i < memory_image_size(animation.frames); i++)
            animation.frames[1].pixels[i] = (uint8_t)random_bits(&random);
        Animation read = written_and_read(is_webp ? "out.webp" : "out.png", &animation);
        for (int i = 0; i < animation.count; i++) {
            assert_same_pixels(&animation.frames[i], &read.frames[i], seed);
            assert_true(read.delays[i] == animation.delays[i]);
        }
        animation_free(&animation);
        animation_free(&read);
    }
}

static void assert_keeps_time(const char *name, double rate, double tolerance) {
    Animation animation = random_animation(&(Random){1}, (PixelFormat){3, false, 8}, 1, 1, 100);
    for (int i = 0; i < animation.count; i++)
        animation.delays[i] = 1 / rate;
    Animation read = written_and_read(name, &animation);
    double clock = 0;
    for (int i = 0; i < read.count; i++) {
        clock += read.delays[i];
        if (fabs(clock - (i + 1) / rate) > tolerance)
            fail_now("%s at %g a second: frame %d ends at %.9f", name, rate, i, clock);
    }
    animation_free(&animation);
    animation_free(&read);
}

TEST(the_clock_does_not_drift) {
    const double rates[] = {30, 60, 29.97, 30000 / 1001.0, 0.007, 1000};
    for (int i = 0; i < COUNT(rates); i++) {
        assert_keeps_time("out.png", rates[i], 1e-10);
        assert_keeps_time("out.webp", rates[i], 0.00050001);
    }
    assert_keeps_time("out.png", M_PI, 1e-6);
}

TEST(any_delay_of_a_png_is_kept_exactly) {
    Random random = {2};
    Animation animation = random_animation(&random, (PixelFormat){1, false, 8}, 1, 1, 300);
    for (int i = 0; i < animation.count; i++) {
        int parts = random_int(&random, 0, 65535);
        animation.delays[i] = (double)parts / random_int(&random, 1, i % 2 ? 65535 : 9);
    }
    Animation read = written_and_read("out.png", &animation);
    assert_memory_equal(read.delays, animation.delays, animation.count * sizeof(double));
    animation_free(&animation);
    animation_free(&read);
}

TEST(a_delay_that_webp_cannot_hold_is_refused) {
    Error error;
    Animation animation = random_animation(&(Random){1}, (PixelFormat){3, false, 8}, 1, 1, 2);
    animation.delays[1] = 16778;
    assert_refused(encode_animation(scratch_path("out.webp"), &animation, 1, &error), ERROR_IMAGE,
                   "16778 seconds is too long");
    animation_free(&animation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_comes_back_and_threads_change_no_byte),
        cmocka_unit_test(the_clock_does_not_drift),
        cmocka_unit_test(any_delay_of_a_png_is_kept_exactly),
        cmocka_unit_test(a_delay_that_webp_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
