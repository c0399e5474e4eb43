#include "codec/jpeg/jpeg_encode.h"

#include "codec/formats.h"
#include "codec/jpeg/jpeg_coding.h"
#include "codec/jpeg/jpeg_markers.h"

#include <math.h>
#include <stdlib.h>

static void begin_output(j_compress_ptr codec) {
    JpegEncoder *encoder = codec->client_data;
    encoder->output.next_output_byte = encoder->buffer;
    encoder->output.free_in_buffer = sizeof encoder->buffer;
}

static void flush_output(JpegEncoder *encoder, size_t size) {
    Error *error = encoder->failure.error;
    if (encoder->blob ? !blob_append(encoder->blob, (Bytes){encoder->buffer, size}, error)
                      : !sink_write(encoder->sink, encoder->buffer, size, error))
        jpeg_failure_escape(&encoder->failure);
    begin_output(&encoder->codec);
}

static boolean empty_output(j_compress_ptr codec) {
    JpegEncoder *encoder = codec->client_data;
    flush_output(encoder, sizeof encoder->buffer);
    return TRUE;
}

static void end_output(j_compress_ptr codec) {
    JpegEncoder *encoder = codec->client_data;
    flush_output(encoder, sizeof encoder->buffer - encoder->output.free_in_buffer);
}

static Subsampling subsampling_of(const ImageInfo *info, const EncodeOptions *options) {
    return info->format.colors == 1 ? (Subsampling){1, 1}
           : options->subsampling.x ? options->subsampling
           : info->subsampling.x    ? info->subsampling
                                    : (Subsampling){2, 2};
}

int jpeg_block_rows(const ImageInfo *info, const EncodeOptions *options) {
    return DCTSIZE * subsampling_of(info, options).y;
}

bool jpeg_is_progressive(const ImageInfo *info, const EncodeOptions *options) {
    return options->progressive || (options->keeps_coding && info->coding.is_progressive);
}

void jpeg_encoder_create(JpegEncoder *encoder) {
    struct jpeg_compress_struct *codec = &encoder->codec;
    codec->err = jpeg_failure_init(&encoder->failure);
    jpeg_create_compress(codec);
    codec->client_data = encoder;
    encoder->output = (struct jpeg_destination_mgr){.init_destination = begin_output,
                                                    .empty_output_buffer = empty_output,
                                                    .term_destination = end_output};
    codec->dest = &encoder->output;
}

static void start_file(JpegEncoder *encoder) {
    struct jpeg_compress_struct *codec = &encoder->codec;
    const ImageInfo *info = encoder->info;
    Density density = info->metadata.density;
    if (density.x > 0 && density.y > 0 && MAX(density.x, density.y) < UINT16_MAX) {
        codec->density_unit = density.is_per_inch;
        codec->X_density = (UINT16)MAX(lround(density.x), 1);
        codec->Y_density = (UINT16)MAX(lround(density.y), 1);
    }
    jpeg_start_compress(codec, TRUE);
    if (encoder->rows.first == 0 && !jpeg_segments_write(codec, info, encoder->failure.error))
        jpeg_failure_escape(&encoder->failure);
}

static void start_image(JpegEncoder *encoder) {
    struct jpeg_compress_struct *codec = &encoder->codec;
    const ImageInfo *info = encoder->info;
    const EncodeOptions *options = encoder->options;
    jpeg_encoder_create(encoder);
    codec->image_width = info->width;
    codec->image_height = span_length(encoder->rows);
    codec->input_components = info->format.colors;
    codec->in_color_space = info->format.colors == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(codec);
    if (options->keeps_coding && info->coding.is_rgb && !options->subsampling.x)
        jpeg_set_colorspace(codec, codec->in_color_space);
    if (options->keeps_quality && !options->quality && info->coding.has_tables)
        jpeg_use_tables(codec, &info->coding);
    else
        jpeg_set_quality(codec, encode_quality(info, options), TRUE);
    codec->dct_method = JDCT_ISLOW;
    codec->arith_code = options->keeps_coding && info->coding.is_arithmetic;
    Subsampling subsampling = subsampling_of(info, options);
    codec->comp_info[0].h_samp_factor = subsampling.x;
    codec->comp_info[0].v_samp_factor = subsampling.y;
    codec->restart_in_rows = encoder->restart_rows / jpeg_block_rows(info, options);
    if (jpeg_is_progressive(info, options))
        jpeg_simple_progression(codec);
    start_file(encoder);
}

bool jpeg_encode(JpegEncoder *encoder, const RowStore *input, Span rows, Error *error) {
    struct jpeg_compress_struct *codec = &encoder->codec;
    JPEG_CATCH(encoder->failure, error);
    if (rows.first == encoder->rows.first)
        start_image(encoder);
    for (int y = rows.first; y < rows.end;) {
        JSAMPROW batch[16];
        int count = MIN(rows.end - y, COUNT(batch));
        for (int i = 0; i < count; i++)
            batch[i] = (JSAMPROW)row_at(input, y + i);
        y += (int)jpeg_write_scanlines(codec, batch, count);
    }
    if (rows.end == encoder->rows.end)
        jpeg_finish_compress(codec);
    return true;
}

static bool write_header(JpegEncoder *encoder, bool wants_jfif, Error *error) {
    struct jpeg_compress_struct *codec = &encoder->codec;
    JPEG_CATCH(encoder->failure, error);
    jpeg_encoder_create(encoder);
    // libjpeg writes the header before it looks at the picture, so any picture will do.
    codec->image_width = codec->image_height = codec->input_components = 1;
    codec->in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(codec);
    codec->write_JFIF_header = wants_jfif;
    start_file(encoder);
    end_output(codec);
    return true;
}

bool jpeg_encode_header(const ImageInfo *info, bool wants_jfif, Blob *header, Error *error) {
    JpegEncoder *encoder = allocate(1, sizeof *encoder, error);
    if (!encoder)
        return false;
    encoder->info = info;
    encoder->blob = header;
    bool ok = write_header(encoder, wants_jfif, error);
    jpeg_encoder_free(encoder);
    free(encoder);
    return ok;
}

void jpeg_encoder_free(JpegEncoder *encoder) {
    jpeg_destroy_compress(&encoder->codec);
}
