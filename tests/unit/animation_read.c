// Animated PNGs put together from what libpng writes, against compositing in double precision; and
// WebPs put together by libwebp.
#include "codec/png/png_chunk.h"
#include "codec/png/png_header.h"
#include "support/animations.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { MOST_FRAMES = 6, IEND_BYTES = CHUNK_HEAD + CHUNK_TAIL };

typedef struct {
    int width, height, count, plays;
    Frame frames[MOST_FRAMES];
    MemoryImage patches[MOST_FRAMES];
    Blob file;
} Script;

static void free_script(Script *script) {
    for (int i = 0; i < script->count; i++)
        free(script->patches[i].pixels);
    blob_free(&script->file);
}

static Rectangle random_patch(Random *random, const Script *script, bool is_whole, int grid) {
    if (is_whole || one_in(random, 3))
        return (Rectangle){0, 0, script->width, script->height};
    int left = random_int(random, 0, script->width - 1) / grid * grid;
    int top = random_int(random, 0, script->height - 1) / grid * grid;
    return (Rectangle){left, top, random_int(random, left + 1, script->width),
                       random_int(random, top + 1, script->height)};
}

static Script random_script(Random *random, int most_side) {
    Script script = {.width = random_int(random, 1, most_side)};
    script.height = random_int(random, 1, most_side);
    script.count = random_int(random, 2, MOST_FRAMES);
    script.plays = random_int(random, 0, 3);
    return script;
}

static void add_chunk(Blob *file, const char *type, const void *data, size_t size) {
    Error error;
    assert_ok(png_append_chunk(file, type, (Bytes){data, size}, &error));
}

// What all frames of a PNG share.
typedef struct {
    PixelFormat format;
    bool is_interlaced, has_palette, has_key;
    uint8_t palette[4 * 256];
    uint32_t sequence;
} Kind;

// libpng's file for random pixels, whose gray may then be declared to be a palette's indices.
static Blob random_still(Random *random, const Kind *kind, Rectangle patch) {
    Error error;
    const char *path = scratch_path("patch.png");
    MemoryImage image = random_image(random, rectangle_width(patch), rectangle_height(patch),
                                     kind->format, ALPHA_ANY);
    libpng_encode(path, &image, random, PNG_ALL_FILTERS, kind->is_interlaced);
    Bytes plain = file_bytes(path);
    uint8_t header[13];
    memcpy(header, plain.data + 16, sizeof header);
    header[9] = kind->has_palette ? PNG_COLOR_TYPE_PALETTE : header[9];
    Blob still = {0};
    assert_ok(blob_append(&still, PNG_SIGNATURE, &error));
    add_chunk(&still, "IHDR", header, sizeof header);
    if (kind->has_palette)
        add_chunk(&still, "PLTE", kind->palette, 3 * 256);
    if (kind->has_key && kind->has_palette)
        add_chunk(&still, "tRNS", kind->palette + 3 * 256, 256);
    else if (kind->has_key)
        add_chunk(&still, "tRNS", (uint8_t[6]){0}, 2 * kind->format.colors);
    assert_ok(blob_append(&still, bytes_after(plain, 33), &error));
    free(image.pixels);
    free((void *)plain.data);
    return still;
}

// Those of `types`; an IDAT becomes an fdAT if there is a `sequence` to count.
static void copy_chunks(Blob *file, const Blob *still, const char *types, uint32_t *sequence) {
    for (size_t at = PNG_SIGNATURE.size; at < still->size; at += 12 + load_be32(still->data + at)) {
        uint8_t *chunk = still->data + at;
        char type[5] = {0};
        memcpy(type, chunk + 4, 4);
        if (!strstr(types, type))
            continue;
        if (sequence)
            store_be32(chunk + 4, (*sequence)++);
        add_chunk(file, sequence ? "fdAT" : type, chunk + (sequence ? 4 : 8),
                  load_be32(chunk) + (sequence ? 4 : 0));
    }
}

