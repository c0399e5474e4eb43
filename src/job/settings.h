// The settings that are the same for every file of a command.
#pragma once

#include "chain/chain.h"
#include "codec/codec.h"

#define DEFAULT_FPS 30

typedef struct {
    Chain chain;
    const Format *format; // NULL for the input's
    EncodeOptions encode;
    unsigned format_options;     // the set of FormatOption that was typed
    atomic_uint *heeded_options; // or NULL; each job adds those of its output format
    int depth;                   // 0 for the input's
    Color background;            // in sRGB
    MetadataPolicy metadata;
    bool has_metadata; // --metadata was given
    bool srgb;
    bool first_frame;
    int frames;  // to make from a still, or 0
    double fps;  // 0 for an animation's own timing, or else the default
    bool loops;  // FROM..TO stops one frame short of TO
    double time; // at which the clock starts
    int size[2]; // of a blank canvas that replaces the input, or 0
    bool in_place;
    bool drops_extras;   // in place, what cannot be kept is lost instead of refused
    bool salvages;       // a damaged input is read as far as a viewer would show it
    bool keeps_existing; // an output that exists is not replaced
    int64_t max_pixels;
    int workers;
    void (*warn)(const Error *warning); // or NULL; called from any thread
} Settings;
