// A request for a comparison, and the suite of image pairs that it expands to.
#pragma once

#include "base/budget.h"
#include "compare/mask.h"

typedef struct {
    const char *operands[SIDES]; // files or folders; "-" is standard input
    Rules rules;
    const char *mask, *diff, *report, *junit; // as typed, or NULL
    bool updates;
    int64_t max_pixels;
    int workers;
} Request;

// The statuses are ordered from the mildest to the worst.
typedef enum {
    STATUS_SAME,
    STATUS_NEW,
    STATUS_DIFFERENT,
    STATUS_PROFILE,
    STATUS_SIZE,
    STATUS_MISSING,
    STATUS_ERROR,
} Status;

// The results for all frames together. The percentage and each metric are those of the frame in
// which they are worst.
typedef struct {
    int64_t different;
    double percent;
    int max_error; // of 65535
    Rectangle bounds;
    double psnr, ssim;
    int worst_frame; // from 0
} Findings;

typedef struct {
    char *paths[SIDES];
    const char *name; // the end of a path: what lies below the folder, or a file's own name
    bool is_present[SIDES];
    Status status;
    char *reason;      // one line; NULL if it matches and no metrics are wanted
    int width, height; // the golden's if there is one; 0 if unknown
    bool is_measured;  // it has findings
    Findings findings;
    bool has_picture, is_updated;
} ImagePair;

typedef struct {
    const Request *request;
    bool is_of_folders, has_mask_folder, has_diff_folder;
    ImagePair *pairs; // in the order of their names
    size_t count;
    Source *sources[SIDES]; // of two files, opened once as they may be pipes
    Mask mask;              // unless each pair has its own
    Budget memory;
} Suite;

const char *status_name(Status status);

// A pair fails with any status but STATUS_SAME, unless its golden has been updated.
static inline bool pair_fails(const ImagePair *pair) {
    return pair->status != STATUS_SAME && !pair->is_updated;
}

// Whether there are two images to show the differences of.
static inline bool pair_has_both(const ImagePair *pair) {
    return pair->is_present[GOLDEN] && pair->is_present[ACTUAL];
}

// Returns why a pair does not match.
static inline const char *pair_reason(const ImagePair *pair) {
    return pair->reason ? pair->reason : "out of memory";
}

// Returns the name of one side of the pair, for messages.
const char *pair_label(const ImagePair *pair, Side side);

// Gives the pair STATUS_ERROR, with the error's message as its reason.
void pair_set_error(ImagePair *pair, const Error *error);

// Opens one side's file at its start. Close it with suite_close_file(). A failure names the file.
Source *suite_open_file(const Suite *suite, const ImagePair *pair, Side side, Error *error);
void suite_close_file(const Suite *suite, Source *source);

// Writes the path of the pair's picture of the differences. The request must have --diff.
bool suite_picture_path(const Suite *suite, const ImagePair *pair, char path[PATH_MAX],
                        Error *error);

// How many threads the work on item `index` of `count` may use, while others work on the rest.
int suite_workers_for(const Suite *suite, size_t index, size_t count);

void suite_free(Suite *suite);
