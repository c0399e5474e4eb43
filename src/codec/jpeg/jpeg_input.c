#include "codec/jpeg/jpeg_input.h"

static void do_nothing(j_decompress_ptr codec) {
    (void)codec;
}

// Returns the run of equal bytes at the end of `bytes`, which may continue the run `before`. A
// marker's 0xFF does not count.
static ByteRun last_run(ByteRun before, Bytes bytes) {
    while (bytes.size > 0 && bytes.data[bytes.size - 1] == 0xFF)
        bytes.size--;
    if (bytes.size == 0)
        return before;
    ByteRun run = {bytes.data[bytes.size - 1], 1};
    while (run.length < bytes.size && bytes.data[bytes.size - 1 - run.length] == run.byte)
        run.length++;
    if (run.length == bytes.size && run.byte == before.byte)
        run.length += before.length;
    return run;
}

static boolean fill(j_decompress_ptr codec) {
    static const uint8_t end_marker[] = {0xFF, JPEG_EOI};
    JpegInput *input = (JpegInput *)codec->src;
    JpegFailure *failure = (JpegFailure *)codec->err;
    input->run = last_run(input->run, input->lent);
    source_skip(input->source, input->lent.size);
    Bytes bytes = input->lent = source_peek(input->source, 1);
    if (input->records && !blob_append(&input->record, bytes, failure->error))
        jpeg_failure_escape(failure);
    if (bytes.size == 0) {
        input->has_ended = true;
        if (input->spare_ends == 0 || source_has_failed(input->source))
            jpeg_failure_escape(failure);
        // If bits are missing, libjpeg warns when it meets this marker.
        input->spare_ends--;
        bytes = (Bytes){end_marker, sizeof end_marker};
    }
    input->manager.next_input_byte = bytes.data;
    input->manager.bytes_in_buffer = bytes.size;
    return TRUE;
}

static void skip(j_decompress_ptr codec, long count) {
    size_t left = MAX(count, 0);
    while (left > codec->src->bytes_in_buffer) {
        left -= codec->src->bytes_in_buffer;
        fill(codec);
    }
    codec->src->next_input_byte += left;
    codec->src->bytes_in_buffer -= left;
}

JpegInput jpeg_input_of(Source *source, bool records) {
    return (JpegInput){.manager = {.init_source = do_nothing,
                                   .fill_input_buffer = fill,
                                   .skip_input_data = skip,
                                   .resync_to_restart = jpeg_resync_to_restart,
                                   .term_source = do_nothing},
                       .source = source,
                       .records = records};
}

void jpeg_input_take(j_decompress_ptr codec, uint8_t *data, size_t size) {
    while (size > 0) {
        if (codec->src->bytes_in_buffer == 0)
            fill(codec);
        size_t part = MIN(size, codec->src->bytes_in_buffer);
        data = mempcpy(data, codec->src->next_input_byte, part);
        skip(codec, (long)part);
        size -= part;
    }
}

static Bytes used_bytes(const JpegInput *input) {
    return (Bytes){input->lent.data,
                   input->has_ended ? 0 : input->lent.size - input->manager.bytes_in_buffer};
}

uint64_t jpeg_input_position(const JpegInput *input) {
    return source_taken(input->source) + used_bytes(input).size;
}

// Encoders pad with zeros, or with some other byte. Coded data seldom repeats one four times.
bool jpeg_input_skipped_padding(const JpegInput *input, size_t count) {
    ByteRun run = last_run(input->run, used_bytes(input));
    return run.length >= MAX(count, run.byte == 0 ? 1U : 4U);
}

void jpeg_input_finish(JpegInput *input) {
    size_t used = used_bytes(input).size;
    if (input->records)
        input->record.size -= input->lent.size - used;
    source_skip(input->source, used);
}
