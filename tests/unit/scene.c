// --scene against geometry in double precision that shares nothing with cglm: corners by projecting
// them, and faces by casting a ray through every pixel. All of it on OpenGL and on OpenGL ES.
#include "support/cases.h"

#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 160, HEIGHT = 120, IMAGE_WIDTH = 256, IMAGE_HEIGHT = 128 };

typedef struct {
    double x, y, z;
} Point;

typedef struct {
    double degrees;
    Point axis;
} Turn;

typedef struct {
    const char *model;
    double fov, near, far;
    Point eye, look, position, scale;
    Turn turns[2];
} Viewpoint;

static const Viewpoint views[] = {
    {"cube",
     40,
     0.1,
     120,
     {0, 0, 3},
     {0, 0, 0},
     {0, 0, 0},
     {1, 1, 1},
     {{30, {0, 1, 0}}, {25, {1, 0, 0}}}},
    {"cube",
     90,
     0.1,
     120,
     {1, 1, -1.2},
     {0, 0.1, 0},
     {0, 0, 0},
     {1, 1, 1},
     {{0, {1, 0, 0}}, {0, {1, 0, 0}}}},
    {"cube",
     25,
     1,
     50,
     {-6, -4, 5},
     {1, 0, 0},
     {0.6, 0.2, 0.3},
     {2, 1, 0.5},
     {{200, {1, 1, 1}}, {-40, {0, 0, 2}}}},
    {"plane",
     60,
     0.1,
     120,
     {0, 0.5, 2},
     {0, 0, 0},
     {0.1, 0, 0},
     {1, 1, 1},
     {{20, {0, 0, 1}}, {35, {0, 1, 0}}}},
    // From here on something is cut away: by near, by far, and with the eye inside.
    {"cube",
     60,
     1.2,
     120,
     {1, 1, -1.2},
     {0, 0, 0},
     {0, 0, 0},
     {1, 1, 1},
     {{0, {1, 0, 0}}, {0, {1, 0, 0}}}},
    {"cube",
     40,
     0.1,
     2.8,
     {0, 0, 3},
     {0, 0, 0},
     {0, 0, 0},
     {1, 1, 1},
     {{45, {0, 1, 0}}, {30, {1, 0, 0}}}},
    {"cube",
     100,
     0.01,
     120,
     {0.1, 0, 0.2},
     {1, 0.3, -1},
     {0, 0, 0},
     {1, 1, 1},
     {{10, {0, 0, 1}}, {0, {1, 0, 0}}}},
};
enum { WHOLE_VIEWS = 4 };

