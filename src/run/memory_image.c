#include "run/memory_image.h"

#include <string.h>

typedef struct {
    Writer base;
    uint8_t *pixels;
} MemoryWriter;

size_t memory_image_size(const MemoryImage *image) {
    return image_bytes(&image->info);
}

bool memory_image_allocate(MemoryImage *image, Error *error) {
    image->pixels = allocate(1, memory_image_size(image), error);
    return image->pixels != NULL;
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    (void)error;
    MemoryReader *reader = (MemoryReader *)base;
    size_t size = row_bytes(base->info.format, base->info.width) * count;
    memcpy(rows, reader->next, size);
    reader->next += size;
    return true;
}

MemoryReader memory_reader(const MemoryImage *image) {
    return (MemoryReader){{.info = image->info, .read = read_rows}, image->pixels};
}

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    (void)error;
    rows_copy(input, rows, ((MemoryWriter *)base)->pixels + rows.first * input->row_bytes);
    return true;
}

bool memory_image_receive(Transfer how, MemoryImage *output, Error *error) {
    if (!memory_image_allocate(output, error))
        return false;
    MemoryWriter writer = {{.write = write_rows}, output->pixels};
    how.writer = &writer.base;
    how.output_format = output->info.format;
    return transfer_run(&how, NULL, error);
}

bool memory_image_filter(const MemoryImage *input, Transfer how, MemoryImage *output,
                         Error *error) {
    output->info =
        (ImageInfo){.width = upright_width(&input->info), .height = upright_height(&input->info)};
    output->info.format = plan_result_format(how.chain, input->info.format);
    output->info.format.depth = how.output_format.depth;
    MemoryReader reader = memory_reader(input);
    how.reader = &reader.base;
    return memory_image_receive(how, output, error);
}
