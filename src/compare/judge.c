#include "compare/judge.h"

#include "base/paths.h"
#include "compare/scan.h"
#include "compare/verdict.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Suite *suite;
    const ImagePair *pair;
    Source *sources[SIDES];
    InputImage images[SIDES];
    Mask own_mask;
    size_t held_bytes;
    FrameScan scan; // an image that is not present is NULL here
} OpenPair;

static bool open_images(OpenPair *opened, Error *error) {
    const ImagePair *pair = opened->pair;
    Source **sources = opened->sources;
    for (Side side = GOLDEN; side < SIDES; side++)
        if (pair->is_present[side] &&
            !(sources[side] = suite_open_file(opened->suite, pair, side, error)))
            return false;
    // Equal files must still be decoded, as both may be damaged, but once is enough.
    bool are_equal = pair_has_both(pair) && sources_are_equal(sources[GOLDEN], sources[ACTUAL]);
    for (Side side = GOLDEN; side < SIDES; side++) {
        InputImage *image = &opened->images[are_equal ? GOLDEN : side];
        if (sources[side] && !image->reader &&
            !input_image_open(image, sources[side], pair_label(pair, side),
                              opened->suite->request->max_pixels, error))
            return false;
        opened->scan.images[side] = sources[side] ? image : NULL;
    }
    return true;
}

// CMYK samples are compared as they are, unless the other image or the perceptual measure needs
// RGB.
static bool choose_cmyk_or_rgb(OpenPair *opened, Error *error) {
    InputImage *golden = opened->scan.images[GOLDEN];
    InputImage *actual = opened->scan.images[ACTUAL];
    return (golden->format.colors == actual->format.colors &&
            !opened->scan.rules->threshold.is_given) ||
           (input_image_avoid_cmyk(golden, error) && input_image_avoid_cmyk(actual, error));
}

static bool find_mask(OpenPair *opened, Error *error) {
    const Suite *suite = opened->suite;
    char path[PATH_MAX];
    opened->scan.mask = suite->has_mask_folder ? &opened->own_mask : &suite->mask;
    if (!suite->has_mask_folder)
        return true;
    if (!path_join(suite->request->mask, opened->pair->name, path))
        return FAIL_ERRNO(error, suite->request->mask);
    return (access(path, F_OK) != 0 && errno == ENOENT) ||
           mask_load(&opened->own_mask, path, suite->request->max_pixels, error);
}

// Call close_pair() even after a failure.
static bool open_pair(OpenPair *opened, Suite *suite, const ImagePair *pair, int workers,
                      Error *error) {
    *opened = (OpenPair){.suite = suite,
                         .pair = pair,
                         .scan = {.rules = &suite->request->rules, .workers = workers}};
    if (!open_images(opened, error))
        return false;
    for (Side side = GOLDEN; side < SIDES; side++)
        if (opened->images[side].reader)
            opened->held_bytes += input_image_held_bytes(&opened->images[side]);
    if (opened->held_bytes > 0)
        budget_take(&suite->memory, opened->held_bytes);
    return !opened->scan.images[GOLDEN] || !opened->scan.images[ACTUAL] ||
           (choose_cmyk_or_rgb(opened, error) && find_mask(opened, error));
}

static void close_pair(OpenPair *opened) {
    for (Side side = GOLDEN; side < SIDES; side++) {
        input_image_close(&opened->images[side]);
        suite_close_file(opened->suite, opened->sources[side]);
    }
    mask_free(&opened->own_mask);
    budget_return(&opened->suite->memory, opened->held_bytes);
}

static bool are_of_one_size(const FrameScan *scan) {
    const InputImage *golden = scan->images[GOLDEN];
    const InputImage *actual = scan->images[ACTUAL];
    return golden && actual && golden->width == actual->width && golden->height == actual->height &&
           golden->frames == actual->frames;
}

static bool measure_frames(const FrameScan *scan, ImagePair *pair, Error *error) {
    const Mask *mask = scan->mask;
    const char *label = pair_label(pair, ACTUAL);
    if (mask->bits && (mask->width != pair->width || mask->height != pair->height))
        return FAIL(error, ERROR_IMAGE, "%s: it is %dx%d, but its mask is %dx%d", label,
                    pair->width, pair->height, mask->width, mask->height);
    for (int frame = 0; frame < scan->images[GOLDEN]->frames; frame++) {
        Tally tally;
        if (!scan_frame(scan, &tally, error))
            return false;
        if (tally.compared == 0)
            return FAIL(error, ERROR_IMAGE, "%s: --ignore and --mask leave nothing to compare",
                        label);
        findings_add(&pair->findings, &tally, frame);
    }
    pair->is_measured = true;
    return true;
}

