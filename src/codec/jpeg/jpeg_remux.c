// Puts a JPEG's tables and scans, byte for byte, between new metadata and the extras that stay.
#include "codec/formats.h"
#include "codec/jpeg/jpeg_encode.h"
#include "codec/jpeg/jpeg_trailer.h"
#include "codec/jpeg/jpeg_walk.h"
#include "image/metadata/tiff.h"

static bool has_jfif(Bytes file) {
    for (JpegSegment segment; jpeg_next_segment(&file, &segment) && segment.marker != JPEG_SOS;)
        if (segment.marker == JPEG_APP0 && bytes_start_with(segment.data, LITERAL("JFIF\0")))
            return true;
    return false;
}

static bool append_coded_picture(Blob *output, Bytes file, Error *error) {
    enum { ADOBE_BYTES = 12 };
    bool ok = true;
    for (JpegSegment segment; ok && jpeg_next_segment(&file, &segment);) {
        // Adobe's segment says what the components mean.
        if (segment.marker == JPEG_APP0 + 14 && segment.data.size >= ADOBE_BYTES &&
            bytes_start_with(segment.data, LITERAL("Adobe")))
            ok = blob_append(output, LITERAL("\xFF\xEE\0\x0E"), error) &&
                 blob_append(output, (Bytes){segment.data.data, ADOBE_BYTES}, error);
        else if (segment.marker >= JPEG_SOF0 && segment.marker <= JPEG_DRI &&
                 segment.marker != JPEG_SOI)
            ok = blob_append(output, segment.whole, error);
    }
    return ok && blob_append(output, LITERAL("\xFF\xD9"), error);
}

// Updates the multi-picture index: the first picture's size has changed, so the others have moved.
static void update_index(Blob *picture, uint32_t old_distance) {
    Bytes rest = blob_bytes(picture);
    for (JpegSegment segment; jpeg_next_segment(&rest, &segment);) {
        Bytes index = segment.data;
        if (segment.marker != JPEG_APP0 + 2 || !bytes_take(&index, MPF_SIGNATURE))
            continue;
        size_t start = index.data - picture->data;
        Span entries = mpf_entries(index);
        for (int at = entries.first; at < entries.end; at += MPF_ENTRY) {
            uint32_t offset = tiff_number(index, at + MPF_OFFSET, 4);
            tiff_store(
                index, picture->data + start + at + (offset ? MPF_OFFSET : MPF_SIZE), 4,
                (uint32_t)(offset ? offset - old_distance + picture->size - start : picture->size));
        }
        return;
    }
}

bool jpeg_remux(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink, Error *error) {
    // A file should start with JFIF or EXIF, but JFIF would declare RGB or inks to be YCbCr.
    bool wants_jfif = has_jfif(file) || (info->metadata.exif.size == 0 && !info->coding.is_rgb &&
                                         info->format.colors != CMYK);
    Blob output = {0};
    bool ok = jpeg_encode_header(info, wants_jfif, &output, error) &&
              blob_append(&output, blob_bytes(&extras->segments), error) &&
              append_coded_picture(&output, file, error);
    if (ok && extras->index_to_trailer)
        update_index(&output, extras->index_to_trailer);
    ok = ok && blob_append(&output, blob_bytes(&extras->trailer), error) &&
         sink_write(sink, output.data, output.size, error);
    blob_free(&output);
    return ok;
}