static Point plus(Point a, double factor, Point b) {
    return (Point){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Point cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Point unit(Point a) {
    return plus((Point){0}, 1 / sqrt(dot(a, a)), a);
}

static bool is_plane(const Viewpoint *view) {
    return view->model[0] == 'p';
}

// From the model to where x is right, y up and z the distance ahead of the eye.
static Point seen(const Viewpoint *view, Point point) {
    double aspect = is_plane(view) ? (double)IMAGE_WIDTH / IMAGE_HEIGHT : 1;
    point =
        (Point){point.x * view->scale.x * aspect, point.y * view->scale.y, point.z * view->scale.z};
    for (int i = 0; i < COUNT(view->turns); i++) { // Rodrigues' formula
        Point axis = unit(view->turns[i].axis);
        double angle = view->turns[i].degrees * M_PI / 180;
        point = plus(plus(plus((Point){0}, cos(angle), point), sin(angle), cross(axis, point)),
                     (1 - cos(angle)) * dot(axis, point), axis);
    }
    point = plus(plus(point, 1, view->position), -1, view->eye);
    Point ahead = unit(plus(view->look, -1, view->eye));
    Point right = unit(cross(ahead, (Point){0, 1, 0}));
    return (Point){dot(point, right), dot(point, cross(right, ahead)), dot(point, ahead)};
}

static double focal_length(const Viewpoint *view) {
    return HEIGHT / 2.0 / tan(view->fov * M_PI / 360);
}

// The image's top left, top right and bottom left corners on each face.
static const Point faces[][3] = {
    {{-.5, .5, .5}, {.5, .5, .5}, {-.5, -.5, .5}},
    {{.5, .5, .5}, {.5, .5, -.5}, {.5, -.5, .5}},
    {{.5, .5, -.5}, {-.5, .5, -.5}, {.5, -.5, -.5}},
    {{-.5, .5, -.5}, {-.5, .5, .5}, {-.5, -.5, -.5}},
    {{-.5, .5, -.5}, {.5, .5, -.5}, {-.5, .5, .5}},
    {{-.5, -.5, .5}, {.5, -.5, .5}, {-.5, -.5, -.5}},
    {{-.5, .5, 0}, {.5, .5, 0}, {-.5, -.5, 0}}, // the plane
};

typedef struct {
    int face; // or -1
    double u, v;
} Hit;

static Hit cast_ray(const Viewpoint *view, double x, double y) {
    Point ray = {(x - WIDTH / 2.0) / focal_length(view), (HEIGHT / 2.0 - y) / focal_length(view),
                 1};
    Hit hit = {.face = -1};
    double nearest = view->far;
    for (int face = is_plane(view) ? 6 : 0; face < (is_plane(view) ? 7 : 6); face++) {
        Point origin = seen(view, faces[face][0]);
        Point across = plus(seen(view, faces[face][1]), -1, origin);
        Point down = plus(seen(view, faces[face][2]), -1, origin);
        double distance = dot(origin, cross(across, down)) / dot(ray, cross(across, down));
        Point offset = plus(plus((Point){0}, distance, ray), -1, origin);
        double u = dot(offset, across) / dot(across, across);
        double v = dot(offset, down) / dot(down, down);
        if (distance > view->near && distance < nearest && fmin(u, v) >= 0 && fmax(u, v) <= 1) {
            nearest = distance;
            hit = (Hit){face, u, v};
        }
    }
    return hit;
}

static uint16_t *pixel_at(const MemoryImage *image, int x, int y) {
    return (uint16_t *)image->pixels +
           pixel_channels(image->info.format) * (y * image->info.width + x);
}

// Red runs from left to right, and green from top to bottom.
static MemoryImage ramps(void) {
    MemoryImage image = blank_image(IMAGE_WIDTH, IMAGE_HEIGHT, (PixelFormat){3, false, 16});
    for (int y = 0; y < IMAGE_HEIGHT; y++) {
        for (int x = 0; x < IMAGE_WIDTH; x++) {
            pixel_at(&image, x, y)[0] = (uint16_t)lround((x + 0.5) / IMAGE_WIDTH * 65535);
            pixel_at(&image, x, y)[1] = (uint16_t)lround((y + 0.5) / IMAGE_HEIGHT * 65535);
        }
    }
    return image;
}

// It frees the input.
static MemoryImage drawn(MemoryImage input, const char *const *words) {
    Chain chain = chain_of_words(words);
    MemoryImage output = filtered(&input, &chain, 16, (Tuning){.strip_rows = 37}, 1);
    chain_free(&chain);
    free(input.pixels);
    return output;
}

#define PARTS(point) (point).x, (point).y, (point).z

static MemoryImage drawn_view(const Viewpoint *view) {
    char text[512];
    snprintf(text, sizeof text,
             "%s,fov=%g,near=%g,far=%g,eye=%g:%g:%g,look=%g:%g:%g,position=%g:%g:%g,scale=%g:%g:%g,"
             "rotate=%g:%g:%g:%g,rotate=%g:%g:%g:%g,size=%dx%d",
             view->model, view->fov, view->near, view->far, PARTS(view->eye), PARTS(view->look),
             PARTS(view->position), PARTS(view->scale), view->turns[0].degrees,
             PARTS(view->turns[0].axis), view->turns[1].degrees, PARTS(view->turns[1].axis), WIDTH,
             HEIGHT);
    return drawn(ramps(), (const char *[]){"scene", text, NULL});
}

static double distance_to_model(const MemoryImage *output, double x, double y) {
    double least = INFINITY;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH;
        if (pixel_at(output, i % WIDTH, row)[3] > 0)
            least = fmin(least, hypot(i % WIDTH + 0.5 - x, row + 0.5 - y));
    }
    return least;
}

// Each corner is covered, and the outline has the area of the faces between them, so no more is.
TEST(corners_land_where_they_are_projected) {
    for (const Viewpoint *view = views; view < views + WHOLE_VIEWS; view++) {
        MemoryImage output = drawn_view(view);
        double area = 0;
        for (int face = is_plane(view) ? 6 : 0; face < (is_plane(view) ? 7 : 6); face++) {
            const Point *known = faces[face];
            Point corners[] = {known[0], known[1], plus(plus(known[1], 1, known[2]), -1, known[0]),
                               known[2]};
            for (int i = 0; i < 4; i++) {
                Point at = seen(view, corners[i]);
                corners[i] = (Point){WIDTH / 2.0 + focal_length(view) * at.x / at.z,
                                     HEIGHT / 2.0 - focal_length(view) * at.y / at.z, 0};
                assert_true(distance_to_model(&output, corners[i].x, corners[i].y) < 1.2);
            }
            Point diagonals =
                cross(plus(corners[2], -1, corners[0]), plus(corners[3], -1, corners[1]));
            area += fabs(diagonals.z) / (is_plane(view) ? 2 : 4);
        }
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            area -= pixel_at(&output, i, 0)[3] / 65535.0;
        if (fabs(area) > 6)
            fail_now("view %d: the area is off by %.1f pixels", (int)(view - views), area);
        free(output.pixels);
    }
}

// False if an edge runs through the pixel or close by.
static bool is_clear_of_edges(const Viewpoint *view, int x, int y, Hit centre) {
    for (int corner = 0; corner < 4; corner++)
        if (cast_ray(view, x - 1 + (corner & 1) * 3, y - 1 + (corner >> 1) * 3).face != centre.face)
            return false;
    return true;
}

TEST(each_pixel_shows_what_its_ray_hits_first) {
    for (const Viewpoint *view = views; view < views + COUNT(views); view++) {
        MemoryImage output = drawn_view(view);
        int hits = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH;
            int y = i / WIDTH;
            Hit hit = cast_ray(view, x + 0.5, y + 0.5);
            if (!is_clear_of_edges(view, x, y, hit))
                continue;
            const uint16_t *pixel = pixel_at(&output, x, y);
            hits += hit.face >= 0;
            // Coarse mipmaps flatten a ramp at its ends.
            double slack = fmax(fabs(hit.u - 0.5), fabs(hit.v - 0.5)) < 0.3 ? 0.004 : 0.08;
            if (pixel[3] != (hit.face < 0 ? 0 : 65535) ||
                fabs(pixel[0] / 65535.0 - hit.u) > slack ||
                fabs(pixel[1] / 65535.0 - hit.v) > slack)
                fail_now("view %d at %d,%d: %.3f %.3f, alpha %d, for %.3f %.3f on face %d",
                         (int)(view - views), x, y, pixel[0] / 65535.0, pixel[1] / 65535.0,
                         pixel[3], hit.u, hit.v, hit.face);
        }
        assert_true(hits > 1000);
        free(output.pixels);
    }
}

