#include "codec/formats.h"
#include "codec/jpeg_failure.h"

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
    size_t lent; // bytes of the source that libjpeg is looking at
    bool has_started;
    bool may_lack_end; // every pixel is provably there even without the closing marker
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
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space != JCS_GRAYSCALE && codec->out_color_space != JCS_RGB)
        return FAIL(error, ERROR_IMAGE, "a JPEG with %d channels is not supported",
                    codec->num_components);
    codec->dct_method = JDCT_ISLOW; // the same pixels with and without SIMD
    reader->may_lack_end = !jpeg_has_multiple_scans(codec) && !codec->arith_code;
    reader->base.info = (ImageInfo){
        .width = (int)codec->image_width,
        .height = (int)codec->image_height,
        .format = {codec->num_components, false, 8},
        .subsampling = subsampling_of(codec),
    };
    return true;
}

static bool decode_rows(JpegReader *reader, uint8_t *rows, int count, Error *error) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    JPEG_CATCH(reader->failure, error);
    if (!reader->has_started)
        jpeg_start_decompress(codec);
    reader->has_started = true;
    size_t stride = (size_t)codec->output_width * codec->output_components;
    for (int done = 0; done < count;) {
        JSAMPROW batch[16];
        int wanted = MIN(count - done, COUNT(batch));
        for (int i = 0; i < wanted; i++)
            batch[i] = rows + stride * (done + i);
        done += (int)jpeg_read_scanlines(codec, batch, wanted);
    }
    if (codec->output_scanline == codec->output_height)
        jpeg_finish_decompress(codec);
    return true;
}

// Whatever libjpeg complains of after the input has ended, the end is the cause.
static bool explain_failure(const JpegReader *reader, Error *error) {
    return reader->input_ended && source_fail(reader->source, error);
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    JpegReader *reader = (JpegReader *)base;
    return decode_rows(reader, rows, count, error) || explain_failure(reader, error);
}

static void destroy(Reader *base) {
    jpeg_destroy_decompress(&((JpegReader *)base)->codec);
    free(base);
}

Reader *jpeg_reader_open(Source *source, Error *error) {
    JpegReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    *reader = (JpegReader){
        .base = {.read = read_rows, .destroy = destroy},
        .source = source,
        .input = {.init_source = do_nothing,
                  .fill_input_buffer = fill_input,
                  .skip_input_data = skip_input,
                  .resync_to_restart = jpeg_resync_to_restart,
                  .term_source = end_input},
        .progress = {.progress_monitor = limit_scans},
    };
    if (read_header(reader, error) || explain_failure(reader, error))
        return &reader->base;
    destroy(&reader->base);
    return NULL;
}
