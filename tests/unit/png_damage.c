// Which damage to a still PNG is harmless, which is refused, and what --salvage makes of the rest.
#include "codec/png/png_chunk.h"
#include "codec/png/png_header.h"
#include "support/files.h"

#include <png.h>
#include <zlib.h>

enum { IEND_BYTES = CHUNK_HEAD + CHUNK_TAIL, SIDE = 16, ZLIB_HEAD = 2, STORED_HEAD = 5 };

typedef struct {
    bool ok;
    MemoryImage image;
    Error error, warning;
    size_t unread;
} Decoded;

static Decoded read_file(Bytes file, bool salvages) {
    Decoded decoded = {0};
    write_bytes(scratch_path("in.png"), file);
    Source *source = source_open(scratch_path("in.png"), &decoded.error);
    ReadOptions options = {.max_pixels = 1000000, .salvages = salvages};
    Reader *reader = reader_open(source, &options, &decoded.error);
    decoded.ok = reader != NULL;
    if (reader) {
        const ImageInfo *info = &reader->info;
        decoded.image = blank_image(info->width, info->height, info->format);
        memset(decoded.image.pixels, 0xAA, image_bytes(info));
        for (int y = 0; decoded.ok && y < info->height; y += 3)
            decoded.ok = reader->read(
                reader, decoded.image.pixels + y * row_bytes(info->format, info->width),
                MIN(3, info->height - y), &decoded.error);
        decoded.warning = reader->warning;
    }
    decoded.unread = source_left(source);
    reader_close(reader);
    source_close(source);
    return decoded;
}

// With or without --salvage, it gives `want` and no warning, and leaves `unread` bytes.
static void assert_harmless(Bytes file, const MemoryImage *want, size_t unread) {
    for (int salvages = 0; salvages < 2; salvages++) {
        Decoded decoded = read_file(file, salvages);
        if (!decoded.ok)
            fail_now("%s", decoded.error.message);
        assert_string_equal(decoded.warning.message, "");
        assert_same_pixels(want, &decoded.image, (int)file.size);
        assert_int_equal(decoded.unread, unread);
        free(decoded.image.pixels);
    }
}

// It is refused for `cause`, and --salvage gives `want` with that as the warning.
static void assert_salvaged(Bytes file, const MemoryImage *want, const char *cause) {
    Decoded strict = read_file(file, false);
    assert_false(strict.ok);
    assert_non_null(strstr(strict.error.message, cause));
    assert_non_null(strstr(strict.error.message, "--salvage"));
    Decoded salvaged = read_file(file, true);
    assert_true(salvaged.ok);
    assert_non_null(strstr(salvaged.warning.message, cause));
    assert_same_pixels(want, &salvaged.image, (int)file.size);
    free(strict.image.pixels);
    free(salvaged.image.pixels);
}

static void add_chunk(Blob *file, const char *type, const void *data, size_t size) {
    Error error;
    assert_ok(png_append_chunk(file, type, (Bytes){data, size}, &error));
}

// A square of 8-bit samples in one stored block, so that each row's place in the file is known.
typedef struct {
    uint8_t type;
    bool is_interlaced;
    size_t palette_entries;
    Bytes transparency;
    Blob rows; // each with its filter's byte
    size_t zlib_bytes_lost;
    uint8_t adler_change;
} Recipe;

static Blob make_file(const Recipe *recipe) {
    Error error;
    Blob file = {0};
    uint8_t header[13] = {[3] = SIDE, [7] = SIDE, 8, recipe->type, [12] = recipe->is_interlaced};
    assert_ok(blob_append(&file, PNG_SIGNATURE, &error));
    add_chunk(&file, "IHDR", header, sizeof header);
    if (recipe->palette_entries > 0)
        add_chunk(&file, "PLTE", "redgrnblu", 3 * recipe->palette_entries);
    if (recipe->transparency.size > 0)
        add_chunk(&file, "tRNS", recipe->transparency.data, recipe->transparency.size);
    uint8_t data[2048];
    uLongf size = sizeof data;
    assert_int_equal(compress2(data, &size, recipe->rows.data, recipe->rows.size, 0), Z_OK);
    data[size - 1] ^= recipe->adler_change;
    add_chunk(&file, "IDAT", data, size - recipe->zlib_bytes_lost);
    add_chunk(&file, "IEND", NULL, 0);
    return file;
}

