// Steps and their descriptors. Parsing, --help, `list` and the manual derive from a descriptor.
#pragma once

#include "effect/color_matrix.h"
#include "effect/input.h"
#include "image/color/recolor.h"

#include <stdatomic.h>

enum { MAX_PARAMETERS = 12, MAX_STEP_EFFECTS = 12 };

typedef enum {
    PARAMETER_NUMBER,
    PARAMETER_WHOLE,
    PARAMETER_CHOICE,
    PARAMETER_COLOR,
    PARAMETER_SIZE,
    PARAMETER_VECTOR, // X:Y:Z
    // The rest are text that the step's `load` interprets. It may hold commas, so it comes last
    // among the positional parameters.
    PARAMETER_TEXT,
    PARAMETER_PIXELS, // sizes and offsets, which are whole numbers unless a % follows
    PARAMETER_KERNEL, // a kernel's name, a file, or numbers
    PARAMETER_FILE,
    PARAMETER_IMAGE, // a file that is decoded only once
} ParameterType;

typedef struct {
    const char *name;
    ParameterType type;
    const char *help;
    double min, max;
    const char *const *choices; // NULL-terminated
    const char *fallback;       // the default, as typed
    bool optional;              // without a fallback; `help` says what happens then
    bool one_for_all;           // a single number stands for all parts of the vector
    bool repeats;               // it may be given many times, and goes to the step's `pairs`
} Parameter;

static inline bool parameter_is_text(const Parameter *parameter) {
    return parameter->type >= PARAMETER_TEXT;
}

static inline bool parameter_may_be_file(const Parameter *parameter) {
    return parameter->type >= PARAMETER_KERNEL;
}

typedef struct {
    const char *text; // NULL if an optional parameter was left out
    double number;    // the value, or the index of the choice
    Color color;
    int sides[2];
    double vector[3];
} Argument;

// A name=value that `load` is left to interpret.
typedef struct {
    const char *name, *text;
} Pair;

// An image file that a step names. The pipeline decodes it, upright, once all steps are parsed.
typedef struct {
    char *path;
    MemoryImage image;
    Recolorings recolorings;
} StepImage;

typedef struct Step Step;

// The section of the manual and of the gallery that shows a step.
typedef enum { FAMILY_COLOR, FAMILY_NEIGHBORHOOD, FAMILY_GEOMETRY, FAMILY_SHADER } StepFamily;

// What an option sets that is typed as a step but is an attribute of others.
typedef enum { SETS_NOTHING, SETS_REGION, SETS_LINEAR } StepSetting;

typedef struct {
    const char *name;
    const char *usage; // of the positional parameters
    const char *summary;
    StepFamily family;
    // What follows the option in the gallery, or "" for no value. Files are those of
    // docs/draw-gallery, and further words are further steps.
    const char *example;
    // Unless they are 0, `fragfx devices --check` runs the example on its RGBA pattern at 8 and at
    // 16 bits, and expects these. It prints the right ones where they are wrong.
    uint32_t checksums[2];
    Parameter parameters[MAX_PARAMETERS]; // up to the first NULL name
    int positional;                       // how many of them need no name
    bool one_for_all;                     // a single value stands for all positional ones
    bool takes_any_name;                  // every name=value goes to the step's `pairs`
    StepSetting sets;
    bool makes_gray;
    bool can_redact;    // in a region, it may hide what the image shows there
    bool renders;       // the whole image at once, in floating point
    bool follows_clock; // its result may differ from frame to frame, though its arguments do not
    bool is_geometry;   // regions do not confine it
    bool keeps_pixels_in_place; // though it is geometry

    // Optional: reads files and checks the arguments together, and may set step->loaded.
    // Relative paths start from the folder of the file `beside`.
    bool (*load)(Step *step, const char *beside, Error *error);

    // Optional: called once the images that `load` added are decoded.
    bool (*take_images)(Step *step, Error *error);

    // Optional: frees what step->loaded points to.
    void (*unload)(void *loaded);

    // Optional, after `load`: whether the numbers of the pair with this name are whole.
    bool (*pair_is_whole)(const Step *step, const char *name);
    // Optional, for a first step: at how many eighths of its size a JPEG may be decoded, or 0.
    int (*decoding_eighths)(const Step *step, int width, int height);

    // Optional, for a step that must see the image before it can be planned: `measure` is shown
    // each frame as it reaches the step, and keeps its findings in `measurement`. That has
    // `measurement_size` bytes, starts zeroed, and is the step's own when the rest is planned.
    void (*measure)(const Step *step, const MemoryImage *frame, void *measurement);
    size_t measurement_size;

    // Optional: changes the image's channels or size to what the step leaves. It must be quick.
    bool (*reshape)(const Step *step, EffectInput *image, Error *error);

    // One of these: a linear colour step; a transform, which may change the canvas's size too; or
    // a step that fills in up to MAX_STEP_EFFECTS zeroed effects.
    ColorMatrix (*matrix)(const Step *step);
    Matrix (*transform)(const Step *step, double size[2]);
    bool (*effects)(const Step *step, const EffectInput *input, Effect *effects, Error *error);

} StepKind;

