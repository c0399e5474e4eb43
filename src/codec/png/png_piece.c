#include "codec/png/png_piece.h"

#include "codec/png/deflate_literals.h"
#include "codec/png/deflate_piece.h"
#include "codec/png/png_chunk.h"
#include "codec/png/png_filter.h"
#include "codec/png/png_header.h"

#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <zlib.h>

// A piece starts without a dictionary, which costs little at this size.
#define PIECE_BYTES (768 * KIB)

// A piece of palette indices has as many pixels as a piece of RGB.
#define INDEXED_PIECE_BYTES (PIECE_BYTES / 3)

// A trial compresses patches from along the piece's diagonal.
enum { PATCHES = 6, PATCH_ROWS = 4, PATCH_BYTES = 960 };
enum { TRIAL_BYTES = PATCHES * PATCH_ROWS * (PATCH_BYTES + 1) };

// Huffman coding alone is used if its output is at most this many times as large as that of a
// search for repeats.
#define MOST_FOR_SPEED 1.08

// A slice is a second sample, long enough to show repeats that are further apart than a patch is
// wide.
#define SLICE_BYTES (24 * KIB)

enum { LEVEL_FOR_GRAPHICS = 6, LEVEL_SMALL = 7 };

typedef struct {
    const RowStore *input;
    Span rows;
    PixelFormat format;
    bool is_indexed;
    bool starts_stream;
    uint8_t *spare;    // three rows: zeros, and two for big-endian samples
    uint8_t *filtered; // all of the rows
} Filterer;

typedef struct {
    PngFilter filter;
    int level;
    double ratio; // the compressed size over the original size in the trial; 0 without a trial
} DeflateMethod;

int png_piece_rows(const ImageInfo *info, const EncodeOptions *options) {
    size_t size = row_bytes(info->format, info->width) + 1;
    size_t piece_bytes = options->palette.size > 0 ? INDEXED_PIECE_BYTES : PIECE_BYTES;
    return (int)CLAMP(piece_bytes / size, 1, (size_t)info->height);
}

uint32_t png_piece_add_to_adler(const PngPiece *piece, uint32_t adler) {
    return (uint32_t)adler32_combine(adler, piece->adler, (z_off_t)piece->filtered_size);
}

bool png_pieces_finish(Sink *sink, uint32_t adler, Bytes last_chunks, Error *error) {
    uint8_t checksum[4];
    store_be32(checksum, adler);
    Blob end = {0};
    bool ok = png_append_chunk(&end, "IDAT", (Bytes){checksum, sizeof checksum}, error) &&
              sink_write(sink, end.data, end.size, error) &&
              png_finish_file(sink, last_chunks, error);
    blob_free(&end);
    return ok;
}

size_t png_piece_bound(const ImageInfo *info, int rows) {
    size_t size = rows * (row_bytes(info->format, info->width) + 1);
    return sizeof(PngPiece) + CHUNK_HEAD + ZLIB_HEADER.size + deflate_piece_bound(size) +
           CHUNK_TAIL;
}

static const uint8_t *in_file_order(const Filterer *filterer, int y, size_t offset, size_t size) {
    if (y < 0)
        return filterer->spare;
    const uint8_t *samples = row_at(filterer->input, y) + offset;
    if (filterer->format.depth == 8)
        return samples;
    uint8_t *swapped = filterer->spare + (1 + y % 2) * filterer->input->row_bytes;
    swap_sample_bytes(samples, swapped, size);
    return swapped;
}

// Filters `size` bytes from `offset` of each row. Returns the end of the output.
static uint8_t *filter_patch(const Filterer *filterer, PngFilter filter, Span rows, size_t offset,
                             size_t size, uint8_t *output) {
    const uint8_t *above = in_file_order(filterer, rows.first - 1, offset, size);
    for (int y = rows.first; y < rows.end; y++, output += size + 1) {
        const uint8_t *row = in_file_order(filterer, y, offset, size);
        png_filter_row(filter, row, above, size, pixel_bytes(filterer->format), output);
        above = row;
    }
    return output;
}

// Sets `ratio` to the compressed size of the patches divided by their original size.
static bool try_method(const Filterer *filterer, DeflateMethod method, double *ratio,
                       Error *error) {
    uint8_t patches[TRIAL_BYTES];
    uint8_t compressed[2 * TRIAL_BYTES];
    size_t size = MIN(filterer->input->row_bytes, PATCH_BYTES);
    size_t pixel = pixel_bytes(filterer->format);
    int height = span_length(filterer->rows);
    int count = MIN(PATCHES, divide_up(height, PATCH_ROWS));
    uint8_t *end = patches;
    for (int i = 0; i < count; i++) {
        int top = filterer->rows.first + MAX(height - PATCH_ROWS, 0) * (2 * i + 1) / (2 * count);
        size_t column = (filterer->input->row_bytes - size) / pixel * (2 * i + 1) / 2 / count;
        end = filter_patch(filterer, method.filter,
                           (Span){top, MIN(top + PATCH_ROWS, filterer->rows.end)}, column * pixel,
                           size, end);
    }
    Bytes sample = {patches, end - patches};
    size_t result = 0;
    bool ok = deflate_piece(sample, method.level, true, compressed, &result, error);
    *ratio = (double)result / (double)sample.size;
    return ok;
}