// Kind 0 is unfiltered by us, and kinds 1 (a palette) and 2 (interlaced) by libpng.
static Recipe make_recipe(int kind) {
    Error error;
    Random random = {kind};
    Recipe recipe = {.type = kind == 1 ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_GRAY,
                     .is_interlaced = kind == 2,
                     .palette_entries = kind == 1 ? 3 : 0};
    for (int pass = 0; pass < (kind == 2 ? 7 : 1); pass++) {
        int width = kind == 2 ? PNG_PASS_COLS(SIDE, pass) : SIDE;
        for (int y = 0; y < (kind == 2 ? PNG_PASS_ROWS(SIDE, pass) : SIDE); y++) {
            for (int x = -1; x < width; x++) {
                uint8_t byte = x < 0 ? 0 : random_int(&random, 0, kind == 1 ? 2 : 255);
                assert_ok(BLOB_PUSH(&recipe.rows, byte, &error));
            }
        }
    }
    return recipe;
}

static MemoryImage libpng_pixels(const Recipe *recipe) {
    Blob file = make_file(recipe);
    MemoryImage image = {0};
    write_bytes(scratch_path("good.png"), blob_bytes(&file));
    assert_true(libpng_decode(scratch_path("good.png"), &image));
    blob_free(&file);
    return image;
}

static void check_harmless(Recipe recipe, const MemoryImage *want) {
    Blob file = make_file(&recipe);
    assert_harmless(blob_bytes(&file), want, 0);
    blob_free(&file);
}

TEST(pixels_that_their_crcs_vouch_for_are_read) {
    Error error;
    for (int kind = 0; kind < 3; kind++) {
        Recipe recipe = make_recipe(kind);
        MemoryImage want = libpng_pixels(&recipe);
        Blob file = make_file(&recipe);
        file.data[file.size - 1] ^= 1;
        assert_harmless(blob_bytes(&file), &want, 0);
        file.size -= IEND_BYTES;
        assert_harmless(blob_bytes(&file), &want, 0);
        // The next image of a stream is left alone.
        assert_ok(blob_append(&file, PNG_SIGNATURE, &error));
        assert_harmless(blob_bytes(&file), &want, PNG_SIGNATURE.size);
        recipe.adler_change = 1;
        for (recipe.zlib_bytes_lost = 0; recipe.zlib_bytes_lost <= 4; recipe.zlib_bytes_lost++)
            check_harmless(recipe, &want);
        blob_free(&file);
        blob_free(&recipe.rows);
        free(want.pixels);
    }
}

TEST(a_long_trns_counts_as_far_as_it_fits) {
    const uint8_t values[300] = {0, 128, 7, 1, 2, 3};
    for (int kind = 0; kind < 2; kind++) {
        Recipe recipe = make_recipe(kind);
        recipe.rows.data[1] = kind == 0 ? 128 : 0;
        recipe.transparency = (Bytes){values, kind == 0 ? 2 : 3};
        MemoryImage want = libpng_pixels(&recipe);
        assert_true(want.info.format.alpha);
        assert_int_equal(want.pixels[want.info.format.colors], 0);
        for (recipe.transparency.size = 4; recipe.transparency.size <= 300;
             recipe.transparency.size += 37)
            check_harmless(recipe, &want);
        blob_free(&recipe.rows);
        free(want.pixels);
    }
}