struct Step {
    const StepKind *kind;
    Argument arguments[MAX_PARAMETERS];
    Blob pairs;    // an array of Pair, in the order typed
    char *storage; // of the arguments' text
    Blob images;   // an array of StepImage
    bool borrows_images;
    const void *measurement; // see StepKind.measure; set in a copy of the step for each input
    Span regions;            // the run of the chain's regions that was in force where it was typed
    bool starts_region;      // a --region came between the step before and this one
    int next_step;           // of a --region: the index of the step that follows it
    bool moves;              // its arguments differ from frame to frame
    void *loaded;            // released with free()
    uint64_t files_fingerprint;  // the sum of fingerprint_of_file() over the files that it read
    Blob warnings;               // for the user, from `load`; each ends with a NUL
    atomic_bool *came_out_blank; // or NULL; set by the renderer if the step left nothing to see
};

static inline bool step_kind_moves_pixels(const StepKind *kind) {
    return kind->is_geometry && !kind->keeps_pixels_in_place;
}

int step_kind_parameter_count(const StepKind *kind);

// Returns the parameter with this name; or NULL, with an ERROR_USAGE that lists the names.
const Parameter *step_kind_parameter(const StepKind *kind, const char *name, Error *error);

// Returns whether the step takes the next word as its value. If not, a value must be attached with
// "=".
bool step_kind_needs_value(const StepKind *kind);

// Parses and loads a step. `value` is what follows the option, or NULL. Call step_free() even after
// a failure.
bool step_parse(Step *step, const StepKind *kind, const char *value, const char *beside,
                Error *error);
void step_free(Step *step);

// For `load`: reads the first argument as either `few` or `many` numbers up to `limit` in
// magnitude.
bool step_scan_numbers(const Step *step, double limit, double *numbers, int few, int many,
                       int *count, Error *error);

// Reads numbers from `min` to `max` with ":" between them. It counts them all, and stores up to
// `room`.
bool vector_parse(const char *text, double min, double max, double *numbers, int room, int *count,
                  Error *error);

// For `load`: notes that the step's result depends on this file.
void step_note_file(Step *step, const char *path);

// For `load`: adds an image that the pipeline is to decode, and notes the file. `name` is as typed.
bool step_find_file(Step *step, const char *beside, const char *name, char path[PATH_MAX],
                    Error *error);
bool step_add_image(Step *step, const char *beside, const char *name, Error *error);

static inline const MemoryImage *step_image(const Step *step, int index) {
    return &BLOB_ITEMS(&step->images, StepImage)[index].image;
}

void step_free_images(Step *step);

// Lets `step` use the decoded images of `owner`, which names the same files and outlives it.
bool step_borrow_images(Step *step, const Step *owner, Error *error);
