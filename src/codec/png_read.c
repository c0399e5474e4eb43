// libpng checks the header, and reads the pixels of all but plain images.
#include "codec/png_read.h"

#include "codec/formats.h"
#include "codec/png_chunk.h"
#include "codec/png_filter.h"
#include "codec/png_inflate.h"
#include "codec/png_scan.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

typedef struct {
    Reader base;
    Source *source; // NULL for a frame of an animation
    Bytes unread;   // of such a frame
    png_structp png;
    png_infop header;
    Error *error; // of the call that is running
    uint8_t last_head[CHUNK_HEAD];
    bool is_plain;
    PngInflater *inflater; // for a plain image
    uint8_t *whole;        // for an interlaced one
    int next_row;
} PngReader;

// Starts each function that calls libpng; that function returns false if the library fails.
#define PNG_CATCH(reader, into)                                                                    \
    do {                                                                                           \
        (reader)->error = (into);                                                                  \
        if (setjmp(png_jmpbuf((reader)->png)))                                                     \
            return false;                                                                          \
    } while (0)

static void on_error(png_structp png, png_const_charp message) {
    const PngReader *reader = png_get_error_ptr(png);
    if (strcasestr(message, "memory"))
        (void)FAIL_MEMORY(reader->error);
    else
        error_set(reader->error, ERROR_IMAGE, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

// A wrong Adler-32 after the last row, and damaged transparency, are only warnings to libpng.
static void on_warning(png_structp png, png_const_charp message) {
    if (strstr(message, "IDAT: incorrect data check") || strstr(message, "IDAT: ADLER32") ||
        strstr(message, "tRNS: CRC"))
        on_error(png, message);
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    PngReader *reader = png_get_io_ptr(png);
    if (!reader->source) {
        if (size > reader->unread.size)
            png_error(png, "not enough image data");
        memcpy(data, reader->unread.data, size);
        reader->unread = bytes_after(reader->unread, size);
    } else if (!source_read(reader->source, data, size, reader->error)) {
        png_longjmp(png, 1);
    }
    if (size == CHUNK_HEAD)
        memcpy(reader->last_head, data, CHUNK_HEAD);
}

static bool read_header(PngReader *reader, Error *error) {
    png_structp png = reader->png;
    PNG_CATCH(reader, error);
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, INT_MAX, INT_MAX); // reader_open() has ours
    png_set_chunk_malloc_max(png, 0);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // png_scan() has those
    png_read_info(png, reader->header);

    int type = png_get_color_type(png, reader->header);
    int depth = png_get_bit_depth(png, reader->header);
    bool has_key = png_get_valid(png, reader->header, PNG_INFO_tRNS);
    reader->is_plain = depth >= 8 && type != PNG_COLOR_TYPE_PALETTE && !has_key &&
                       png_get_interlace_type(png, reader->header) == PNG_INTERLACE_NONE;
    ImageInfo *info = &reader->base.info;
    info->width = (int)png_get_image_width(png, reader->header);
    info->height = (int)png_get_image_height(png, reader->header);
    info->format = (PixelFormat){type & PNG_COLOR_MASK_COLOR ? 3 : 1,
                                 has_key || type & PNG_COLOR_MASK_ALPHA, MAX(depth, 8)};
    if (png_get_interlace_type(png, reader->header) != PNG_INTERLACE_NONE)
        reader->base.held_bytes = image_bytes(info);
    return true;
}

static bool start_expanding(PngReader *reader, Error *error) {
    const ImageInfo *info = &reader->base.info;
    size_t size = row_bytes(info->format, info->width);
    png_set_expand(reader->png);
    int passes = png_set_interlace_handling(reader->png);
    png_read_update_info(reader->png, reader->header);
    if (png_get_rowbytes(reader->png, reader->header) != size)
        png_error(reader->png, "tRNS does not fit the colour type");
    if (passes == 1)
        return true;
    reader->whole = allocate(info->height, size, error);
    for (int pass = 0; reader->whole && pass < passes; pass++)
        for (int y = 0; y < info->height; y++)
            png_read_row(reader->png, reader->whole + y * size, NULL);
    return reader->whole != NULL;
}

static bool expand_rows(PngReader *reader, uint8_t *rows, int count, Error *error) {
    const ImageInfo *info = &reader->base.info;
    size_t size = row_bytes(info->format, info->width);
    PNG_CATCH(reader, error);
    if (reader->next_row == 0 && !start_expanding(reader, error))
        return false;
    if (reader->whole)
        memcpy(rows, reader->whole + reader->next_row * size, count * size);
    for (int y = 0; !reader->whole && y < count; y++)
        png_read_row(reader->png, rows + y * size, NULL);
    reader->next_row += count;
    if (reader->next_row == info->height)
        png_read_end(reader->png, NULL);
    return true;
}

static bool inflate_rows(PngReader *reader, uint8_t *rows, int count, Error *error) {
    if (!reader->inflater)
        reader->inflater =
            png_inflater_create(reader->source, &reader->base.info, reader->last_head, error);
    return reader->inflater && png_inflater_read(reader->inflater, rows, count, error);
}

// The quick way for a plain frame. If anything is amiss, libpng is left to forgive or name it.
static bool inflate_frame(const PngReader *reader, uint8_t *rows) {
    const ImageInfo *info = &reader->base.info;
    size_t size = row_bytes(info->format, info->width);
    size_t filtered_size = info->height * (size + 1);
    uint8_t *filtered = malloc(filtered_size + size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok =
        filtered && inflater &&
        libdeflate_zlib_decompress(inflater, reader->unread.data, load_be32(reader->last_head),
                                   filtered, filtered_size, NULL) == LIBDEFLATE_SUCCESS;
    for (int y = 0; ok && y < info->height; y++)
        ok = filtered[y * (size + 1)] <= FILTER_PAETH;
    if (ok) {
        const uint8_t *above = memset(filtered + filtered_size, 0, size);
        png_unfilter_rows(filtered, info->height, above, size, pixel_bytes(info->format), rows);
    }
    libdeflate_free_decompressor(inflater);
    free(filtered);
    return ok;
}

static bool decode_rows(PngReader *reader, uint8_t *rows, int count, Error *error) {
    if (reader->is_plain && reader->source)
        return inflate_rows(reader, rows, count, error);
    return (reader->is_plain && inflate_frame(reader, rows)) ||
           expand_rows(reader, rows, count, error);
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    if (!decode_rows((PngReader *)base, rows, count, error))
        return false;
    if (base->info.format.depth == 16)
        swap_sample_bytes(rows, rows, row_bytes(base->info.format, base->info.width) * count);
    return true;
}

static void destroy(Reader *base) {
    PngReader *reader = (PngReader *)base;
    png_destroy_read_struct(&reader->png, &reader->header, NULL);
    png_inflater_destroy(reader->inflater);
    free(reader->whole);
    free(reader);
}

static PngReader *create_reader(Source *source, Bytes frame, Error *error) {
    PngReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    *reader = (PngReader){.base = {.read = read_rows, .destroy = destroy},
                          .source = source,
                          .unread = frame,
                          .error = error};
    reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning);
    reader->header = png_create_info_struct(reader->png);
    if (reader->header || FAIL_MEMORY(error))
        return reader;
    destroy(&reader->base);
    return NULL;
}

Reader *png_reader_of_frame(Bytes file, Error *error) {
    PngReader *reader = create_reader(NULL, file, error);
    if (!reader || read_header(reader, error))
        return (Reader *)reader;
    reader_close(&reader->base);
    return NULL;
}

Reader *png_reader_open(Source *source, const ReadOptions *options, Error *error) {
    PngReader *reader = create_reader(source, (Bytes){0}, error);
    if (!reader)
        return NULL;
    Reader *animation = NULL;
    if (png_scan(source, options, &reader->base, error)) {
        if (reader->base.frames.size > 0)
            animation = apng_reader_open(source, &reader->base, error);
        else if (read_header(reader, error))
            return &reader->base;
    }
    reader_close(&reader->base);
    return animation;
}