TEST(a_wrong_crc_is_salvaged_whole) {
    for (int kind = 0; kind < 3; kind++) {
        Recipe recipe = make_recipe(kind);
        MemoryImage want = libpng_pixels(&recipe);
        Blob file = make_file(&recipe);
        file.data[file.size - IEND_BYTES - 1] ^= 1;
        assert_salvaged(blob_bytes(&file), &want, "IDAT: CRC error");
        blob_free(&file);
        blob_free(&recipe.rows);
        free(want.pixels);
    }
}

static size_t first_row_at(const Blob *file) {
    return (uint8_t *)memmem(file->data, file->size, "IDAT", 4) - file->data + 4 + ZLIB_HEAD +
           STORED_HEAD;
}

TEST(the_rows_before_a_cut_or_a_bad_filter_are_salvaged) {
    for (int kind = 0; kind < 2; kind++) {
        Recipe recipe = make_recipe(kind);
        MemoryImage want = libpng_pixels(&recipe);
        Blob file = make_file(&recipe);
        size_t size = row_bytes(want.info.format, SIDE);
        for (int rows = SIDE - 1; rows > 0; rows--) {
            memset(want.pixels + rows * size, 0, size);
            size_t cut = first_row_at(&file) + rows * (SIDE + 1) + rows;
            assert_salvaged((Bytes){file.data, cut}, &want, "truncated");
            recipe.rows.data[rows * (SIDE + 1)] = 9;
            Blob bad = make_file(&recipe);
            assert_salvaged(blob_bytes(&bad), &want, "bad adaptive filter");
            blob_free(&bad);
        }
        Decoded nothing = read_file((Bytes){file.data, first_row_at(&file) + SIDE}, true);
        assert_false(nothing.ok);
        free(nothing.image.pixels);
        blob_free(&file);
        blob_free(&recipe.rows);
        free(want.pixels);
    }
}

TEST(an_interlaced_image_is_salvaged_in_coarse_blocks) {
    Recipe recipe = make_recipe(2);
    MemoryImage want = libpng_pixels(&recipe);
    Blob file = make_file(&recipe);
    // The first pass has every eighth pixel of every eighth row: two rows of a filter and two.
    for (int i = 0; i < SIDE * SIDE; i++)
        want.pixels[i] = want.pixels[i / SIDE / 8 * 8 * SIDE + i % SIDE / 8 * 8];
    assert_salvaged((Bytes){file.data, first_row_at(&file) + 2 * 3}, &want, "truncated");
    blob_free(&file);
    blob_free(&recipe.rows);
    free(want.pixels);
}

TEST(salvage_never_gives_other_pixels_without_a_warning) {
    for (int seed = 0; seed < rounds(6); seed++) {
        Random random = {seed};
        MemoryImage want = random_image(&random, 7, 9, random_format(&random), ALPHA_ANY);
        libpng_encode(scratch_path("good.png"), &want, &random, PNG_ALL_FILTERS, seed % 2);
        Bytes good = file_bytes(scratch_path("good.png"));
        for (size_t i = 0; i < good.size; i++) {
            ((uint8_t *)good.data)[i] ^= 1 << i % 8;
            Decoded decoded = read_file(good, true);
            ((uint8_t *)good.data)[i] ^= 1 << i % 8;
            if (decoded.ok && !decoded.warning.message[0])
                assert_same_pixels(&want, &decoded.image, seed);
            free(decoded.image.pixels);
        }
        free(want.pixels);
        free((void *)good.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_that_their_crcs_vouch_for_are_read),
        cmocka_unit_test(a_long_trns_counts_as_far_as_it_fits),
        cmocka_unit_test(a_wrong_crc_is_salvaged_whole),
        cmocka_unit_test(the_rows_before_a_cut_or_a_bad_filter_are_salvaged),
        cmocka_unit_test(an_interlaced_image_is_salvaged_in_coarse_blocks),
        cmocka_unit_test(salvage_never_gives_other_pixels_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