// An image that cannot be measured against another is decoded all the same, so that damage is
// reported and a damaged file never becomes a golden.
static bool judge_opened(OpenPair *opened, ImagePair *pair, Error *error) {
    const FrameScan *scan = &opened->scan;
    const InputImage *first = scan->images[scan->images[GOLDEN] ? GOLDEN : ACTUAL];
    if (!first)
        return FAIL(error, ERROR_IMAGE, "%s: it has vanished", pair->paths[ACTUAL]);
    pair->width = first->width;
    pair->height = first->height;
    if (are_of_one_size(scan) && !measure_frames(scan, pair, error))
        return false;
    for (InputImage *image = opened->images; image < opened->images + SIDES; image++)
        if (image->reader &&
            !(input_image_skip_frames(image, pair->is_measured ? 0 : image->frames, error) &&
              input_image_check_end(image, error)))
            return false;
    return verdict_give(pair, scan->images, scan->rules, error);
}

static bool check_canvas(const OpenPair *opened, Error *error) {
    int width = MAX(opened->images[GOLDEN].width, opened->images[ACTUAL].width);
    int height = MAX(opened->images[GOLDEN].height, opened->images[ACTUAL].height);
    return (int64_t)width * height <= opened->suite->request->max_pixels ||
           FAIL(error, ERROR_IMAGE, "%s: a picture of both sizes would be %dx%d, over --max-pixels",
                pair_label(opened->pair, ACTUAL), width, height);
}

bool judge_draw(Suite *suite, const ImagePair *pair, DiffOutput *picture, int workers,
                Error *error) {
    OpenPair opened;
    Tally tally;
    bool ok = open_pair(&opened, suite, pair, workers, error) && check_canvas(&opened, error);
    for (InputImage *image = opened.images; ok && image < opened.images + SIDES; image++)
        ok = !image->reader || input_image_skip_frames(image, pair->findings.worst_frame, error);
    // The picture does not show the metrics.
    Rules rules = suite->request->rules;
    rules.wants_metrics = rules.min_psnr.is_given = rules.min_ssim.is_given = false;
    opened.scan.rules = &rules;
    opened.scan.picture = picture;
    ok = ok && scan_frame(&opened.scan, &tally, error);
    close_pair(&opened);
    return ok;
}

static bool open_picture(const Suite *suite, const ImagePair *pair, char path[PATH_MAX],
                         DiffOutput *picture, Error *error) {
    if (!suite_picture_path(suite, pair, path, error))
        return false;
    *picture = (DiffOutput){.sink = sink_open_with_folders(path, error), .name = path};
    return picture->sink || FAIL_IN(error, "%s", path);
}

void judge_pair(Suite *suite, ImagePair *pair, int workers) {
    Error error;
    OpenPair opened;
    char path[PATH_MAX];
    DiffOutput picture = {0};
    bool may_draw = suite->request->diff && pair_has_both(pair);
    bool ok = open_pair(&opened, suite, pair, workers, &error);
    // If the picture is wanted whatever the verdict, it is drawn while the images are measured.
    if (ok && may_draw && !suite->has_diff_folder && are_of_one_size(&opened.scan) &&
        opened.images[GOLDEN].frames == 1) {
        ok = open_picture(suite, pair, path, &picture, &error);
        opened.scan.picture = &picture;
    }
    ok = ok && judge_opened(&opened, pair, &error);
    close_pair(&opened);
    if (ok && may_draw && !picture.sink && (!suite->has_diff_folder || pair_fails(pair)))
        ok = open_picture(suite, pair, path, &picture, &error) &&
             judge_draw(suite, pair, &picture, workers, &error);
    if (ok && picture.sink)
        ok = pair->has_picture =
            sink_commit(picture.sink, false, &error) || FAIL_IN(&error, "%s", path);
    sink_close(picture.sink);
    if (!ok)
        pair_set_error(pair, &error);
}
