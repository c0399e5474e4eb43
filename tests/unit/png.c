// Our PNG data paths against libpng.
#include "codec/png/deflate_literals.h"
#include "codec/png/deflate_piece.h"
#include "support/files.h"

#include <glob.h>
#include <png.h>
#include <stdio.h>
#include <zlib.h>

TEST(reads_what_libpng_writes) {
    Error error;
    const char *path = scratch_path("in.png");
    for (int seed = 0; seed < rounds(400); seed++) {
        Random random = {seed};
        int width = random_int(&random, 1, one_in(&random, 2) ? 12 : 300);
        int height = random_int(&random, 1, 40);
        MemoryImage image = random_image(&random, width, height, random_format(&random), ALPHA_ANY);
        libpng_encode(path, &image, &random, seed % 3 ? PNG_ALL_FILTERS : PNG_FILTER_PAETH,
                      seed % 8 == 0);
        MemoryImage read;
        assert_ok(decode_file(path, random_int(&random, 1, 30), &read, &error));
        assert_same_pixels(&image, &read, seed);
        free(image.pixels);
        free(read.pixels);
    }
}

// Bands of noise, of gradient and of repeats, so that pieces differ in filter and library.
static MemoryImage mixed_image(Random *random, int width, int height) {
    MemoryImage image = random_image(random, width, height, random_format(random), ALPHA_ANY);
    size_t size = memory_image_size(&image);
    int first = random_int(random, 0, 2);
    for (size_t i = 0; i < size; i++) {
        size_t band = (first + i / (768 * KIB)) % 3;
        if (band == 1)
            image.pixels[i] =
                (uint8_t)(i / pixel_bytes(image.info.format) % width / 3 + image.pixels[i] % 2);
        else if (band == 2 && i % 997 != 0)
            image.pixels[i] = image.pixels[i % 48];
    }
    return image;
}

TEST(libpng_reads_what_we_write_and_threads_change_no_byte) {
    const char *path = scratch_path("out.png");
    for (int seed = 0; seed < rounds(60); seed++) {
        Random random = {seed};
        int width = seed % 6 ? random_int(&random, 1, 40) : random_int(&random, 500, 1500);
        int height = seed % 6 ? random_int(&random, 1, 40) : 900;
        MemoryImage image = mixed_image(&random, width, height);
        EncodeOptions options = {.compression = seed % 5 ? COMPRESSION_FAST : COMPRESSION_SMALL};
        encode_file(path, &image, options, 1);
        Bytes alone = file_bytes(path);
        encode_file(path, &image, options, 5);
        Bytes together = file_bytes(path);
        assert_int_equal(alone.size, together.size);
        assert_memory_equal(alone.data, together.data, alone.size);
        MemoryImage read = {0};
        assert_true(libpng_decode(path, &read));
        assert_same_pixels(&image, &read, seed);
        free(image.pixels);
        free(read.pixels);
        free((void *)alone.data);
        free((void *)together.data);
    }
}

TEST(compressed_bytes_do_not_depend_on_addresses) {
    char text[256];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "abcdefghijklmnopqrstuvwx"[i < 24 ? i : 2 + i % 22];
    memcpy(text + 24, text + 2, 20);
    enum { TRIES = 1500 };
    void *spacers[TRIES];
    uint8_t outputs[2][1024] = {0};
    for (int i = 0; i < TRIES; i++) {
        Error error;
        size_t size = 0;
        spacers[i] = malloc(100 * KIB); // moves the compressor's state along
        assert_ok(deflate_piece((Bytes){(const uint8_t *)text, sizeof text}, DEFLATE_QUICKEST, true,
                                outputs[i > 0], &size, &error));
        assert_true(i == 0 || memcmp(outputs[0], outputs[1], size) == 0);
    }
    for (int i = 0; i < TRIES; i++)
        free(spacers[i]);
}

