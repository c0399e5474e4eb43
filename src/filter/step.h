// Steps and their descriptors. Parsing, --help, `list` and the manual derive from a descriptor.
#pragma once

#include "filter/color_matrix.h"
#include "image/color.h"
#include "image/pixels.h"

enum { MAX_PARAMETERS = 6, MAX_STEP_EFFECTS = 2 };

typedef enum {
    PARAMETER_NUMBER,
    PARAMETER_WHOLE,
    PARAMETER_CHOICE,
    PARAMETER_COLOR,
    PARAMETER_TEXT, // may hold commas, so it comes last among the positional ones
} ParameterType;

typedef struct {
    const char *name;
    ParameterType type;
    const char *help;
    double min, max;
    const char *const *choices; // NULL-terminated
    const char *fallback;       // the default, as typed
    bool optional;              // without a fallback; `help` says what happens then
} Parameter;

typedef struct {
    const char *text; // NULL if an optional parameter was left out
    double number;    // the value, or the index of the choice
    Color color;
} Argument;

// The image as it reaches a step.
typedef struct {
    PixelFormat format;
    int width, height;
} EffectInput;

typedef struct Step Step;

typedef struct {
    const char *name;
    const char *usage; // of the positional parameters
    const char *summary;
    Parameter parameters[MAX_PARAMETERS]; // up to the first NULL name
    int positional;                       // how many of them need no name
    bool one_for_all;                     // a single value stands for all positional ones
    bool makes_gray;

    // Optional: reads files and checks the arguments together, and may set step->loaded.
    // Relative paths start from the folder of the file `beside`.
    bool (*load)(Step *step, const char *beside, Error *error);

    // For a step whose `load` set image_path: its pixels, as 16-bit RGB.
    bool (*take_image)(Step *step, int width, int height, const uint16_t *rgb, Error *error);

    // Optional: frees what step->loaded points to.
    void (*unload)(void *loaded);

    // Optional: the channels that it leaves, if it may change them.
    PixelFormat (*format)(const Step *step, PixelFormat input);

    // Either a linear colour step, or one that fills in up to MAX_STEP_EFFECTS zeroed effects.
    ColorMatrix (*matrix)(const Step *step);
    bool (*effects)(const Step *step, const EffectInput *input, Effect *effects, Error *error);
    int (*work)(const Step *step); // with a window: roughly its taps for a pixel
} StepKind;

struct Step {
    const StepKind *kind;
    Argument arguments[MAX_PARAMETERS];
    char *storage;       // of the arguments' text
    char *image_path;    // one that run/ must decode for it, or NULL
    void *loaded;        // released with free()
    int64_t last_change; // of the files that it read, as path_last_change() gives it
};

extern const StepKind *const step_kinds[]; // NULL-terminated

const StepKind *step_kind_find(const char *name);
int step_kind_parameter_count(const StepKind *kind);

// If not, the value must be attached with "=".
bool step_kind_needs_value(const StepKind *kind);

// `value` is what follows the option, or NULL. Call step_free() even after a failure.
bool step_parse(Step *step, const StepKind *kind, const char *value, const char *beside,
                Error *error);
void step_free(Step *step);
