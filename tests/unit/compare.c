// Whatever the formats, sizes and threads, a comparison finds what plain loops over whole images
// do.
#include "compare/compare.h"
#include "compare/perceptual.h"
#include "image/convert.h"
#include "support/files.h"

#include <math.h>
#include <png.h>

enum { ALPHA = 3, CHANNELS = 4, FULL = 65535 };

static const PixelFormat deepest = {3, true, 16};

typedef struct {
    int width, height;
    MemoryImage images[SIDES]; // in the deepest format
    MemoryImage mask;          // 8-bit gray
    Request request;
    char paths[4][PATH_MAX];
} Case;

static uint16_t *pixel_of(const Case *c, Side side, int x, int y) {
    return (uint16_t *)c->images[side].pixels + ((size_t)y * c->width + x) * CHANNELS;
}

static void convert_image(const MemoryImage *from, MemoryImage *to) {
    convert_row(from->pixels, from->info.format, to->pixels, to->info.format,
                from->info.width * from->info.height, (Color){0});
}

// Through a file of this format, which leaves `image` with only what that can hold.
static const char *save(MemoryImage *image, PixelFormat format, Random *random, const char *name,
                        char path[PATH_MAX]) {
    MemoryImage stored = blank_image(image->info.width, image->info.height, format);
    convert_image(image, &stored);
    convert_image(&stored, image);
    snprintf(path, PATH_MAX, "%s", scratch_path(name));
    libpng_encode(path, &stored, random, PNG_FILTER_NONE, false);
    free(stored.pixels);
    return path;
}

// Runs of a few colours, which have flat areas and slopes as screenshots do.
static void draw_golden(Case *c, Random *random) {
    uint16_t colors[5][CHANNELS];
    for (int i = 0; i < COUNT(colors); i++)
        for (int k = 0; k < CHANNELS; k++)
            colors[i][k] = k == ALPHA && i > 1 ? FULL : k == ALPHA && i ? 0 : random_bits(random);
    for (int y = 0, color = 0; y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            color = one_in(random, 4) ? random_int(random, 0, COUNT(colors) - 1) : color;
            bool repeats = y > 0 && one_in(random, 2);
            memcpy(pixel_of(c, GOLDEN, x, y),
                   repeats ? pixel_of(c, GOLDEN, x, y - 1) : colors[color], sizeof colors[0]);
        }
    }
}

static void disturb_actual(Case *c, Random *random) {
    memcpy(c->images[ACTUAL].pixels, c->images[GOLDEN].pixels, memory_image_size(c->images));
    int count = c->width * c->height / (one_in(random, 2) ? 10 : 5000) + random_int(random, 0, 2);
    for (int i = 0; i < count; i++) {
        uint16_t *pixel = pixel_of(c, ACTUAL, random_int(random, 0, c->width - 1),
                                   random_int(random, 0, c->height - 1));
        int most = 1 << random_int(random, 0, 16);
        for (int k = 0; k < CHANNELS; k++) {
            int changed = pixel[k] + (one_in(random, 2) ? random_int(random, -most, most) : 0);
            pixel[k] = CLAMP(changed, 0, FULL);
        }
    }
}

// The last pixel stays, so that there is something to compare. The mask ends up with the
// rectangle in it too.
static void leave_out(Case *c, Random *random) {
    Error error;
    size_t last = (size_t)c->width * c->height - 1;
    if (one_in(random, 3)) {
        for (size_t i = 0; i < last; i++)
            c->mask.pixels[i] = one_in(random, 3) ? 255 : 254;
        c->request.mask = save(&c->mask, random_format(random), random, "mask.png", c->paths[2]);
    }
    if (one_in(random, 3)) {
        Rectangle box = {random_int(random, -3, c->width / 2),
                         random_int(random, -3, c->height / 2), c->width + 3,
                         random_int(random, 0, c->height - 1)};
        assert_ok(BLOB_PUSH(&c->request.rules.ignored, box, &error));
        for (int y = MAX(box.top, 0); y < box.bottom; y++)
            for (int x = MAX(box.left, 0); x < c->width; x++)
                c->mask.pixels[y * c->width + x] = 255;
    }
    for (size_t i = 0; i < last; i++)
        if (c->mask.pixels[i] == 255)
            memcpy(c->images[ACTUAL].pixels + i * 8, c->images[GOLDEN].pixels + i * 8, 8);
}

