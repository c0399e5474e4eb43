#include "support/files.h"

#include <ftw.h>
#include <png.h>
#include <stdio.h>

static char folder[] = "/tmp/fragfx-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_remove(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static bool exists;
    static char path[PATH_MAX];
    if (!exists) {
        assert_non_null(mkdtemp(folder));
        atexit(scratch_remove);
        exists = true;
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file)
        fail_now("cannot open %s", path);
    return file;
}

Bytes file_bytes(const char *path) {
    FILE *file = open_file(path, "r");
    fseek(file, 0, SEEK_END);
    size_t size = ftell(file);
    rewind(file);
    uint8_t *data = malloc(size + 1);
    assert_int_equal(fread(data, 1, size, file), size);
    fclose(file);
    return (Bytes){data, size};
}

void write_bytes(const char *path, Bytes bytes) {
    remove(path); // ext4 flushes a file that is truncated and written again
    FILE *file = open_file(path, "w");
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    fclose(file);
}

bool decode_file(const char *path, int strip_rows, MemoryImage *image, Error *error) {
    *image = (MemoryImage){0};
    Source *source = source_open(path, error);
    Reader *reader =
        source ? reader_open(source, &(ReadOptions){.max_pixels = 100000000}, error) : NULL;
    bool ok = reader != NULL;
    if (reader) {
        *image = blank_image(reader->info.width, reader->info.height, reader->info.format);
        size_t size = row_bytes(image->info.format, image->info.width);
        for (int y = 0; ok && y < image->info.height; y += strip_rows)
            ok = reader->read(reader, image->pixels + y * size,
                              MIN(strip_rows, image->info.height - y), error);
    }
    reader_close(reader);
    source_close(source);
    return ok;
}

void encode_file(const char *path, const MemoryImage *image, EncodeOptions options, int workers) {
    Error error;
    Sink *sink = sink_open(path, &error);
    assert_ok(sink);
    ImagePipeline pipeline = {
        .pixels = image,
        .chain = &(Chain){0},
        .writer = writer_open(format_of_path(path, &error), sink, &image->info, &options, &error),
        .output_format = image->info.format,
        .workers = workers,
        .tuning.strip_rows = 7 * workers,
    };
    assert_ok(pipeline.writer && image_pipeline_run(&pipeline, NULL, &error) &&
              sink_commit(sink, false, &error));
    writer_close(pipeline.writer);
    sink_close(sink);
}

static void on_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    if (strstr(message, "IDAT"))
        png_longjmp(png, 1);
}

static bool read_png(png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SWAP_ENDIAN, NULL);
    return true;
}

bool libpng_decode(const char *path, MemoryImage *image) {
    FILE *file = open_file(path, "r");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    bool ok = read_png(png, info);
    if (ok) {
        *image = blank_image(
            (int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
            format_of_channels(png_get_channels(png, info), png_get_bit_depth(png, info)));
        size_t size = png_get_rowbytes(png, info);
        for (int y = 0; y < image->info.height; y++)
            memcpy(image->pixels + y * size, png_get_rows(png, info)[y], size);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return ok;
}

void libpng_encode(const char *path, const MemoryImage *image, Random *random, int filters,
                   bool interlaced) {
    FILE *file = open_file(path, "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    PixelFormat format = image->info.format;
    png_init_io(png, file);
    png_set_compression_buffer_size(png, random_int(random, 6, one_in(random, 2) ? 40 : 9000));
    png_set_compression_level(png, random_int(random, 0, 6));
    png_set_IHDR(png, info, image->info.width, image->info.height, format.depth,
                 (format.colors == 3 ? PNG_COLOR_MASK_COLOR : 0) |
                     (format.alpha ? PNG_COLOR_MASK_ALPHA : 0),
                 interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_write_info(png, info);
    png_set_swap(png);
    int rows = png_set_interlace_handling(png) * image->info.height;
    for (int y = 0; y < rows; y++) {
        int filter = 0;
        while (!(filter & filters))
            filter = PNG_FILTER_NONE << random_int(random, 0, 4);
        if (y > 0 && image->info.width > 1 && image->info.height > 1)
            png_set_filter(png, 0, filter);
        png_write_row(png, image->pixels +
                               y % image->info.height * row_bytes(format, image->info.width));
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

const char *test_data(const char *name) {
    static char path[PATH_MAX];
    const char *moved = getenv("FRAGFX_TEST_DATA");
    snprintf(path, sizeof path, "%s/%s", moved ? moved : TEST_DATA, name);
    return path;
}
