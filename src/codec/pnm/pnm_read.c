// Reads PBM, PGM and PPM, plain and raw, and PAM.
#include "codec/formats.h"
#include "codec/salvage.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Reader base;
    Source *source;
    bool is_plain;  // samples are written in decimal
    bool is_bitmap; // PBM: a bit a pixel, and 1 is black
    int maxval;
    bool salvages;
    bool has_stopped; // at damage that was salvaged
} PnmReader;

#define DAMAGED(error, ...) FAIL(error, ERROR_IMAGE, "damaged PNM: " __VA_ARGS__)

static int peek_char(Source *source) {
    Bytes bytes = source_peek(source, 1);
    return bytes.size ? bytes.data[0] : EOF;
}

static int take_char(Source *source) {
    int c = peek_char(source);
    source_skip(source, c != EOF);
    return c;
}

static void skip_line(Source *source) {
    for (int c = 0; c != '\n' && c != '\r' && c != EOF;)
        c = take_char(source);
}

// Returns the next character that is neither space nor comment, without taking it.
static int skip_blanks(Source *source) {
    for (;;) {
        int c = peek_char(source);
        if (c == '#')
            skip_line(source);
        else if (isspace(c))
            source_skip(source, 1);
        else
            return c;
    }
}

static bool read_number(Source *source, int max_digits, int *value, Error *error) {
    int c = skip_blanks(source);
    if (!isdigit(c))
        return c == EOF ? source_fail(source, error) : DAMAGED(error, "a number is missing");
    int64_t number = 0;
    for (int digits = 0; digits < max_digits && isdigit(peek_char(source)); digits++) {
        number = number * 10 + (take_char(source) - '0');
        if (number > INT_MAX)
            return DAMAGED(error, "a number is too large");
    }
    *value = (int)number;
    return true;
}

static bool read_pam_line(PnmReader *reader, const char *word, int *channels, Error *error) {
    Source *source = reader->source;
    int *value = strcmp(word, "WIDTH") == 0    ? &reader->base.info.width
                 : strcmp(word, "HEIGHT") == 0 ? &reader->base.info.height
                 : strcmp(word, "DEPTH") == 0  ? channels
                 : strcmp(word, "MAXVAL") == 0 ? &reader->maxval
                                               : NULL;
    if (value)
        return read_number(source, INT_MAX, value, error);
    if (strcmp(word, "TUPLTYPE") != 0)
        return DAMAGED(error, "unknown header line '%s'", word);
    Bytes type = source_peek(source, strlen(" CMYK"));
    if (type.size >= 5 && memcmp(type.data, " CMYK", 5) == 0)
        return FAIL(error, ERROR_IMAGE, "a CMYK PAM is not supported");
    skip_line(source);
    return true;
}

static bool read_pam_header(PnmReader *reader, int *channels, Error *error) {
    Source *source = reader->source;
    for (;;) {
        char word[32] = "";
        skip_blanks(source);
        for (size_t i = 0; i < sizeof word - 1 && isgraph(peek_char(source)); i++)
            word[i] = (char)take_char(source);
        if (peek_char(source) == EOF)
            return source_fail(source, error);
        if (strcmp(word, "ENDHDR") == 0)
            break;
        if (!read_pam_line(reader, word, channels, error))
            return false;
    }
    while (peek_char(source) == '\r' || peek_char(source) == ' ')
        take_char(source);
    return true;
}

static bool read_header(PnmReader *reader, Error *error) {
    ImageInfo *info = &reader->base.info;
    Source *source = reader->source;
    take_char(source);
    int kind = take_char(source) - '0';
    int channels = kind == 7 ? 0 : kind % 3 == 0 ? 3 : 1;
    reader->is_plain = kind <= 3;
    reader->is_bitmap = kind == 1 || kind == 4;
    reader->maxval = reader->is_bitmap;
    if (kind == 7
            ? !read_pam_header(reader, &channels, error)
            : !read_number(source, INT_MAX, &info->width, error) ||
                  !read_number(source, INT_MAX, &info->height, error) ||
                  (!reader->is_bitmap && !read_number(source, INT_MAX, &reader->maxval, error)))
        return false;
    // Exactly one space ends the header: a second would be a sample.
    int last = take_char(source);
    if (last == '#')
        skip_line(source);
    else if (!isspace(last))
        return last == EOF ? source_fail(source, error) : DAMAGED(error, "the header does not end");
    if (info->width == 0 || info->height == 0)
        return DAMAGED(error, "its size is %dx%d", info->width, info->height);
    if (reader->maxval < 1 || reader->maxval > 65535)
        return DAMAGED(error, "its maximum value is %d, not 1 to 65535", reader->maxval);
    if (channels < 1 || channels > 4)
        return FAIL(error, ERROR_IMAGE, "a PAM with %d channels is not supported", channels);
    info->format = format_of_channels(channels, reader->maxval > 255 ? 16 : 8);
    info->coding = (Coding){.maxval = reader->maxval, .is_plain = reader->is_plain};
    const char *variant = reader->is_bitmap ? "pbm" : channels == 1 ? "pgm" : "ppm";
    reader->base.variant = kind == 7 ? NULL : format_named(variant, error);
    return true;
}

