#include "codec/formats.h"
#include "codec/jpeg_markers.h"
#include "codec/jpeg_trailer.h"

#include <stdlib.h>

// Encoders write about ten. Each one costs a pass over the whole image, however short it is.
enum { MAX_SCANS = 500 };

typedef struct {
    Reader base;
    Source *source;
    struct jpeg_decompress_struct codec;
    struct jpeg_source_mgr input;
    struct jpeg_progress_mgr progress;
    JpegFailure failure;
    JpegSegments segments;
    bool wants_all_metadata;
    size_t lent; // bytes of the source that libjpeg is looking at
    bool has_started;
    bool may_lack_end; // missing pixels would be noticed even without the closing marker
    bool input_ended;
} JpegReader;

static void do_nothing(j_decompress_ptr codec) {
    (void)codec;
}

static boolean fill_input(j_decompress_ptr codec) {
    static const uint8_t end_marker[] = {0xFF, JPEG_EOI};
    JpegReader *reader = codec->client_data;
    source_skip(reader->source, reader->lent);
    Bytes bytes = source_peek(reader->source, 1);
    reader->lent = bytes.size;
    if (bytes.size == 0) {
        // If bits are missing, libjpeg warns when it meets this marker, and that is an error.
        if (!reader->may_lack_end || reader->input_ended || source_has_failed(reader->source)) {
            reader->input_ended = true;
            jpeg_failure_escape(&reader->failure);
        }
        reader->input_ended = true;
        bytes = (Bytes){end_marker, sizeof end_marker};
    }
    reader->input.next_input_byte = bytes.data;
    reader->input.bytes_in_buffer = bytes.size;
    return TRUE;
}

static void skip_input(j_decompress_ptr codec, long count) {
    size_t left = MAX(count, 0);
    while (left > codec->src->bytes_in_buffer) {
        left -= codec->src->bytes_in_buffer;
        fill_input(codec);
    }
    codec->src->next_input_byte += left;
    codec->src->bytes_in_buffer -= left;
}

static void end_input(j_decompress_ptr codec) {
    JpegReader *reader = codec->client_data;
    if (!reader->input_ended)
        source_skip(reader->source, reader->lent - reader->input.bytes_in_buffer);
}

static void limit_scans(j_common_ptr codec) {
    JpegReader *reader = codec->client_data;
    if (reader->codec.input_scan_number <= MAX_SCANS)
        return;
    error_set(reader->failure.error, ERROR_IMAGE, "a JPEG may have at most %d scans", MAX_SCANS);
    jpeg_failure_escape(&reader->failure);
}

static void take_input(j_decompress_ptr codec, uint8_t *data, size_t size) {
    while (size > 0) {
        if (codec->src->bytes_in_buffer == 0)
            fill_input(codec);
        size_t part = MIN(size, codec->src->bytes_in_buffer);
        data = mempcpy(data, codec->src->next_input_byte, part);
        skip_input(codec, (long)part);
        size -= part;
    }
}

// jpeg_save_markers() would keep them all, without a limit.
static boolean read_segment(j_decompress_ptr codec) {
    JpegReader *reader = codec->client_data;
    uint8_t data[MAX_SEGMENT] = {0};
    take_input(codec, data, 2);
    size_t size = MAX(load_be16(data), 2) - 2;
    uint64_t position = source_taken(reader->source) + reader->lent - codec->src->bytes_in_buffer;
    take_input(codec, data, size);
    if (codec->unread_marker == JPEG_APP0 + 2)
        jpeg_find_trailer((Bytes){data, size}, position, &reader->base.trailer);
    if (!reader->has_started &&
        !jpeg_segment_read(&reader->segments, codec->unread_marker, (Bytes){data, size},
                           reader->wants_all_metadata, &reader->base.info, reader->failure.error))
        jpeg_failure_escape(&reader->failure);
    return TRUE;
}

static Density density_of(const struct jpeg_decompress_struct *codec) {
    enum { RATIO, PER_INCH, PER_CENTIMETRE };
    double scale = codec->density_unit == PER_CENTIMETRE ? 2.54 : 1;
    bool says_nothing = codec->density_unit == RATIO && codec->X_density == codec->Y_density;
    return says_nothing || !codec->X_density || !codec->Y_density
               ? (Density){0}
               : (Density){codec->X_density * scale, codec->Y_density * scale,
                           codec->density_unit != RATIO};
}

static Subsampling subsampling_of(const struct jpeg_decompress_struct *codec) {
    if (codec->num_components < 3)
        return (Subsampling){0};
    const jpeg_component_info *luma = &codec->comp_info[0];
    const jpeg_component_info *chroma = &codec->comp_info[1];
    Subsampling own = {MAX(luma->h_samp_factor / chroma->h_samp_factor, 1),
                       MAX(luma->v_samp_factor / chroma->v_samp_factor, 1)};
    return own.x * own.y + 2 <= C_MAX_BLOCKS_IN_MCU ? own : (Subsampling){0};
}