TEST(a_plane_that_fills_the_view_keeps_sixteen_bits) {
    Random random = {1};
    PixelFormat format = {3, true, 16};
    MemoryImage input = random_image(&random, 64, 48, format, ALPHA_SOLID);
    MemoryImage output = drawn(random_image(&(Random){1}, 64, 48, format, ALPHA_SOLID),
                               (const char *[]){"scene", "plane,eye=0:0:0.5", NULL});
    for (int i = 0; i < 4 * 64 * 48; i++)
        assert_true(abs(pixel_at(&output, 0, 0)[i] - pixel_at(&input, 0, 0)[i]) <= 8);
    free(input.pixels);
    free(output.pixels);
}

static MemoryImage checkers(Color even, Color odd) {
    MemoryImage image = blank_image(256, 256, (PixelFormat){3, true, 16});
    for (int i = 0; i < 256 * 256; i++)
        memcpy(pixel_at(&image, i, 0), (i + i / 256) % 2 ? &odd : &even, sizeof even);
    return image;
}

TEST(fine_detail_becomes_its_mean_in_either_light) {
    for (int linear = 0; linear < 2; linear++) {
        MemoryImage output =
            drawn(checkers((Color){0, 0, 0, 65535}, (Color){65535, 65535, 65535, 65535}),
                  (const char *[]){"scene", "plane,rotate=20:1:1:1,size=90x90,eye=0:0:1",
                                   linear ? "linear" : NULL, NULL, NULL});
        for (int x = 35; x < 55; x++) // half the light is 0.7354 in sRGB
            assert_in_range(pixel_at(&output, x, 45)[0], linear ? 48130 : 32700,
                            linear ? 48260 : 32830);
        free(output.pixels);
    }
}