static void add_frame_control(Random *random, Blob *file, Kind *kind, Frame *frame) {
    int parts = random_int(random, 0, 65535);
    int whole = one_in(random, 3) ? 0 : random_int(random, 1, 65535);
    frame->delay = parts / (whole ? whole : 100.0);
    frame->disposal = random_int(random, 0, 2);
    frame->blends = one_in(random, 2);
    uint32_t numbers[] = {kind->sequence++,
                          rectangle_width(frame->patch),
                          rectangle_height(frame->patch),
                          frame->patch.left,
                          frame->patch.top,
                          (uint32_t)parts << 16 | whole};
    uint8_t control[26] = {[24] = frame->disposal, frame->blends};
    for (int i = 0; i < COUNT(numbers); i++)
        store_be32(control + 4 * i, numbers[i]);
    add_chunk(file, "fcTL", control, sizeof control);
}

static Script random_apng(Random *random, int most_side) {
    Error error;
    Script script = random_script(random, most_side);
    Kind kind = {.format = one_in(random, 4) ? (PixelFormat){1, false, 8} : random_format(random)};
    kind.is_interlaced = one_in(random, 4);
    kind.has_palette = pixel_bytes(kind.format) == 1 && !one_in(random, 3);
    kind.has_key = !kind.format.alpha && one_in(random, 2);
    for (size_t i = 0; i < sizeof kind.palette; i++)
        kind.palette[i] = (uint8_t)random_bits(random);
    bool has_poster = one_in(random, 3);
    script.count -= has_poster;

    Blob poster = random_still(random, &kind, random_patch(random, &script, true, 1));
    uint8_t control[8] = {[3] = script.count, [7] = script.plays};
    assert_ok(blob_append(&script.file, PNG_SIGNATURE, &error));
    copy_chunks(&script.file, &poster, "IHDR PLTE tRNS", NULL);
    add_chunk(&script.file, "acTL", control, sizeof control);
    copy_chunks(&script.file, &poster, has_poster ? "IDAT" : "", NULL);
    blob_free(&poster);
    for (int i = 0; i < script.count; i++) {
        bool is_idat = i == 0 && !has_poster;
        script.frames[i].patch = random_patch(random, &script, is_idat, 1);
        Blob still = random_still(random, &kind, script.frames[i].patch);
        write_bytes(scratch_path("patch.png"), blob_bytes(&still));
        assert_true(libpng_decode(scratch_path("patch.png"), &script.patches[i]));
        add_frame_control(random, &script.file, &kind, &script.frames[i]);
        copy_chunks(&script.file, &still, "IDAT", is_idat ? NULL : &kind.sequence);
        blob_free(&still);
    }
    add_chunk(&script.file, "IEND", NULL, 0);
    return script;
}

// Alpha is all or nothing, as libwebp blends only roughly.
static Script random_webp(Random *random) {
    Error error;
    Script script = random_script(random, 20);
    bool has_alpha = one_in(random, 2);
    WebPMux *mux = WebPMuxNew();
    for (int i = 0; i < script.count; i++) {
        Frame *frame = &script.frames[i];
        int milliseconds = random_int(random, 0, 5000);
        frame->patch = random_patch(random, &script, false, 2);
        frame->delay = milliseconds / 1000.0;
        frame->disposal = one_in(random, 3);
        frame->blends = one_in(random, 2);
        int width = rectangle_width(frame->patch), height = rectangle_height(frame->patch);
        script.patches[i] =
            random_image(random, width, height, (PixelFormat){3, true, 8}, ALPHA_ANY);
        for (int p = 0; p < width * height; p++)
            sample_set(&script.patches[i], 4 * p + 3, has_alpha && one_in(random, 3) ? 0 : 255);
        uint8_t *still = NULL;
        size_t size =
            WebPEncodeLosslessRGBA(script.patches[i].pixels, width, height, 4 * width, &still);
        WebPMuxFrameInfo info = {
            .bitstream = {still, size},
            .x_offset = frame->patch.left,
            .y_offset = frame->patch.top,
            .duration = milliseconds,
            .id = WEBP_CHUNK_ANMF,
            .dispose_method = frame->disposal ? WEBP_MUX_DISPOSE_BACKGROUND : WEBP_MUX_DISPOSE_NONE,
            .blend_method = frame->blends ? WEBP_MUX_BLEND : WEBP_MUX_NO_BLEND,
        };
        assert_int_equal(WebPMuxPushFrame(mux, &info, true), WEBP_MUX_OK);
        WebPFree(still);
    }
    WebPData file;
    WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0xFF0000FF, script.plays});
    WebPMuxSetCanvasSize(mux, script.width, script.height);
    assert_int_equal(WebPMuxAssemble(mux, &file), WEBP_MUX_OK);
    assert_ok(blob_append(&script.file, (Bytes){file.bytes, file.size}, &error));
    WebPDataClear(&file);
    WebPMuxDelete(mux);
    return script;
}