static bool is_left_out(const Case *c, int x, int y) {
    return c->mask.pixels[y * c->width + x] == 255;
}

// Tiny, of many strips, or of one pixel a side.
static void make_case(Case *c, Random *random) {
    static const int sides[][2] = {{14, 14}, {90, 80}, {1, 2300}, {4200, 50}, {20, 2300}};
    const int *most = sides[random_int(random, 0, COUNT(sides) - 1)];
    *c = (Case){.width = random_int(random, 1, most[0]), .height = random_int(random, 1, most[1])};
    c->request = (Request){.max_pixels = INT_MAX, .workers = random_int(random, 1, 5)};
    c->mask = blank_image(c->width, c->height, (PixelFormat){1, false, 8});
    for (Side side = GOLDEN; side < SIDES; side++)
        c->images[side] = blank_image(c->width, c->height, deepest);
    draw_golden(c, random);
    PixelFormat format = random_format(random);
    c->request.operands[GOLDEN] = save(&c->images[GOLDEN], format, random, "a.png", c->paths[0]);
    disturb_actual(c, random);
    format = one_in(random, 3) ? random_format(random) : format;
    c->request.operands[ACTUAL] = save(&c->images[ACTUAL], format, random, "b.png", c->paths[1]);
    leave_out(c, random);
    snprintf(c->paths[3], PATH_MAX, "%s", scratch_path("diff.png"));
    c->request.diff = c->paths[3];
}

static void free_case(Case *c) {
    free(c->images[GOLDEN].pixels);
    free(c->images[ACTUAL].pixels);
    free(c->mask.pixels);
    blob_free(&c->request.rules.ignored);
}

static void do_nothing(void *self) {
    (void)self;
}

static Findings find(const Case *c) {
    Error error;
    Suite suite;
    assert_ok(suite_gather(&suite, &c->request, &error));
    compare_judge(&suite, do_nothing, NULL);
    if (!suite.pairs->is_measured)
        fail_now("%s", suite.pairs->reason);
    Findings findings = suite.pairs->findings;
    suite_free(&suite);
    return findings;
}

static int error_at(const Case *c, int x, int y) {
    const uint16_t *a = pixel_of(c, GOLDEN, x, y);
    const uint16_t *b = pixel_of(c, ACTUAL, x, y);
    int error = 0;
    for (int k = 0; k < CHANNELS && (a[ALPHA] || b[ALPHA]); k++)
        error = MAX(error, abs(a[k] - b[k]));
    return error;
}

// The measure itself is held to pixelmatch by the command's tests. Here it sees whole images.
static bool differs_at(const Case *c, const StripPair *whole, int x, int y) {
    const Rules *rules = &c->request.rules;
    bool is_beyond = error_at(c, x, y) > rules->tolerance.value * 257;
    if (!rules->threshold.is_given)
        return is_beyond;
    return (rules->tolerance.is_given && is_beyond) || perceptual_differs(whole, x, y, rules);
}

static Plane whole_plane(const Case *c, Side side) {
    Plane plane = {calloc(c->height, sizeof *plane.rows), 0};
    assert_non_null(plane.rows);
    for (int y = 0; y < c->height; y++)
        plane.rows[y] = c->images[side].pixels + y * row_bytes(deepest, c->width);
    return plane;
}

static void assert_counts(const Case *c, int seed) {
    Findings found = find(c);
    Findings expected = {0};
    StripPair whole = {.width = c->width,
                       .height = c->height,
                       .format = deepest,
                       .sides = {whole_plane(c, GOLDEN), whole_plane(c, ACTUAL)}};
    MemoryImage picture;
    assert_true(libpng_decode(c->request.diff, &picture));
    for (int y = 0; y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            bool differs = differs_at(c, &whole, x, y);
            const uint8_t *color = picture.pixels + ((size_t)y * c->width + x) * 3;
            bool is_red = memcmp(color, (uint8_t[]){255, 0, 0}, 3) == 0;
            bool is_yellow = color[1] > 2 * color[2];
            bool is_blue = color[2] > color[0];
            if (is_red != differs || is_yellow != (!differs && error_at(c, x, y) > 0) ||
                is_blue != is_left_out(c, x, y))
                fail_now("seed %d: the picture is wrong at %d,%d", seed, x, y);
            expected.different += differs;
            expected.max_error = MAX(expected.max_error, error_at(c, x, y));
            expected.bounds =
                rectangle_union(expected.bounds, (Rectangle){x, y, x + differs, y + 1});
        }
    }
    free(picture.pixels);
    free(whole.sides[GOLDEN].rows);
    free(whole.sides[ACTUAL].rows);
    assert_int_equal(found.different, expected.different);
    assert_int_equal(found.max_error, expected.max_error);
    if (expected.different > 0)
        assert_memory_equal(&found.bounds, &expected.bounds, sizeof found.bounds);
}

