// What counts as a difference, and how much of it may pass.
#pragma once

#include "base/blob.h"

typedef enum { GOLDEN, ACTUAL, SIDES } Side;

typedef struct {
    bool is_given;
    double value; // 0 unless it is given
} Limit;

// Zeroed rules ask for an exact match.
typedef struct {
    Limit tolerance; // in levels of 255
    Limit threshold;
    bool includes_antialiased;
    Limit max_diff;
    bool max_diff_is_percent;
    Limit min_psnr, min_ssim;
    bool wants_metrics; // without a limit on them
    bool ignores_profile;
    Blob ignored; // an array of rectangles
} Rules;

static inline bool rules_need_psnr(const Rules *rules) {
    return rules->wants_metrics || rules->min_psnr.is_given;
}

static inline bool rules_need_ssim(const Rules *rules) {
    return rules->wants_metrics || rules->min_ssim.is_given;
}
