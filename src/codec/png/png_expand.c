// libpng gets the image data already inflated, wrapped in stored deflate blocks. That is faster
// than its own inflating, and damage is then judged alike for every kind of PNG.
#include "codec/png/png_expand.h"

#include "base/memory.h"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <stdlib.h>

#define ZLIB_HEADER LITERAL("\x78\x01")

enum { BLOCK_HEAD = 5, MAX_BLOCK = UINT16_MAX, ADLER_BYTES = 4 };

struct PngExpander {
    png_structp png;
    png_infop header;
    PngLayout layout;
    Error *error;          // of the call that is running
    PngInflater *inflater; // likewise
    Bytes unread;
    uint64_t filtered_left; // bytes that are still to be inflated
    uint32_t adler;
    uint8_t *feed; // NULL until the first row is read
};

// Starts each function that calls libpng; that function returns false if the library fails.
#define PNG_CATCH(expander, into)                                                                  \
    do {                                                                                           \
        (expander)->error = (into);                                                                \
        if (setjmp(png_jmpbuf((expander)->png)))                                                   \
            return false;                                                                          \
    } while (0)

static void on_error(png_structp png, png_const_charp message) {
    const PngExpander *expander = png_get_error_ptr(png);
    if (strcasestr(message, "memory"))
        (void)FAIL_MEMORY(expander->error);
    else
        (void)PNG_DAMAGED(expander->error, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

// Ends the IDAT that libpng is in, and starts one with the `size` bytes that lie in the feed.
// libpng is told to ignore the CRCs.
static void feed_chunk(PngExpander *expander, size_t size) {
    uint8_t *head = expander->feed + CHUNK_TAIL;
    store_be32(head, (uint32_t)size);
    memcpy(head + 4, "IDAT", 4); // NOLINT(bugprone-not-null-terminated-result)
    size_t last_tail = expander->filtered_left == 0 ? CHUNK_TAIL : 0;
    expander->unread = (Bytes){expander->feed, CHUNK_TAIL + CHUNK_HEAD + size + last_tail};
}

static void feed_block(PngExpander *expander) {
    if (!expander->feed || expander->filtered_left == 0)
        png_error(expander->png, "not enough image data");
    uint8_t *block = expander->feed + CHUNK_TAIL + CHUNK_HEAD;
    size_t size = png_inflater_read(expander->inflater, block + BLOCK_HEAD,
                                    MIN(expander->filtered_left, MAX_BLOCK), expander->error);
    if (size == 0)
        png_longjmp(expander->png, 1);
    expander->filtered_left -= size;
    bool is_last = expander->filtered_left == 0;
    uint16_t lengths[] = {htole16(size), htole16(~size)};
    block[0] = is_last;
    memcpy(block + 1, lengths, sizeof lengths);
    expander->adler = isal_adler32(expander->adler, block + BLOCK_HEAD, size);
    store_be32(block + BLOCK_HEAD + size, expander->adler);
    feed_chunk(expander, BLOCK_HEAD + size + (is_last ? ADLER_BYTES : 0));
}

// libpng never reads across the end of a chunk's data.
static void on_read(png_structp png, png_bytep data, size_t size) {
    PngExpander *expander = png_get_io_ptr(png);
    if (expander->unread.size == 0)
        feed_block(expander);
    if (size > expander->unread.size)
        png_error(png, "not enough image data");
    memcpy(data, expander->unread.data, size);
    expander->unread = bytes_after(expander->unread, size);
}

// The buffers are sized by the layout, so libpng's rows must be just as long.
static void check_row_bytes(const PngExpander *expander) {
    Shape shape = expander->layout.shape;
    if (png_get_rowbytes(expander->png, expander->header) != row_bytes(shape.format, shape.width))
        png_error(expander->png, "its rows do not fit its colour type");
}

static bool read_header(PngExpander *expander, Error *error) {
    png_structp png = expander->png;
    png_infop header = expander->header;
    PNG_CATCH(expander, error);
    png_set_read_fn(png, expander, on_read);
    png_set_user_limits(png, INT_MAX, INT_MAX); // reader_open() has ours
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(png, header);

    int type = png_get_color_type(png, header);
    int depth = png_get_bit_depth(png, header);
    bool has_key = png_get_valid(png, header, PNG_INFO_tRNS);
    bool is_interlaced = png_get_interlace_type(png, header) != PNG_INTERLACE_NONE;
    expander->layout = (PngLayout){
        .shape = {(int)png_get_image_width(png, header),
                  (int)png_get_image_height(png, header),
                  {type & PNG_COLOR_MASK_COLOR ? 3 : 1, has_key || type & PNG_COLOR_MASK_ALPHA,
                   MAX(depth, 8)}},
        .is_interlaced = is_interlaced,
        .is_plain = depth >= 8 && type != PNG_COLOR_TYPE_PALETTE && !has_key && !is_interlaced,
    };
    if (expander->layout.is_plain)
        check_row_bytes(expander);
    return true;
}

PngExpander *png_expander_create(Bytes header, PngLayout *layout, Error *error) {
    PngExpander *expander = allocate(1, sizeof *expander, error);
    if (!expander)
        return NULL;
    *expander = (PngExpander){.error = error, .unread = header, .adler = 1};
    expander->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, expander, on_error, on_warning);
    expander->header = png_create_info_struct(expander->png);
    if (expander->header ? read_header(expander, error) : FAIL_MEMORY(error)) {
        *layout = expander->layout;
        return expander;
    }
    png_expander_destroy(expander);
    return NULL;
}

void png_expander_destroy(PngExpander *expander) {
    if (!expander)
        return;
    png_destroy_read_struct(&expander->png, &expander->header, NULL);
    free(expander->feed);
    free(expander);
}

// Each stored row starts with its filter's byte, and an empty pass has no rows.
static uint64_t count_filtered_bytes(const PngExpander *expander) {
    Shape shape = expander->layout.shape;
    if (!expander->layout.is_interlaced)
        return (uint64_t)shape.height * (1 + png_get_rowbytes(expander->png, expander->header));
    uint64_t bits = (uint64_t)png_get_channels(expander->png, expander->header) *
                    png_get_bit_depth(expander->png, expander->header);
    uint64_t total = 0;
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        uint64_t size = (PNG_PASS_COLS(shape.width, pass) * bits + 7) / 8;
        total += size > 0 ? PNG_PASS_ROWS(shape.height, pass) * (1 + size) : 0;
    }
    return total;
}

