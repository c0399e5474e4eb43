// Decides what the output file holds: its pixel format, its colour space and its metadata.
#pragma once

#include "image/color/to_srgb.h"
#include "job/timeline.h"

// Which parts of the input reach the output without being drawn and encoded. It is all zero for the
// usual job.
typedef struct {
    bool copies;        // the compressed picture is copied
    bool keeps_extras;  // whether the picture is copied or encoded again
    View view;          // how the output crops and turns the stored picture
    bool is_as_stored;  // the picture is unchanged, and is left to its EXIF orientation to turn
    bool keeps_trailer; // what follows the picture stays, though the reader does not know of it
} Passthrough;

typedef struct {
    Blob inks_profile; // of a CMYK input, in case that is copied
    ImageInfo info;
    ToSrgb *to_srgb;  // if the pixels must be converted before the first step
    Color background; // in the output's colour space, and opaque unless the format has alpha
} OutputSpec;

// Takes ownership of the input's profile and metadata, and leaves the metadata as it is. Call
// output_spec_free() even after a failure.
bool output_spec_decide(OutputSpec *output_spec, const Timeline *timeline, const Format *format,
                        ImageInfo *input, Error *error);

// For a chain with steps that measure, once `timeline` has their results: decides the size and the
// channels, which output_spec_decide() could only predict.
bool output_spec_take_measured(OutputSpec *output_spec, const Timeline *timeline,
                               const Format *format, const ImageInfo *input, Error *error);

// Comes last: applies the metadata policy, for the picture as `passthrough` stores it.
bool output_spec_settle(OutputSpec *output_spec, const Settings *settings, const Format *format,
                        const ImageInfo *input, const Passthrough *passthrough, Error *error);

void output_spec_free(OutputSpec *output_spec);
