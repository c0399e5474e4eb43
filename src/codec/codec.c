#include "codec/codec.h"

#include "codec/animation_write.h"
#include "codec/foreign.h"
#include "codec/formats.h"
#include "image/metadata/exif.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// This many bytes tell our formats apart. Only a PNM file can be shorter.
enum { SIGNATURE_BYTES = 12, SHORT_SIGNATURE_BYTES = 4 };

bool file_is_image(const char *path) {
    uint8_t data[FOREIGN_SIGNATURE_BYTES + 1] = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t size = read(fd, data, FOREIGN_SIGNATURE_BYTES);
    close(fd);
    Bytes start = {data, MAX(size, 0)};
    // A text file may start with "P3" too.
    if (has_pnm_signature(start))
        return strchr("#0123456789", data[2 + strspn((char *)data + 2, " \t\r\n")]) != NULL;
    return format_of_content(start) || foreign_kind(start);
}

static const Format *recognise(Source *source, Error *error) {
    Bytes start = source_peek(source, SHORT_SIGNATURE_BYTES);
    if (!has_pnm_signature(start))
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

Reader *reader_open(Source *source, const ReadOptions *options, Error *error) {
    const Format *format = recognise(source, error);
    return format ? reader_open_as(format, source, options, error) : NULL;
}

Reader *reader_open_as(const Format *format, Source *source, const ReadOptions *options,
                       Error *error) {
    if ((format->reader_library && !library_load(format->reader_library, error)) ||
        (format->reader_seeks && !source_make_seekable(source, error)))
        return NULL;
    Reader *reader = format->open_reader(source, options, error);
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
    // If a tool has removed the previews but left their index, the trailer does not start here.
    if (source_skip_padding(source) && source_taken(source) == trailer.start) {
        for (size_t size = 1; size > 0 && source_taken(source) < trailer.end;
             source_skip(source, size))
            size = MIN(source_peek(source, 1).size, trailer.end - source_taken(source));
    }
    return source_skip_padding(source);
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

bool format_check_writable(const Format *format, Error *error) {
    return format->open_writer ||
           REFUSE(error,
                  "%s files can be read but not written; give -o with the extension of another "
                  "format, or -f",
                  format->name);
}

static bool check_sides(const Format *format, const ImageInfo *info, Error *error) {
    return MAX(info->width, info->height) <= format->max_side ||
           FAIL(error, ERROR_IMAGE, "%dx%d is too large for %s, whose sides end at %d; use png",
                info->width, info->height, format->name, format->max_side);
}

static bool prepare_to_write(const Format *format, const ImageInfo *info, Error *error) {
    return format_check_writable(format, error) && check_sides(format, info, error) &&
           (!format->writer_library || library_load(format->writer_library, error));
}

Writer *writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                    const EncodeOptions *options, Error *error) {
    return prepare_to_write(format, info, error) ? format->open_writer(sink, info, options, error)
                                                 : NULL;
}

Writer *animation_writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                              const EncodeOptions *options, int workers, Error *error) {
    return prepare_to_write(format, info, error)
               ? animation_writer_create(format->animation, sink, info, options, workers, error)
               : NULL;
}

void writer_close(Writer *writer) {
    if (writer)
        writer->destroy(writer);
}
