// What -o means for each input of a batch.
#pragma once

#include "codec/codec.h"
#include "job/inputs.h"

typedef enum {
    DESTINATION_FILE,
    DESTINATION_FOLDER,
    DESTINATION_TEMPLATE,
    DESTINATION_IN_PLACE
} DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *text;
    const Format *format; // from -f, or NULL
} Destination;

// A word in braces that is no field is an ERROR_USAGE; {{word}} stands for it as part of a name.
bool destination_parse(const char *output, const Format *format, Destination *destination,
                       Error *error);

// Finds the output format that -f or the text of -o decides. It is NULL, with no error, if each
// input keeps its own.
bool destination_format(const Destination *destination, const Format **format, Error *error);

// The canonical path of the folder that all outputs lie in, if the text names one.
bool destination_folder(const Destination *destination, char folder[PATH_MAX]);

bool destination_has_frame(const Destination *destination);

// Builds the output path for an input. `frame` counts from 1.
bool destination_path(const Destination *destination, Input input, long frame,
                      char output[PATH_MAX], Error *error);
