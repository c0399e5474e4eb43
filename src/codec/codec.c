#include "codec/formats.h"

#include "base/names.h"
#include "codec/animation_write.h"
#include "codec/foreign.h"
#include "image/metadata/exif.h"
#include "image/rectangle.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Enough to tell our formats apart. Only a PNM can be shorter.
enum { SIGNATURE_BYTES = 12, SHORT_SIGNATURE_BYTES = 4 };

static bool is_png(Bytes start) {
    return bytes_start_with(start, LITERAL("\x89PNG"));
}

static bool is_jpeg(Bytes start) {
    return bytes_start_with(start, LITERAL("\xFF\xD8\xFF"));
}

static bool is_webp(Bytes start) {
    return bytes_start_with(start, LITERAL("RIFF")) &&
           bytes_start_with(bytes_after(start, 8), LITERAL("WEBP"));
}

static bool is_pnm(Bytes start) {
    return start.size >= 3 && start.data[0] == 'P' && start.data[1] >= '1' &&
           start.data[1] <= '6' && (isspace(start.data[2]) || start.data[2] == '#');
}

static bool is_pam(Bytes start) {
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
    {"png", {"png", "apng"}, MAX_SIDE, HOLDS_ANY_COLOR, is_png, png_reader_open, anything,
     png_writer_open, .animation = &apng_encoder, .options = PNG_OPTIONS,
     .copies_only_in_place = true, .remux = png_remux},
    {"jpeg", {"jpg", "jpe", "jfif"}, 65500, HOLDS_ICC, is_jpeg, jpeg_reader_open, opaque_8_bit,
     jpeg_writer_open, .has_previews = true, .holds_extended_xmp = true, .options = JPEG_OPTIONS,
     .remux = jpeg_remux},
    {"webp", {0}, 16383, HOLDS_ICC, is_webp, webp_reader_open, rgb_8_bit, webp_writer_open,
     .animation = &webp_animation_encoder, .holds_density_in_exif = true, .options = WEBP_OPTIONS,
     .remux = webp_remux},
    {"ppm", {0}, MAX_SIDE, HOLDS_NO_COLOR, NULL, NULL, opaque_rgb, pnm_writer_open,
     .options = PNM_OPTIONS, .family = "pnm"},
    {"pgm", {0}, MAX_SIDE, HOLDS_NO_COLOR, NULL, NULL, opaque_gray, pnm_writer_open,
     .options = PNM_OPTIONS, .family = "pnm"},
    {"pbm", {0}, MAX_SIDE, HOLDS_NO_COLOR, NULL, NULL, gray_8_bit, pbm_writer_open,
     .options = OPTION_LOSSLESS, .family = "pnm"},
    {"pnm", {0}, MAX_SIDE, HOLDS_NO_COLOR, is_pnm, pnm_reader_open, opaque, pnm_writer_open,
     .options = PNM_OPTIONS},
    {"pam", {0}, MAX_SIDE, HOLDS_NO_COLOR, is_pam, pnm_reader_open, anything, pam_writer_open,
     .options = PNM_OPTIONS},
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

static const Format *format_of_content(Bytes start) {
    for (int i = 0; i < COUNT(formats); i++)
        if (formats[i].recognises && formats[i].recognises(start))
            return &formats[i];
    return NULL;
}

bool file_is_image(const char *path) {
    uint8_t data[FOREIGN_SIGNATURE_BYTES + 1] = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t size = read(fd, data, FOREIGN_SIGNATURE_BYTES);
    close(fd);
    Bytes start = {data, MAX(size, 0)};
    // Notes may start with "P3" too.
    if (is_pnm(start))
        return strchr("#0123456789", data[2 + strspn((char *)data + 2, " \t\r\n")]) != NULL;
    return format_of_content(start) || foreign_kind(start);
}

static const Format *recognise(Source *source, Error *error) {
    Bytes start = source_peek(source, SHORT_SIGNATURE_BYTES);
    if (!is_pnm(start))
        start = source_peek(source, SIGNATURE_BYTES);
    if (format_of_content(start))
        return format_of_content(start);
    const char *kind = foreign_kind(source_peek(source, FOREIGN_SIGNATURE_BYTES));
    if (source_has_failed(source))
        source_fail(source, error);
    else if (kind)
        error_set(error, ERROR_IMAGE, "%s is not supported; convert it to PNG or JPEG first", kind);
    else
        error_set(error, ERROR_IMAGE,
                  start.size ? "not a PNG, JPEG, WebP, PNM or PAM image" : "the file is empty");
    return NULL;
}

bool reader_check_size(const ImageInfo *info, const ReadOptions *options, Error *error) {
    return size_check(info->width, info->height, options->max_pixels, error);
}

Reader *reader_open(Source *source, const ReadOptions *options, Error *error) {
    const Format *format = recognise(source, error);
    Reader *reader = format ? format->open_reader(source, options, error) : NULL;
    if (!reader)
        return NULL;
    reader->format = format;
    reader->source = source;
    ImageInfo *info = &reader->info;
    info->frames = MAX(info->frames, 1);
    if (reader_check_size(info, options, error) &&
        (!options->wants_extras ||
         extras_find_in_xmp(&info->metadata, &reader->extras.kinds, error)) &&
        color_space_vet(&info->color, info->format.colors, error) &&
        exif_inspect(blob_bytes(&info->metadata.exif), &info->orientation, &info->metadata.density,
                     error))
        return reader;
    reader_close(reader);
    return NULL;
}

void reader_close(Reader *reader) {
    if (!reader)
        return;
    image_info_free(&reader->info);
    blob_free(&reader->frames);
    extras_free(&reader->extras);
    reader->destroy(reader);
}

bool reader_verify(Reader *reader, Error *error) {
    const ImageInfo *info = &reader->info;
    if (reader->reduce)
        reader->reduce(reader, 1);
    size_t size = row_bytes(info->format, info->width);
    int step = (int)CLAMP(256 * KIB / size, 1, (size_t)info->height);
    uint8_t *rows = allocate_raw(1, step * size + STRIP_SLACK, error);
    bool ok = rows != NULL;
    for (int frame = 0; ok && frame < info->frames; frame++) {
        for (int y = 0; ok && y < info->height; y += step)
            ok = reader->read(reader, rows, MIN(step, info->height - y), error);
        if (!ok && info->frames > 1)
            error_prefix(error, "frame %d", frame + 1);
    }
    free(rows);
    return ok;
}

bool reader_refuse_warning(const Reader *reader, Error *error) {
    return !reader_has_warning(reader) || FAIL(error, ERROR_IMAGE, "%s", reader->warning.message);
}

bool skip_to_next_image(Source *source, Trailer trailer) {
    // If a tool has removed the previews but left their index, that points elsewhere.
    if (source_skip_padding(source) && source_taken(source) == trailer.start) {
        for (size_t size = 1; size > 0 && source_taken(source) < trailer.end;
             source_skip(source, size))
            size = MIN(source_peek(source, 1).size, trailer.end - source_taken(source));
    }
    return source_skip_padding(source);
}

static bool check_sides(const Format *format, const ImageInfo *info, Error *error) {
    return MAX(info->width, info->height) <= format->max_side ||
           FAIL(error, ERROR_IMAGE, "%dx%d is too large for %s, whose sides end at %d; use png",
                info->width, info->height, format->name, format->max_side);
}

bool reader_has_successor(const Reader *reader, Source *source) {
    if (!skip_to_next_image(source, reader->trailer))
        return false;
    Error ignored;
    Reader *next = reader_open(source, &(ReadOptions){.max_pixels = INT64_MAX}, &ignored);
    bool counts = next && (!reader->format->has_previews || next->format != reader->format ||
                           next->info.width >= reader->info.width);
    reader_close(next);
    return counts;
}

Writer *writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                    const EncodeOptions *options, Error *error) {
    return check_sides(format, info, error) ? format->open_writer(sink, info, options, error)
                                            : NULL;
}

Writer *animation_writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                              const EncodeOptions *options, int workers, Error *error) {
    return check_sides(format, info, error)
               ? animation_writer_create(format->animation, sink, info, options, workers, error)
               : NULL;
}

void writer_close(Writer *writer) {
    if (writer)
        writer->destroy(writer);
}
