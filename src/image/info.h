// What is known of an image before its pixels are.
#pragma once

#include "image/color/color_space.h"
#include "image/metadata/metadata.h"
#include "image/metadata/policy.h"
#include "image/orient.h"

// How many pixels share a chroma sample; zero where that means nothing.
typedef struct {
    int x, y;
} Subsampling;

// How a file was compressed, so that another can be written alike. Zero where it does not apply.
typedef struct {
    int quality; // of a lossy file, estimated from its quantizers
    // JPEG
    bool has_tables;
    uint16_t tables[3][64]; // for quantizing each component
    bool is_progressive, is_arithmetic;
    bool is_rgb; // its components are not YCbCr
    // PNG
    bool is_interlaced;
    // PNM and PAM
    int maxval;
    bool is_plain;
} Coding;

typedef struct {
    int width, height; // as stored
    PixelFormat format;
    int orientation; // EXIF's; 0 and 1 are upright
    int frames;
    int plays;               // how often an animation runs; 0 for ever
    Subsampling subsampling; // of a colour JPEG
    bool is_lossless_webp;
    Coding coding;
    ColorSpace color;
    Metadata metadata;
} ImageInfo;

static inline int upright_width(const ImageInfo *info) {
    return orientation_swaps_sides(info->orientation) ? info->height : info->width;
}

static inline int upright_height(const ImageInfo *info) {
    return orientation_swaps_sides(info->orientation) ? info->width : info->height;
}

static inline void image_info_free(ImageInfo *info) {
    blob_free(&info->color.icc);
    metadata_free(&info->metadata);
}

static inline size_t image_bytes(const ImageInfo *info) {
    return row_bytes(info->format, info->width) * info->height;
}