static bool store_scaled(PnmReader *reader, uint8_t *rows, size_t index, uint32_t value,
                         Error *error) {
    uint32_t maxval = MAX(reader->maxval, 1);
    if (value > maxval) {
        (void)DAMAGED(error, "a sample is above the maximum value %u", maxval);
        if (!reader->salvages || !salvage_damage(&reader->base, true, error))
            return false;
        value = maxval;
    }
    if (maxval > 255)
        ((uint16_t *)rows)[index] = (uint16_t)((value * 65535 + maxval / 2) / maxval);
    else
        rows[index] = (uint8_t)(((reader->is_bitmap ? !value : value) * 255 + maxval / 2) / maxval);
    return true;
}

static bool read_plain(PnmReader *reader, uint8_t *rows, size_t samples, Error *error) {
    for (size_t i = 0; i < samples; i++) {
        int value = 0;
        if (!read_number(reader->source, reader->is_bitmap ? 1 : INT_MAX, &value, error) ||
            !store_scaled(reader, rows, i, value, error))
            return false;
    }
    return true;
}

static bool read_bits(PnmReader *reader, uint8_t *rows, int count, Error *error) {
    int width = reader->base.info.width;
    for (uint8_t *row = rows; count > 0; count--, row += width) {
        if (!source_read(reader->source, row, divide_up(width, 8), error))
            return false;
        // Bits are unpacked from the right, so that each byte is read before it is overwritten.
        for (int x = width - 1; x >= 0; x--)
            row[x] = row[x / 8] & (0x80 >> x % 8) ? 0 : 255;
    }
    return true;
}

static bool decode_rows(PnmReader *reader, uint8_t *rows, int count, Error *error) {
    const Reader *base = &reader->base;
    bool is_deep = base->info.format.depth == 16;
    size_t size = row_bytes(base->info.format, base->info.width) * count;
    size_t samples = is_deep ? size / 2 : size;
    if (reader->is_plain)
        return read_plain(reader, rows, samples, error);
    if (reader->is_bitmap)
        return read_bits(reader, rows, count, error);
    if (!source_read(reader->source, rows, size, error))
        return false;
    if (is_deep)
        swap_sample_bytes(rows, rows, size);
    if (reader->maxval == 255 || reader->maxval == 65535)
        return true;
    for (size_t i = 0; i < samples; i++)
        if (!store_scaled(reader, rows, i, is_deep ? ((uint16_t *)rows)[i] : rows[i], error))
            return false;
    return true;
}

// Salvaging goes a row at a time, so that every whole row is kept.
static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    PnmReader *reader = (PnmReader *)base;
    int step = reader->salvages ? 1 : count;
    for (int y = 0; y < count; y += step) {
        uint8_t *row = rows + y * row_bytes(base->info.format, base->info.width);
        if (!reader->has_stopped && decode_rows(reader, row, step, error))
            continue;
        if (!reader->has_stopped &&
            (source_has_failed(reader->source) || !salvage_damage(base, reader->salvages, error)))
            return false;
        reader->has_stopped = true;
        salvage_fill_rows(&base->info, row, step);
    }
    return true;
}

static void destroy(Reader *reader) {
    free(reader);
}

Reader *pnm_reader_open(Source *source, const ReadOptions *options, Error *error) {
    PnmReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    *reader = (PnmReader){.base = {.read = read_rows, .destroy = destroy},
                          .source = source,
                          .salvages = options->salvages};
    if (read_header(reader, error))
        return &reader->base;
    free(reader);
    return NULL;
}