static bool start_rows(PngExpander *expander, Error *error) {
    expander->feed =
        allocate(1, 2 * CHUNK_TAIL + CHUNK_HEAD + BLOCK_HEAD + MAX_BLOCK + ADLER_BYTES, error);
    if (!expander->feed)
        return false;
    expander->filtered_left = count_filtered_bytes(expander);
    memcpy(expander->feed + CHUNK_TAIL + CHUNK_HEAD, ZLIB_HEADER.data, ZLIB_HEADER.size);
    feed_chunk(expander, ZLIB_HEADER.size);
    png_set_expand(expander->png);
    png_set_interlace_handling(expander->png);
    png_read_update_info(expander->png, expander->header);
    check_row_bytes(expander);
    return true;
}

// As rows for display, the early passes fill the gaps that the later ones will refine.
static void read_passes(const PngExpander *expander, uint8_t *rows, int count, int *done) {
    size_t size = png_get_rowbytes(expander->png, expander->header);
    int passes = expander->layout.is_interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1;
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < count; y++) {
            png_read_row(expander->png, NULL, rows + y * size);
            *done = MAX(*done, y + 1);
        }
    }
}

bool png_expander_read(PngExpander *expander, PngInflater *inflater, uint8_t *rows, int count,
                       int *done, Error *error) {
    *done = 0;
    expander->inflater = inflater;
    PNG_CATCH(expander, error);
    if (!expander->feed && !start_rows(expander, error))
        return false;
    read_passes(expander, rows, count, done);
    return true;
}
