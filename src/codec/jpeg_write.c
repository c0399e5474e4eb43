#include "codec/formats.h"
#include "codec/jpeg_markers.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Writer base;
    Sink *sink;
    const ImageInfo *info;
    EncodeOptions options;
    struct jpeg_compress_struct codec;
    struct jpeg_destination_mgr output;
    JpegFailure failure;
    uint8_t buffer[128 * KIB];
} JpegWriter;

static void begin_output(j_compress_ptr codec) {
    JpegWriter *writer = codec->client_data;
    writer->output.next_output_byte = writer->buffer;
    writer->output.free_in_buffer = sizeof writer->buffer;
}

static void flush_output(JpegWriter *writer, size_t size) {
    if (!sink_write(writer->sink, writer->buffer, size, writer->failure.error))
        jpeg_failure_escape(&writer->failure);
    begin_output(&writer->codec);
}

static boolean empty_output(j_compress_ptr codec) {
    JpegWriter *writer = codec->client_data;
    flush_output(writer, sizeof writer->buffer);
    return TRUE;
}

static void end_output(j_compress_ptr codec) {
    JpegWriter *writer = codec->client_data;
    flush_output(writer, sizeof writer->buffer - writer->output.free_in_buffer);
}

static void start_image(JpegWriter *writer) {
    struct jpeg_compress_struct *codec = &writer->codec;
    const ImageInfo *info = writer->info;
    jpeg_create_compress(codec);
    codec->client_data = writer;
    codec->dest = &writer->output;
    codec->image_width = info->width;
    codec->image_height = info->height;
    codec->input_components = info->format.colors;
    codec->in_color_space = info->format.colors == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, encode_quality(&writer->options), TRUE);
    codec->dct_method = JDCT_ISLOW;
    Subsampling subsampling =
        writer->options.subsampling.x ? writer->options.subsampling : info->subsampling;
    if (info->format.colors == 3 && subsampling.x) {
        codec->comp_info[0].h_samp_factor = subsampling.x;
        codec->comp_info[0].v_samp_factor = subsampling.y;
    }
    if (writer->options.progressive)
        jpeg_simple_progression(codec);
    Density density = info->metadata.density;
    if (density.x > 0 && density.y > 0 && MAX(density.x, density.y) < UINT16_MAX) {
        codec->density_unit = density.is_per_inch;
        codec->X_density = (UINT16)MAX(lround(density.x), 1);
        codec->Y_density = (UINT16)MAX(lround(density.y), 1);
    }
    jpeg_start_compress(codec, TRUE);
    if (!jpeg_segments_write(codec, info, writer->failure.error))
        jpeg_failure_escape(&writer->failure);
}

static bool write_rows(Writer *base, const RowStore *input, Span rows, Error *error) {
    JpegWriter *writer = (JpegWriter *)base;
    struct jpeg_compress_struct *codec = &writer->codec;
    JPEG_CATCH(writer->failure, error);
    if (rows.first == 0)
        start_image(writer);
    while ((int)codec->next_scanline < rows.end) {
        JSAMPROW batch[16];
        int count = MIN(rows.end - (int)codec->next_scanline, COUNT(batch));
        for (int i = 0; i < count; i++)
            batch[i] = (JSAMPROW)row_at(input, (int)codec->next_scanline + i);
        jpeg_write_scanlines(codec, batch, count);
    }
    if (rows.end == writer->info->height)
        jpeg_finish_compress(codec);
    return true;
}

static void destroy(Writer *base) {
    jpeg_destroy_compress(&((JpegWriter *)base)->codec);
    free(base);
}

Writer *jpeg_writer_open(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                         Error *error) {
    if (options->lossless) {
        error_set(error, ERROR_USAGE, "JPEG cannot be --lossless; use png or webp");
        return NULL;
    }
    JpegWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    writer->base = (Writer){.write = write_rows, .destroy = destroy};
    if (options->progressive)
        writer->base.held_bytes = image_bytes(info) * sizeof(JCOEF);
    writer->sink = sink;
    writer->info = info;
    writer->options = *options;
    writer->codec.err = jpeg_failure_init(&writer->failure);
    writer->output = (struct jpeg_destination_mgr){.init_destination = begin_output,
                                                   .empty_output_buffer = empty_output,
                                                   .term_destination = end_output};
    return &writer->base;
}