static bool read_header(JpegReader *reader, Error *error) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    codec->err = jpeg_failure_init(&reader->failure);
    JPEG_CATCH(reader->failure, error);
    jpeg_create_decompress(codec);
    codec->client_data = reader;
    codec->src = &reader->input;
    codec->progress = &reader->progress;
    static const int markers[] = {JPEG_APP0 + 1, JPEG_APP0 + 2, JPEG_APP0 + 13, JPEG_COM};
    for (int i = 0; i < COUNT(markers); i++)
        jpeg_set_marker_processor(codec, markers[i], read_segment);
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space == JCS_UNKNOWN)
        return FAIL(error, ERROR_IMAGE, "a JPEG with %d channels is not supported",
                    codec->num_components);
    codec->dct_method = JDCT_ISLOW; // the same pixels with and without SIMD
    reader->may_lack_end = !codec->arith_code;
    ImageInfo *info = &reader->base.info;
    info->width = (int)codec->image_width;
    info->height = (int)codec->image_height;
    info->format = (PixelFormat){codec->num_components, false, 8};
    info->subsampling = subsampling_of(codec);
    info->metadata.density = density_of(codec);
    if (jpeg_has_multiple_scans(codec))
        reader->base.held_bytes = image_bytes(info) * sizeof(JCOEF);
    return jpeg_segments_join(&reader->segments, info, error);
}

static bool has_every_scan(j_decompress_ptr codec) {
    for (int c = 0; c < codec->num_components; c++) {
        if (!codec->comp_info[c].quant_table)
            return false;
        for (int i = 0; codec->progressive_mode && i < DCTSIZE2; i++)
            if (codec->coef_bits[c][i] != 0)
                return false;
    }
    return true;
}

static bool decode_rows(JpegReader *reader, uint8_t *rows, int count, Error *error) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    JPEG_CATCH(reader->failure, error);
    if (!reader->has_started) {
        reader->has_started = true;
        jpeg_start_decompress(codec);
        if (reader->input_ended && !has_every_scan(codec))
            return false;
    }
    size_t stride = (size_t)codec->output_width * codec->output_components;
    for (int done = 0; done < count;) {
        JSAMPROW batch[16];
        int wanted = MIN(count - done, COUNT(batch));
        for (int i = 0; i < wanted; i++)
            batch[i] = rows + stride * (done + i);
        done += (int)jpeg_read_scanlines(codec, batch, wanted);
    }
    return true;
}

static bool read_to_end(JpegReader *reader, Error *error) {
    JPEG_CATCH(reader->failure, error);
    return jpeg_finish_decompress(&reader->codec);
}

// Whatever libjpeg complains of after the input has ended, the end is the cause.
static bool explain_failure(const JpegReader *reader, Error *error) {
    return reader->input_ended && source_fail(reader->source, error);
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    JpegReader *reader = (JpegReader *)base;
    if (!decode_rows(reader, rows, count, error))
        return explain_failure(reader, error);
    // Every pixel is there, so viewers forgive whatever follows.
    if (reader->codec.output_scanline == reader->codec.output_height && !read_to_end(reader, error))
        end_input(&reader->codec);
    return true;
}

static void reduce(Reader *base, int eighths) {
    struct jpeg_decompress_struct *codec = &((JpegReader *)base)->codec;
    codec->scale_num = eighths;
    codec->scale_denom = 8;
    base->info.width = divide_up(base->info.width * eighths, 8);
    base->info.height = divide_up(base->info.height * eighths, 8);
}

static void destroy(Reader *base) {
    jpeg_destroy_decompress(&((JpegReader *)base)->codec);
    jpeg_segments_free(&((JpegReader *)base)->segments);
    free(base);
}

Reader *jpeg_reader_open(Source *source, const ReadOptions *options, Error *error) {
    JpegReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    *reader = (JpegReader){
        .base = {.read = read_rows, .reduce = reduce, .destroy = destroy},
        .source = source,
        .wants_all_metadata = options->wants_all_metadata,
        .input = {.init_source = do_nothing,
                  .fill_input_buffer = fill_input,
                  .skip_input_data = skip_input,
                  .resync_to_restart = jpeg_resync_to_restart,
                  .term_source = end_input},
        .progress = {.progress_monitor = limit_scans},
    };
    if (read_header(reader, error) || explain_failure(reader, error))
        return &reader->base;
    reader_close(&reader->base);
    return NULL;
}