static void draw_pixel(double below[4], const double above[4], bool blends, double full) {
    double back = blends ? below[3] * (1 - above[3]) : 0;
    double alpha = above[3] + back;
    for (int c = 0; alpha > 0 && c < 3; c++)
        below[c] = round(full * (above[c] * above[3] + below[c] * back) / alpha) / full;
    below[3] = round(full * alpha) / full;
}

// Draws frame `index`, holds `actual` to that, and disposes of the frame.
static void play_frame(double (*canvas)[4], const Script *script, int index,
                       const MemoryImage *actual, int seed) {
    const Frame *frame = &script->frames[index];
    RefImage patch = ref_from_pixels(&script->patches[index]);
    RefImage seen = ref_from_pixels(actual);
    double full = (1 << actual->info.format.depth) - 1;
    for (int i = 0; i < script->width * script->height; i++) {
        int x = i % script->width - frame->patch.left, y = i / script->width - frame->patch.top;
        bool is_inside = x >= 0 && y >= 0 && x < patch.width && y < patch.height;
        double pixel[4];
        memcpy(pixel, canvas[i], sizeof pixel);
        if (is_inside)
            draw_pixel(pixel, patch.pixels[y * patch.width + x], frame->blends, full);
        for (int c = pixel[3] > 0 ? 0 : 3; c < 4; c++)
            if (fabs(pixel[c] - seen.pixels[i][c]) * full > (c < 3 && frame->blends ? 1.1 : 0.1))
                fail_now("seed %d: frame %d, pixel %d, channel %d is %g, not %g", seed, index, i, c,
                         seen.pixels[i][c] * full, pixel[c] * full);
        if (frame->disposal == DISPOSE_KEEP)
            memcpy(canvas[i], seen.pixels[i], sizeof pixel);
        else if (frame->disposal == DISPOSE_CLEAR && is_inside)
            canvas[i][3] = 0;
    }
    ref_free(&patch);
    ref_free(&seen);
}

static void check_script(Script *script, int seed) {
    Error error;
    Animation read;
    write_bytes(scratch_path("in"), blob_bytes(&script->file));
    assert_ok(decode_animation(scratch_path("in"), 1 + seed % 7, &read, &error));
    assert_int_equal(read.count, script->count);
    assert_int_equal(read.plays, script->plays);
    double(*canvas)[4] = calloc((size_t)script->width * script->height, sizeof *canvas);
    for (int i = 0; i < script->count; i++) {
        assert_true(read.delays[i] == script->frames[i].delay);
        play_frame(canvas, script, i, &read.frames[i], seed);
    }
    free(canvas);
    animation_free(&read);
    free_script(script);
}

TEST(png_frames_are_blended_and_disposed_of) {
    for (int seed = 0; seed < rounds(600); seed++) {
        Script script = random_apng(&(Random){seed}, seed % 10 ? 12 : 70);
        check_script(&script, seed);
    }
}

TEST(webp_frames_are_blended_and_disposed_of) {
    for (int seed = 0; seed < rounds(60); seed++) {
        Script script = random_webp(&(Random){seed});
        check_script(&script, seed);
    }
}

TEST(alpha_is_added_only_where_the_canvas_shows) {
    Rectangle whole = {0, 0, 4, 4}, corner = {0, 0, 2, 2};
    Frame frames[] = {{.patch = whole},
                      {.patch = corner, .disposal = DISPOSE_CLEAR},
                      {.patch = whole, .disposal = DISPOSE_RESTORE},
                      {.patch = {1, 0, 4, 4}}};
    for (int count = 1; count <= COUNT(frames); count++) {
        Blob first = {(uint8_t *)frames, count * sizeof *frames, 0};
        assert_int_equal(frames_leave_gaps(&first, 4, 4), count == 4);
    }
}