TEST(counts_bounds_and_pictures) {
    for (int seed = 0; seed < rounds(150); seed++) {
        Random random = {seed};
        Case c;
        make_case(&c, &random);
        Rules *rules = &c.request.rules;
        if (one_in(&random, 3))
            rules->tolerance = (Limit){true, random_int(&random, 0, 200) / 2.0};
        if (one_in(&random, 2))
            rules->threshold = (Limit){true, random_int(&random, 0, 6) / 20.0};
        rules->includes_antialiased = one_in(&random, 4);
        assert_counts(&c, seed);
        free_case(&c);
    }
}

static double sample_at(const Case *c, Side side, int channel, int x, int y) {
    const uint16_t *pixel = pixel_of(c, side, x, y);
    return (double)pixel[channel] / FULL * (channel == ALPHA ? 1 : (double)pixel[ALPHA] / FULL);
}

// Equation 13 of Wang et al., 2004.
static double window_ssim(const Case *c, int channel, int x, int y, int across, int down) {
    double total = 0, a = 0, b = 0, aa = 0, bb = 0, ab = 0;
    for (int j = -down; j <= down; j++) {
        for (int i = -across; i <= across; i++) {
            double weight = exp(-(i * i + j * j) / (2 * 1.5 * 1.5));
            double p = sample_at(c, GOLDEN, channel, x + i, y + j);
            double q = sample_at(c, ACTUAL, channel, x + i, y + j);
            total += weight, a += weight * p, b += weight * q;
            aa += weight * p * p, bb += weight * q * q, ab += weight * p * q;
        }
    }
    a /= total, b /= total;
    return (2 * a * b + 1e-4) * (2 * (ab / total - a * b) + 9e-4) /
           ((a * a + b * b + 1e-4) * (aa / total - a * a + bb / total - b * b + 9e-4));
}

static bool is_window_left_out(const Case *c, int x, int y, int across, int down) {
    for (int j = -down; j <= down; j++)
        for (int i = -across; i <= across; i++)
            if (!is_left_out(c, x + i, y + j))
                return false;
    return true;
}

static double worse_part(const double sums[CHANNELS]) {
    return fmax((sums[0] + sums[1] + sums[2]) / 3, sums[ALPHA]);
}

static Findings plain_metrics(const Case *c) {
    int across = MIN(5, (c->width - 1) / 2), down = MIN(5, (c->height - 1) / 2);
    double squares[CHANNELS] = {0}, losses[CHANNELS] = {0}, pixels = 0, windows = 0;
    for (int y = 0; y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            bool fits = x >= across && x < c->width - across && y >= down && y < c->height - down;
            pixels += !is_left_out(c, x, y);
            bool counts = fits && !is_window_left_out(c, x, y, across, down);
            windows += counts;
            for (int k = 0; k < CHANNELS; k++) {
                squares[k] += pow(sample_at(c, GOLDEN, k, x, y) - sample_at(c, ACTUAL, k, x, y), 2);
                losses[k] += counts ? 1 - window_ssim(c, k, x, y, across, down) : 0;
            }
        }
    }
    return (Findings){.psnr = -10 * log10(worse_part(squares) / pixels),
                      .ssim = 1 - worse_part(losses) / windows};
}

TEST(psnr_and_ssim) {
    for (int seed = 0; seed < rounds(30); seed++) {
        Random random = {seed};
        Case c;
        make_case(&c, &random);
        c.request.rules.wants_metrics = true;
        Findings found = find(&c);
        Findings expected = plain_metrics(&c);
        if (fabs(found.ssim - expected.ssim) > 1e-4 ||
            !(found.psnr == expected.psnr || fabs(found.psnr - expected.psnr) < 0.05))
            fail_now("seed %d: PSNR %g for %g, SSIM %g for %g", seed, found.psnr, expected.psnr,
                     found.ssim, expected.ssim);
        c.request.workers = 1;
        assert_true(find(&c).ssim == found.ssim);
        free_case(&c);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_bounds_and_pictures),
        cmocka_unit_test(psnr_and_ssim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