TEST(any_cut_or_flipped_byte_before_iend_is_refused) {
    Error error;
    const char *path = scratch_path("bad.png");
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        Random random = {3};
        MemoryImage image = random_image(&random, 9, 9, (PixelFormat){3, false, 8}, ALPHA_ANY);
        libpng_encode(path, &image, &random, PNG_ALL_FILTERS, interlaced);
        Bytes good = file_bytes(path);
        size_t iend_at = good.size - 12;
        for (size_t i = iend_at; i < good.size; i++) {
            MemoryImage cut;
            MemoryImage flipped;
            write_bytes(path, (Bytes){good.data, i});
            assert_ok(decode_file(path, 4, &cut, &error));
            assert_same_pixels(&image, &cut, (int)i);
            ((uint8_t *)good.data)[i] ^= 0x10;
            write_bytes(path, good);
            ((uint8_t *)good.data)[i] ^= 0x10;
            assert_ok(decode_file(path, 4, &flipped, &error));
            assert_same_pixels(&image, &flipped, (int)i);
            free(cut.pixels);
            free(flipped.pixels);
        }
        for (size_t i = 4; i < iend_at; i++) {
            MemoryImage read;
            write_bytes(path, (Bytes){good.data, i});
            assert_refused(decode_file(path, 4, &read, &error), ERROR_IMAGE, "truncated");
            free(read.pixels);
            ((uint8_t *)good.data)[i] ^= 0x10;
            write_bytes(path, good);
            ((uint8_t *)good.data)[i] ^= 0x10;
            if (decode_file(path, 4, &read, &error))
                fail_now("a flip in byte %zu of %zu passed", i, good.size);
            assert_true(strstr(error.message, "damaged PNG") || strstr(error.message, "truncated"));
            free(read.pixels);
        }
        free(image.pixels);
        free((void *)good.data);
    }
}

TEST(pngsuite_agrees_with_libpng) {
    const char *corpus = getenv("FRAGFX_CORPUS");
    if (!corpus)
        skip();
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/pngsuite/*.png", corpus);
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    assert_true(files.gl_pathc > 170);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Error error;
        MemoryImage ours;
        MemoryImage theirs = {0};
        bool is_valid = basename(files.gl_pathv[i])[0] != 'x';
        if (decode_file(files.gl_pathv[i], 5, &ours, &error) != is_valid)
            fail_now("%s: %s", files.gl_pathv[i], is_valid ? error.message : "accepted");
        if (is_valid) {
            assert_true(libpng_decode(files.gl_pathv[i], &theirs));
            assert_same_pixels(&ours, &theirs, (int)i);
        }
        free(ours.pixels);
        free(theirs.pixels);
    }
    globfree(&files);
}

TEST(zlib_reads_joined_pieces_of_literals) {
    enum { MOST = 20000 };
    static uint8_t plain[2 * MOST], packed[2 * MOST + 1024], back[2 * MOST];
    for (int seed = 0; seed < rounds(200); seed++) {
        Random random = {seed};
        size_t sizes[2] = {random_int(&random, 2000, MOST), random_int(&random, 2000, MOST)};
        // Mostly small, with rare bytes that get the longest codes.
        for (size_t i = 0; i < sizes[0] + sizes[1]; i++)
            plain[i] = (uint8_t)random_int(&random, 0, one_in(&random, 300) ? 255 : seed % 30);
        size_t taken[2] = {0};
        assert_false(
            deflate_literals((Bytes){plain, sizes[0]}, sizes[0] / 9, false, packed, &taken[0]));
        assert_true(deflate_literals((Bytes){plain, sizes[0]}, sizes[0], false, packed, &taken[0]));
        assert_true(deflate_literals((Bytes){plain + sizes[0], sizes[1]}, sizes[1], true,
                                     packed + taken[0], &taken[1]));
        z_stream stream = {.next_in = packed,
                           .avail_in = taken[0] + taken[1],
                           .next_out = back,
                           .avail_out = sizeof back};
        assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
        assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
        assert_int_equal(stream.avail_in, 0);
        assert_int_equal(stream.total_out, sizes[0] + sizes[1]);
        assert_memory_equal(back, plain, stream.total_out);
        inflateEnd(&stream);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_libpng_writes),
        cmocka_unit_test(libpng_reads_what_we_write_and_threads_change_no_byte),
        cmocka_unit_test(compressed_bytes_do_not_depend_on_addresses),
        cmocka_unit_test(zlib_reads_joined_pieces_of_literals),
        cmocka_unit_test(any_cut_or_flipped_byte_before_iend_is_refused),
        cmocka_unit_test(pngsuite_agrees_with_libpng),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
