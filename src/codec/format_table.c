#include "codec/format_table.h"

#include "base/names.h"
#include "codec/animation_write.h"
#include "codec/formats.h"

#include <ctype.h>
#include <string.h>

static bool has_png_signature(Bytes start) {
    return bytes_start_with(start, LITERAL("\x89PNG"));
}

static bool has_jpeg_signature(Bytes start) {
    return bytes_start_with(start, LITERAL("\xFF\xD8\xFF"));
}

static bool has_webp_signature(Bytes start) {
    return bytes_start_with(start, LITERAL("RIFF")) &&
           bytes_start_with(bytes_after(start, 8), LITERAL("WEBP"));
}

bool has_pnm_signature(Bytes start) {
    return start.size >= 3 && start.data[0] == 'P' && start.data[1] >= '1' &&
           start.data[1] <= '6' && (isspace(start.data[2]) || start.data[2] == '#');
}

static bool has_pam_signature(Bytes start) {
    return bytes_start_with(start, LITERAL("P7\n")) || bytes_start_with(start, LITERAL("P7\r"));
}

static PixelFormat anything(PixelFormat wanted) {
    return wanted;
}

static PixelFormat opaque(PixelFormat wanted) {
    return (PixelFormat){wanted.colors, false, wanted.depth};
}

static PixelFormat opaque_8_bit(PixelFormat wanted) {
    return (PixelFormat){wanted.colors, false, 8};
}

static PixelFormat rgb_8_bit(PixelFormat wanted) {
    return (PixelFormat){3, wanted.alpha, 8};
}

static PixelFormat opaque_rgb(PixelFormat wanted) {
    return (PixelFormat){3, false, wanted.depth};
}

static PixelFormat opaque_gray(PixelFormat wanted) {
    return (PixelFormat){1, false, wanted.depth};
}

static PixelFormat gray_8_bit(PixelFormat wanted) {
    (void)wanted;
    return (PixelFormat){1, false, 8};
}

enum {
    PNM_OPTIONS = OPTION_LOSSLESS | OPTION_16_BITS,
    PNG_OPTIONS = PNM_OPTIONS | OPTION_COMPRESSION | OPTION_ALL_METADATA,
    JPEG_OPTIONS = OPTION_QUALITY | OPTION_SUBSAMPLING | OPTION_PROGRESSIVE | OPTION_ALL_METADATA,
    WEBP_OPTIONS = OPTION_QUALITY | OPTION_COMPRESSION | OPTION_LOSSLESS | OPTION_ALL_METADATA,
};

// clang-format off
static const Format formats[] = {
    {"png", {"png", "apng"}, MAX_SIDE, HOLDS_ANY_COLOR, has_png_signature, png_reader_open,
     anything, png_writer_open, .animation = &apng_encoder, .options = PNG_OPTIONS,
     .copies_only_in_place = true, .remux = png_remux},
    {"jpeg", {"jpg", "jpe", "jfif"}, 65500, HOLDS_ICC, has_jpeg_signature, jpeg_reader_open,
     opaque_8_bit, jpeg_writer_open, .has_previews = true, .holds_extended_xmp = true,
     .options = JPEG_OPTIONS, .remux = jpeg_remux},
    {"webp", {0}, 16383, HOLDS_ICC, has_webp_signature, webp_reader_open, rgb_8_bit,
     webp_writer_open, .animation = &webp_animation_encoder, .holds_density_in_exif = true,
     .options = WEBP_OPTIONS, .remux = webp_remux},
    {"ppm", {0}, MAX_SIDE, HOLDS_NO_COLOR, NULL, NULL, opaque_rgb, pnm_writer_open,
     .options = PNM_OPTIONS, .family = "pnm"},
    {"pgm", {0}, MAX_SIDE, HOLDS_NO_COLOR, NULL, NULL, opaque_gray, pnm_writer_open,
     .options = PNM_OPTIONS, .family = "pnm"},
    {"pbm", {0}, MAX_SIDE, HOLDS_NO_COLOR, NULL, NULL, gray_8_bit, pbm_writer_open,
     .options = OPTION_LOSSLESS, .family = "pnm"},
    {"pnm", {0}, MAX_SIDE, HOLDS_NO_COLOR, has_pnm_signature, pnm_reader_open, opaque,
     pnm_writer_open, .options = PNM_OPTIONS},
    {"pam", {0}, MAX_SIDE, HOLDS_NO_COLOR, has_pam_signature, pnm_reader_open, anything,
     pam_writer_open, .options = PNM_OPTIONS},
};
// clang-format on

const Format *format_at(int index) {
    return index < COUNT(formats) ? &formats[index] : NULL;
}

const Format *format_named(const char *name, Error *error) {
    const char *names[COUNT(formats) + 1] = {0};
    for (int i = 0; i < COUNT(formats); i++) {
        names[i] = formats[i].name;
        for (const char *const *other = formats[i].extensions; *other; other++)
            if (strcasecmp(*other, name) == 0)
                return &formats[i];
    }
    int index = 0;
    return names_choose(names, name, &index, error) ? &formats[index] : NULL;
}

const Format *format_of_path(const char *path, Error *error) {
    const char *dot = strrchr(basename(path), '.');
    const Format *format = format_named(dot ? dot + 1 : "", error);
    if (!format)
        error_prefix(error, "%s: unknown extension, and no -f", path);
    return format;
}

bool format_belongs_to(const Format *format, const Format *family) {
    return format->family && strcmp(format->family, family->name) == 0;
}

const char *format_extension(const Format *format) {
    return format->extensions[0] ? format->extensions[0] : format->name;
}

const Format *format_of_content(Bytes start) {
    for (int i = 0; i < COUNT(formats); i++)
        if (formats[i].recognises && formats[i].recognises(start))
            return &formats[i];
    return NULL;
}
