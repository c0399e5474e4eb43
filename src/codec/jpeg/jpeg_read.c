#include "codec/formats.h"
#include "codec/jpeg/jpeg_coding.h"
#include "codec/jpeg/jpeg_extras.h"
#include "codec/jpeg/jpeg_input.h"
#include "codec/jpeg/jpeg_markers.h"
#include "codec/jpeg/jpeg_trailer.h"
#include "codec/jpeg/jpeg_transform.h"
#include "codec/salvage.h"

#include <stdlib.h>

// Encoders write about ten scans. Each scan costs a pass over the whole image, however short it is.
enum { MAX_SCANS = 500 };

typedef struct {
    Reader base;
    ReadOptions options;
    struct jpeg_decompress_struct codec;
    JpegInput input;
    struct jpeg_progress_mgr progress;
    JpegFailure failure;
    JpegSegments segments;
    bool has_started;
    bool is_copying;
} JpegReader;

static void limit_scans(j_common_ptr codec) {
    JpegReader *reader = codec->client_data;
    if (reader->codec.input_scan_number <= MAX_SCANS)
        return;
    error_set(reader->failure.error, ERROR_IMAGE, "a JPEG may have at most %d scans", MAX_SCANS);
    jpeg_failure_escape(&reader->failure);
}

// Huffman codes fall back into step after a flipped bit, so the only sign of it is often that the
// scan's data outlasts its blocks.
static void note_leftover_bytes(JpegReader *reader) {
    const struct jpeg_decompress_struct *codec = &reader->codec;
    int count = codec->err->msg_parm.i[0];
    // With restart markers, the count may include bytes from before earlier ones.
    if (codec->input_scan_number > 0 && !reader_has_warning(&reader->base) &&
        !jpeg_input_skipped_padding(&reader->input, codec->restart_interval ? 1 : count))
        error_set(&reader->base.warning, ERROR_IMAGE,
                  "the JPEG is probably damaged, as bytes are left over after its pixels");
}

// If the input has ended, reports that as the cause instead of libjpeg's message. Returns false.
static bool explain_failure(const JpegReader *reader, Error *error) {
    return reader->input.has_ended && source_fail(reader->input.source, error);
}

static bool forgives(j_common_ptr codec) {
    JpegReader *reader = codec->client_data;
    if (codec->err->msg_code == JWRN_EXTRANEOUS_DATA) {
        note_leftover_bytes(reader);
        return true;
    }
    explain_failure(reader, reader->failure.error);
    return reader->options.salvages && salvage_damage(&reader->base, true, reader->failure.error);
}

// Reads one metadata segment. jpeg_save_markers() would keep all segments, without a limit.
static boolean read_segment(j_decompress_ptr codec) {
    JpegReader *reader = codec->client_data;
    uint8_t data[MAX_SEGMENT] = {0};
    jpeg_input_take(codec, data, 2);
    size_t size = MAX(load_be16(data), 2) - 2;
    uint64_t position = jpeg_input_position(&reader->input);
    jpeg_input_take(codec, data, size);
    if (codec->unread_marker == JPEG_APP0 + 2)
        jpeg_find_trailer((Bytes){data, size}, position, &reader->base.trailer);
    if (!reader->has_started &&
        !jpeg_segment_read(&reader->segments, codec->unread_marker, (Bytes){data, size},
                           &reader->options, &reader->base.info, reader->failure.error))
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

// The library may ignore the scale, as libjpeg-turbo 3 does for a lossless JPEG.
static void set_scale(JpegReader *reader, int eighths) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    codec->scale_num = eighths;
    codec->scale_denom = 8;
    jpeg_calc_output_dimensions(codec);
    reader->base.info.width = (int)codec->output_width;
    reader->base.info.height = (int)codec->output_height;
}

// Setting the scale cannot fail here, because read_header() has made the same call.
static void reduce(Reader *base, int eighths) {
    set_scale((JpegReader *)base, eighths);
}

static bool read_header(JpegReader *reader, Error *error) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    codec->err = jpeg_failure_init(&reader->failure);
    JPEG_CATCH(reader->failure, error);
    jpeg_create_decompress(codec);
    codec->client_data = reader;
    codec->src = &reader->input.manager;
    codec->progress = &reader->progress;
    static const int markers[] = {JPEG_APP0 + 1, JPEG_APP0 + 2, JPEG_APP0 + 13, JPEG_COM};
    for (int i = 0; i < COUNT(markers); i++)
        jpeg_set_marker_processor(codec, markers[i], read_segment);
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space == JCS_UNKNOWN)
        return FAIL(error, ERROR_IMAGE, "a JPEG with %d channels is not supported",
                    codec->num_components);
    if (codec->data_precision != 8)
        ERREXIT1(codec, JERR_BAD_PRECISION, codec->data_precision);
    codec->dct_method = JDCT_ISLOW; // the same pixels with and without SIMD
    // With Huffman codes, missing pixels would be noticed even without the closing marker.
    reader->input.spare_ends = reader->options.salvages ? INT_MAX : !codec->arith_code;
    ImageInfo *info = &reader->base.info;
    set_scale(reader, 1);
    reader->base.reduce =
        codec->output_width < codec->image_width || codec->output_height < codec->image_height
            ? reduce
            : NULL;
    set_scale(reader, 8);
    info->format = (PixelFormat){codec->output_components, false, 8};
    info->coding = jpeg_coding_of(codec);
    reader->base.extras.kinds |= info->coding.has_tables ? 0 : EXTRA_LOSSLESS_CODING;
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