TEST(edges_are_smooth_and_hidden_colour_stays_hidden) {
    MemoryImage output =
        drawn(checkers((Color){50000, 20000, 900, 65535}, (Color){0, 65535, 0, 0}),
              (const char *[]){"scene", "cube,rotate=33:1:2:3,size=90x90,fov=40", NULL});
    int on_edge = 0;
    for (int i = 0; i < 90 * 90; i++) {
        const uint16_t *pixel = pixel_at(&output, i, 0);
        on_edge += pixel[3] > 0 && pixel[3] < 30000;
        for (int c = 0; c < 3 && pixel[3] > 0; c++)
            assert_true(abs(pixel[c] - (int[]){50000, 20000, 900}[c]) <= 8);
    }
    assert_true(on_edge > 80);
    free(output.pixels);
}

TEST(the_background_shows_around_and_through_the_model) {
    test_background = (Color){0, 0, 65535, 65535};
    Color veil = {65535, 0, 0, 16384};
    MemoryImage output = drawn(checkers(veil, veil), (const char *[]){"scene", "cube", NULL});
    test_background = (Color){0};
    assert_memory_equal(pixel_at(&output, 3, 3), ((uint16_t[]){0, 0, 65535, 65535}), 8);
    assert_memory_equal(pixel_at(&output, 128, 128), ((uint16_t[]){16384, 0, 49151, 65535}), 8);
    free(output.pixels);
}

TEST(exact_steps_work_on_both_sides_of_a_scene) {
    MemoryImage output = drawn(ramps(), (const char *[]){"invert", NULL, "scene", "cube,scale=9",
                                                         "fill", "#102030", NULL});
    for (int i = 0; i < IMAGE_WIDTH * IMAGE_HEIGHT; i++)
        assert_memory_equal(pixel_at(&output, i, 0), ((uint16_t[]){0x1010, 0x2020, 0x3030}), 6);
    free(output.pixels);
}

TEST(impossible_scenes_are_refused) {
    static const char *const cases[][2] = {
        {"sphere", "not one of plane, cube"},
        {"cube,near=5,far=5", "near (5) must be less than far (5)"},
        {"cube,fov=180", "fov: '180' is not a number from 0.01 to 179"},
        {"cube,eye=1:2", "eye: '1:2' is not X:Y:Z"},
        {"cube,eye=1:2:x", "eye: 'x' is not a number"},
        {"cube,look=0:0:3", "look and eye are the same point"},
        {"cube,rotate=30", "rotate: '30' is not DEG:X:Y:Z"},
        {"cube,rotate=30:0:0:0", "rotate: '30:0:0:0' is not DEG:X:Y:Z"},
        {"cube,fov=3,fov=4", "fov is given twice"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Error error;
        Chain chain = {0};
        assert_refused(chain_add(&chain, step_kind_find("scene"), cases[i][0], &error), ERROR_USAGE,
                       cases[i][1]);
        chain_free(&chain);
    }
}

static bool wants_gles;

TEST(the_api_is_the_one_asked_for) {
    assert_true(!wants_gles || test_device()->is_gles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_api_is_the_one_asked_for),
        cmocka_unit_test(corners_land_where_they_are_projected),
        cmocka_unit_test(each_pixel_shows_what_its_ray_hits_first),
        cmocka_unit_test(a_plane_that_fills_the_view_keeps_sixteen_bits),
        cmocka_unit_test(fine_detail_becomes_its_mean_in_either_light),
        cmocka_unit_test(edges_are_smooth_and_hidden_colour_stays_hidden),
        cmocka_unit_test(the_background_shows_around_and_through_the_model),
        cmocka_unit_test(exact_steps_work_on_both_sides_of_a_scene),
        cmocka_unit_test(impossible_scenes_are_refused),
    };
    // A driver reads its settings once, so each API gets a process.
    int status = 0;
    pid_t child = fork();
    wants_gles = child > 0;
    if (child < 0 || (wants_gles && waitpid(child, &status, 0) != child))
        return 1;
    if (wants_gles) {
        setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    }
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down) != 0 || status != 0;
}
