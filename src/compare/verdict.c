#include "compare/verdict.h"

#include "compare/color_match.h"
#include "compare/metrics.h"

#include <math.h>
#include <stdarg.h>

typedef struct {
    char text[1024];
} Reason;

void findings_add(Findings *findings, const Tally *tally, int frame) {
    if (frame == 0)
        *findings = (Findings){.psnr = INFINITY, .ssim = 1};
    double percent = (double)tally->different * 100 / (double)tally->compared;
    if (percent > findings->percent ||
        (findings->percent == 0 && tally->max_error > findings->max_error))
        findings->worst_frame = frame;
    findings->different += tally->different;
    findings->percent = MAX(findings->percent, percent);
    findings->max_error = MAX(findings->max_error, tally->max_error);
    findings->bounds = rectangle_union(findings->bounds, tally->bounds);
    findings->psnr = fmin(findings->psnr, metrics_psnr(tally));
    findings->ssim = fmin(findings->ssim, metrics_ssim(tally));
}

// Appends to the reason. The separator `before` is left out if the reason is still empty.
__attribute__((format(printf, 3, 4))) static void say(Reason *reason, const char *before,
                                                      const char *format, ...) {
    char words[sizeof reason->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    size_t length = strlen(reason->text);
    snprintf(reason->text + length, sizeof reason->text - length, "%s%s", length ? before : "",
             words);
}

static bool is_count_within(const Findings *findings, const Rules *rules) {
    return (rules->max_diff_is_percent ? findings->percent : (double)findings->different) <=
           rules->max_diff.value;
}

// A limit on a metric takes the place of the count, unless that has a limit of its own.
static bool count_decides(const Rules *rules) {
    return rules->tolerance.is_given || rules->threshold.is_given || rules->max_diff.is_given ||
           !(rules->min_psnr.is_given || rules->min_ssim.is_given);
}

static bool is_below(double value, Limit least) {
    return least.is_given && value < least.value;
}

static bool findings_pass(const Findings *findings, const Rules *rules) {
    return (!count_decides(rules) || is_count_within(findings, rules)) &&
           !is_below(findings->psnr, rules->min_psnr) && !is_below(findings->ssim, rules->min_ssim);
}

static void say_count(Reason *reason, const Findings *findings, int frames, const Rules *rules) {
    Rectangle box = findings->bounds;
    double percent = findings->percent;
    say(reason, "; ", "%lld pixel%s (", (long long)findings->different,
        findings->different == 1 ? " differs" : "s differ");
    say(reason, "", "%.*f%%", percent < 0.1 ? 1 - (int)floor(log10(percent)) : 2, percent);
    if (frames > 1)
        say(reason, "", " of frame %d, the worst", findings->worst_frame + 1);
    say(reason, "", ") within %dx%d+%d+%d, by up to %.3g of 255", box.right - box.left,
        box.bottom - box.top, box.left, box.top, findings->max_error / 257.0);
    if (rules->max_diff.is_given && !is_count_within(findings, rules))
        say(reason, "; ", "the limit is %.15g%s", rules->max_diff.value,
            rules->max_diff_is_percent ? "%" : "");
}

// Rounded down, so that a value never seems to meet the limit that it misses.
static void say_metric(Reason *reason, const char *name, double value, int decimals,
                       const char *unit, Limit least) {
    double scale = pow(10, decimals);
    say(reason, "; ", "%s %.*f%s", name, decimals, floor(value * scale) / scale, unit);
    if (is_below(value, least))
        say(reason, "", " is below %.15g", least.value);
}

static void say_findings(Reason *reason, const Findings *findings, int frames, const Rules *rules) {
    if (findings->different > 0)
        say_count(reason, findings, frames, rules);
    if (rules_need_psnr(rules))
        say_metric(reason, "PSNR", findings->psnr, 2, " dB", rules->min_psnr);
    if (rules_need_ssim(rules))
        say_metric(reason, "SSIM", findings->ssim, 6, "", rules->min_ssim);
}

static void say_sizes(Reason *reason, const InputImage *golden, const InputImage *actual) {
    if (golden->width != actual->width || golden->height != actual->height)
        say(reason, "; ", "the size is %dx%d, not %dx%d", actual->width, actual->height,
            golden->width, golden->height);
    if (golden->frames != actual->frames)
        say(reason, "; ", "it has %d frame%s, not %d", actual->frames,
            actual->frames == 1 ? "" : "s", golden->frames);
}

static void say_color_spaces(Reason *reason, InputImage *const images[SIDES]) {
    char names[SIDES][128];
    for (Side side = GOLDEN; side < SIDES; side++) {
        const ImageInfo *info = &images[side]->reader->info;
        if (info->format.colors == CMYK && info->color.icc.size == 0)
            snprintf(names[side], sizeof names[side], "CMYK");
        else
            color_space_name(&info->color, info->format.colors, names[side], sizeof names[side]);
    }
    if (strcmp(names[GOLDEN], names[ACTUAL]) == 0)
        say(reason, "; ", "the colour spaces differ, though both are called %s", names[GOLDEN]);
    else
        say(reason, "; ", "the colour space is %s, not %s", names[ACTUAL], names[GOLDEN]);
}

// Returns whether the frames' delays differ. Formats round a delay differently, WebP to
// milliseconds.
static bool say_if_timing_differs(Reason *reason, InputImage *const images[SIDES]) {
    const Blob *golden = &images[GOLDEN]->reader->frames;
    const Blob *actual = &images[ACTUAL]->reader->frames;
    size_t count = MIN(BLOB_COUNT(golden, Frame), BLOB_COUNT(actual, Frame));
    for (size_t i = 0; count > 1 && i < count; i++) {
        double wanted = BLOB_ITEMS(golden, Frame)[i].delay * 1000;
        double found = BLOB_ITEMS(actual, Frame)[i].delay * 1000;
        if (fabs(found - wanted) > 1.001) {
            say(reason, "; ", "frame %zu lasts %.0f ms, not %.0f", i + 1, found, wanted);
            return true;
        }
    }
    int plays[SIDES] = {images[GOLDEN]->reader->info.plays, images[ACTUAL]->reader->info.plays};
    bool differs = count > 1 && plays[GOLDEN] != plays[ACTUAL];
    if (differs)
        say(reason, "; ", "its loop count is %d, not %d", plays[ACTUAL], plays[GOLDEN]);
    return differs;
}

static bool judge_measured(ImagePair *pair, InputImage *const images[SIDES], const Rules *rules,
                           Reason *reason, Error *error) {
    bool spaces_match = true;
    if (!rules->ignores_profile &&
        !color_spaces_match(&images[GOLDEN]->reader->info, &images[ACTUAL]->reader->info,
                            &spaces_match, error))
        return false;
    if (!spaces_match)
        say_color_spaces(reason, images);
    bool passes = !say_if_timing_differs(reason, images) && findings_pass(&pair->findings, rules);
    pair->status = !spaces_match ? STATUS_PROFILE : passes ? STATUS_SAME : STATUS_DIFFERENT;
    if (pair->status == STATUS_SAME && rules->wants_metrics)
        say(reason, "", "passes");
    if (pair->status != STATUS_SAME || rules->wants_metrics)
        say_findings(reason, &pair->findings, images[GOLDEN]->frames, rules);
    return true;
}

bool verdict_give(ImagePair *pair, InputImage *const images[SIDES], const Rules *rules,
                  Error *error) {
    Reason reason = {""};
    if (!images[GOLDEN] || !images[ACTUAL]) {
        pair->status = images[GOLDEN] ? STATUS_MISSING : STATUS_NEW;
        say(&reason, "",
            images[GOLDEN] ? "missing: only its golden exists" : "new: it has no golden");
    } else if (!pair->is_measured) {
        pair->status = STATUS_SIZE;
        say_sizes(&reason, images[GOLDEN], images[ACTUAL]);
    } else if (!judge_measured(pair, images, rules, &reason, error)) {
        return false;
    }
    return !*reason.text || (pair->reason = format_text(error, "%s", reason.text));
}