// Returns whether the failure in `error` is salvaged.
static bool salvage(JpegReader *reader, Error *error) {
    explain_failure(reader, error);
    bool is_damage = !source_has_failed(reader->input.source) &&
                     reader->codec.err->msg_code != JERR_OUT_OF_MEMORY &&
                     reader->codec.input_scan_number <= MAX_SCANS;
    return is_damage && salvage_damage(&reader->base, reader->options.salvages, error);
}

// Checks the scans, once all of them are read.
static bool check_scans(JpegReader *reader, Error *error) {
    return !reader->input.has_ended || has_every_scan(&reader->codec) || salvage(reader, error);
}

static bool try_start(JpegReader *reader, Error *error) {
    JPEG_CATCH(reader->failure, error);
    return jpeg_start_decompress(&reader->codec);
}

// A JPEG of several scans is read whole here. If a later one's header is broken, viewers show the
// earlier ones, so libjpeg is told that the file ends there.
static bool start(JpegReader *reader, Error *error) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    reader->has_started = true;
    reader->input.records = reader->is_copying;
    if (try_start(reader, error))
        return !jpeg_has_multiple_scans(codec) || check_scans(reader, error);
    // The progress monitor is set up once the first scan's tables have been accepted.
    if (reader->progress.pass_limit == 0 || !salvage(reader, error))
        return false;
    codec->unread_marker = JPEG_EOI;
    return try_start(reader, error);
}

static bool decode_rows(JpegReader *reader, uint8_t *rows, int count, Error *error) {
    struct jpeg_decompress_struct *codec = &reader->codec;
    JPEG_CATCH(reader->failure, error);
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

// Reads to the end of the image. All pixels are decoded by now, so viewers forgive any damage that
// follows.
static void finish(JpegReader *reader, Error *error) {
    read_to_end(reader, error);
    jpeg_input_finish(&reader->input);
}

static bool read_rows(Reader *base, uint8_t *rows, int count, Error *error) {
    JpegReader *reader = (JpegReader *)base;
    if (!reader->has_started && !start(reader, error))
        return false;
    // Damage within a scan is only ever a warning of libjpeg's, which forgives() has let pass.
    if (!decode_rows(reader, rows, count, error))
        return reader->options.salvages ? explain_failure(reader, error) : salvage(reader, error);
    if (reader->codec.output_scanline == reader->codec.output_height)
        finish(reader, error);
    return true;
}

static bool is_whole(const Reader *base, View view) {
    return view_equals(view, view_whole(base->info.width, base->info.height));
}

static bool can_copy(const Reader *base, View view) {
    const JpegReader *reader = (const JpegReader *)base;
    return reader->options.may_copy &&
           (is_whole(base, view) ||
            (base->info.coding.has_tables && jpeg_view_fits_blocks(&reader->codec, view)));
}

static bool read_blocks(JpegReader *reader, jvirt_barray_ptr **blocks, Error *error) {
    JPEG_CATCH(reader->failure, error);
    reader->has_started = true;
    reader->input.records = false;
    *blocks = jpeg_read_blocks(&reader->codec);
    return true;
}

static bool transform(JpegReader *reader, jvirt_barray_ptr *blocks, View view, Blob *file,
                      Error *error) {
    JPEG_CATCH(reader->failure, error);
    return jpeg_transform(&reader->codec, blocks, view, file, error);
}

static bool copy(Reader *base, View view, Blob *file, Error *error) {
    JpegReader *reader = (JpegReader *)base;
    if (is_whole(base, view)) {
        reader->is_copying = true;
        bool ok = reader_verify(base, error);
        *file = reader->input.record;
        reader->input.record = (Blob){0};
        return ok;
    }
    jvirt_barray_ptr *blocks = NULL;
    if (!read_blocks(reader, &blocks, error))
        return salvage(reader, error);
    if (!check_scans(reader, error) || !transform(reader, blocks, view, file, error))
        return false;
    finish(reader, error);
    return true;
}

static void destroy(Reader *base) {
    JpegReader *reader = (JpegReader *)base;
    jpeg_destroy_decompress(&reader->codec);
    jpeg_segments_free(&reader->segments);
    blob_free(&reader->input.record);
    free(reader);
}

Reader *jpeg_reader_open(Source *source, const ReadOptions *options, Error *error) {
    JpegReader *reader = allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    *reader = (JpegReader){
        .base = {.read = read_rows, .can_copy = can_copy, .copy = copy, .destroy = destroy},
        .options = *options,
        .input = jpeg_input_of(source, options->may_copy),
        .progress = {.progress_monitor = limit_scans},
        .failure = {.forgives = forgives},
    };
    if ((!options->wants_extras || jpeg_find_extras(source, &reader->base.extras, error)) &&
        (read_header(reader, error) || explain_failure(reader, error)))
        return &reader->base;
    reader_close(&reader->base);
    return NULL;
}