// Photographs want Paeth, after which a slow search finds little more than a quick one. Text,
// charts and maps repeat whole runs of pixels: filters spoil those, and a slow search is both
// rewarding and not so slow. A small image that filters spoil gets the benefit of the doubt.
static bool choose_method(const Filterer *filterer, Compression compression, bool is_last,
                          DeflateMethod *method, Error *error) {
    int level = compression == COMPRESSION_SMALL ? LEVEL_FOR_GRAPHICS : DEFLATE_QUICKEST;
    // The difference between two palette indices means nothing, so no filter is tried on them.
    if (filterer->is_indexed) {
        *method = (DeflateMethod){FILTER_NONE, level, 0};
        return true;
    }
    double plain = 0;
    double paeth = 0;
    if (!try_method(filterer, (DeflateMethod){FILTER_NONE, level, 0}, &plain, error) ||
        !try_method(filterer, (DeflateMethod){FILTER_PAETH, level, 0}, &paeth, error))
        return false;
    bool is_whole_image = filterer->starts_stream && is_last;
    bool is_graphic = (plain < 0.25 && paeth > 0.6 * plain) || (is_whole_image && plain < paeth);
    method->filter = is_graphic || plain < paeth ? FILTER_NONE : FILTER_PAETH;
    method->ratio = fmin(plain, paeth);
    method->level = compression == COMPRESSION_SMALL ? LEVEL_SMALL
                    : is_graphic                     ? LEVEL_FOR_GRAPHICS
                                                     : DEFLATE_QUICKEST;
    return true;
}

static bool deflate_rows(Bytes filtered, DeflateMethod method, bool is_last, uint8_t *output,
                         size_t *size, Error *error) {
    if (method.level == DEFLATE_QUICKEST && method.ratio > 0 && filtered.size >= 8 * SLICE_BYTES) {
        Bytes slice = {filtered.data + filtered.size / 2, SLICE_BYTES};
        if (!deflate_piece(slice, DEFLATE_QUICKEST, true, output, size, error))
            return false;
        double ratio = MOST_FOR_SPEED * fmin(method.ratio, (double)*size / SLICE_BYTES);
        if (deflate_literals(filtered, (size_t)(fmin(ratio, 1) * (double)filtered.size), is_last,
                             output, size))
            return true;
    }
    return deflate_piece(filtered, method.level, is_last, output, size, error);
}

static bool compress_as(const Filterer *filterer, Compression compression, PngPiece *piece,
                        Error *error) {
    DeflateMethod method;
    if (!choose_method(filterer, compression, piece->is_last, &method, error))
        return false;
    const uint8_t *end = filter_patch(filterer, method.filter, filterer->rows, 0,
                                      filterer->input->row_bytes, filterer->filtered);
    Bytes filtered = {filterer->filtered, end - filterer->filtered};
    piece->filtered_size = filtered.size;
    piece->adler = libdeflate_adler32(1, filtered.data, filtered.size);
    size_t start = filterer->starts_stream ? ZLIB_HEADER.size : 0;
    size_t size = 0;
    memcpy(piece->chunk + CHUNK_HEAD, ZLIB_HEADER.data, start);
    if (!deflate_rows(filtered, method, piece->is_last, piece->chunk + CHUNK_HEAD + start, &size,
                      error))
        return false;
    piece->chunk_size = chunk_frame(piece->chunk, "IDAT", start + size);
    return true;
}

bool png_piece_compress(const ImageInfo *info, const EncodeOptions *options, const RowStore *input,
                        Span rows, PngPass pass, PngPiece *piece, Error *error) {
    Filterer filterer = {
        .input = input,
        .rows = rows,
        .format = info->format,
        .is_indexed = options->palette.size > 0,
        .starts_stream = rows.first == 0 && !pass.has_earlier,
        .spare = allocate(3, input->row_bytes, error),
        .filtered = allocate_raw(span_length(rows), input->row_bytes + 1, error),
    };
    piece->is_last = rows.end == info->height && !pass.has_later;
    bool ok = filterer.spare && filterer.filtered &&
              compress_as(&filterer, COMPRESSION_FAST, piece, error);
    // On noise the quick search can win, and then "small" must not lose.
    if (ok && options->compression == COMPRESSION_SMALL) {
        size_t fast_size = piece->chunk_size;
        ok = compress_as(&filterer, COMPRESSION_SMALL, piece, error) &&
             (piece->chunk_size <= fast_size ||
              compress_as(&filterer, COMPRESSION_FAST, piece, error));
    }
    free(filterer.spare);
    free(filterer.filtered);
    return ok;
}