static void assert_file_refused(Bytes file, const char *words) {
    Error error;
    Animation read;
    write_bytes(scratch_path("bad"), file);
    assert_refused(decode_animation(scratch_path("bad"), 3, &read, &error), ERROR_IMAGE, words);
    animation_free(&read);
}

TEST(a_cut_or_a_flipped_byte_before_the_end_is_refused) {
    for (int seed = 0; seed < rounds(3); seed++) {
        Script script = random_apng(&(Random){seed}, 3);
        uint8_t *data = script.file.data;
        bool has_key = memmem(data, script.file.size, "tRNS", 4);
        for (size_t i = 4; i < script.file.size - IEND_BYTES; i++) {
            assert_file_refused((Bytes){data, i}, "truncated");
            data[i] ^= 0x10;
            // Under another name these are unknown chunks, which a valid file may have.
            if (memmem(data, script.file.size, "acTL", 4) &&
                (!has_key || memmem(data, script.file.size, "tRNS", 4)))
                assert_file_refused(blob_bytes(&script.file), "");
            data[i] ^= 0x10;
        }
        free_script(&script);
    }
    Script script = random_webp(&(Random){1});
    for (size_t i = 12; i < script.file.size; i += 7)
        assert_file_refused((Bytes){script.file.data, i}, "truncated");
    free_script(&script);
}

// Sets a number in the last chunk of `type`, and mends its CRC.
static Script edited_apng(const char *type, size_t offset, uint32_t value) {
    Script script = random_apng(&(Random){5}, 8);
    uint8_t *chunk = script.file.data + script.file.size - CHUNK_HEAD;
    while (!chunk_is(chunk, type))
        chunk--;
    store_be32(chunk + CHUNK_HEAD + offset, value);
    chunk_frame(chunk, type, load_be32(chunk));
    return script;
}

TEST(an_unknown_count_or_a_lost_iend_costs_no_frame) {
    Script script = edited_apng("acTL", 0, UINT32_MAX);
    // Without both, nothing says that these are all the frames.
    assert_file_refused((Bytes){script.file.data, script.file.size - IEND_BYTES}, "truncated");
    check_script(&script, 5);
    for (int seed = 0; seed < rounds(20); seed++) {
        script = random_apng(&(Random){seed}, 8);
        script.file.data[script.file.size - 1] ^= 1;
        script.file.size -= seed % 2 ? IEND_BYTES : 0;
        check_script(&script, seed);
    }
}

static void assert_edit_refused(const char *type, size_t offset, uint32_t value,
                                const char *words) {
    Script script = edited_apng(type, offset, value);
    assert_file_refused(blob_bytes(&script.file), words);
    free_script(&script);
}

TEST(false_claims_are_named) {
    assert_edit_refused("acTL", 0, 9, "it claims 9 frames");
    assert_edit_refused("acTL", 0, 1, "it claims 1 frame");
    assert_edit_refused("acTL", 0, UINT32_MAX - 1, "at most 100000");
    assert_edit_refused("IHDR", 0, 1 << 30, "too large");
    assert_edit_refused("fcTL", 0, 999, "out of order");
    assert_edit_refused("fdAT", 0, 0, "out of order");
    assert_edit_refused("fcTL", 4, 0, "does not fit");
    assert_edit_refused("fcTL", 8, 9, "does not fit");
    assert_edit_refused("fcTL", 12, UINT32_MAX, "does not fit");
    assert_edit_refused("fcTL", 22, 0x300, "fcTL is invalid");
    assert_edit_refused("fcTL", 22, 2, "fcTL is invalid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_frames_are_blended_and_disposed_of),
        cmocka_unit_test(webp_frames_are_blended_and_disposed_of),
        cmocka_unit_test(alpha_is_added_only_where_the_canvas_shows),
        cmocka_unit_test(a_cut_or_a_flipped_byte_before_the_end_is_refused),
        cmocka_unit_test(an_unknown_count_or_a_lost_iend_costs_no_frame),
        cmocka_unit_test(false_claims_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
