#include "codec/jpeg/jpeg_markers.h"

#define EXIF LITERAL("Exif\0\0")
#define XMP LITERAL("http://ns.adobe.com/xap/1.0/\0")
#define XMP_EXTENSION LITERAL("http://ns.adobe.com/xmp/extension/\0")
#define ICC LITERAL("ICC_PROFILE\0")
#define PHOTOSHOP LITERAL("Photoshop 3.0\0")

enum { APP1 = JPEG_APP0 + 1, APP2 = JPEG_APP0 + 2, APP13 = JPEG_APP0 + 13, ID_BYTES = 32 };

static bool read_profile_part(JpegSegments *segments, Bytes data, Metadata *metadata,
                              Error *error) {
    if (data.size < 2 || segments->parts[data.data[0]].size > 0)
        return true;
    segments->count = MAX(segments->count, data.data[0] + 1);
    return metadata_append(metadata, &segments->parts[data.data[0]], bytes_after(data, 2), error);
}

// A part of the extended XMP has an identifier, the whole packet's size, its own offset, and its
// data. Parts may come in any order and the whole size may be false, so each is kept with its
// offset and its own size until the last has come.
static bool read_extension_part(JpegSegments *segments, Bytes data, Metadata *metadata,
                                Error *error) {
    if (data.size <= ID_BYTES + 8)
        return true;
    if (segments->extension.size == 0)
        memcpy(metadata->extension_id, data.data, ID_BYTES);
    if (memcmp(metadata->extension_id, data.data, ID_BYTES) != 0)
        return true;
    uint8_t size[4];
    store_be32(size, (uint32_t)(data.size - ID_BYTES - 8));
    return blob_append(&segments->extension, (Bytes){size, sizeof size}, error) &&
           metadata_append(metadata, &segments->extension, bytes_after(data, ID_BYTES + 4), error);
}

static bool join_extension(Bytes parts, Blob *whole, Error *error) {
    if (parts.size == 0)
        return true;
    if (!blob_extend(whole, parts.size, error))
        return false;
    memset(whole->data, 0, parts.size);
    whole->size = 0;
    for (size_t at = 0; at < parts.size; at += 8 + load_be32(parts.data + at)) {
        size_t size = load_be32(parts.data + at);
        size_t offset = load_be32(parts.data + at + 4);
        if (offset + size > parts.size)
            continue;
        memcpy(whole->data + offset, parts.data + at + 8, size);
        whole->size = MAX(whole->size, offset + size);
    }
    return true;
}

static bool read_comment(Bytes data, Metadata *metadata, Error *error) {
    data.size = strnlen((const char *)data.data, data.size);
    return metadata_add_text(metadata, "Comment", (Bytes){0}, data, error);
}

bool jpeg_segment_read(JpegSegments *segments, int marker, Bytes data, const ReadOptions *options,
                       ImageInfo *info, Error *error) {
    Metadata *metadata = &info->metadata;
    if (marker == APP1 && bytes_start_with(data, LITERAL("Exif\0")))
        return metadata_set_exif(metadata, data, error);
    if (marker == APP2 && bytes_take(&data, ICC))
        return read_profile_part(segments, data, metadata, error);
    if (!options->wants_all_metadata && !options->wants_credits)
        return true;
    if (marker == APP1 && metadata->xmp.size == 0 && bytes_take(&data, XMP))
        return metadata_append(metadata, &metadata->xmp, data, error);
    if (marker == APP1 && bytes_take(&data, XMP_EXTENSION))
        return read_extension_part(segments, data, metadata, error);
    if (marker == APP13 && bytes_take(&data, PHOTOSHOP))
        return metadata_append(metadata, &metadata->photoshop, data, error);
    return marker != JPEG_COM || !options->wants_all_metadata ||
           read_comment(data, metadata, error);
}

bool jpeg_segment_is_foreign(int marker, Bytes data) {
    const Bytes known[] = {
        LITERAL("JFIF\0"), LITERAL("JFXX\0"), LITERAL("Exif\0"), XMP, XMP_EXTENSION, ICC,
        PHOTOSHOP};
    for (int i = 0; i < COUNT(known); i++)
        if (bytes_start_with(data, known[i]))
            return false;
    return marker >= JPEG_APP0 && marker <= JPEG_APP0 + 15 && marker != JPEG_APP0 + 14;
}

void jpeg_segments_free(JpegSegments *segments) {
    for (int i = 0; i < segments->count; i++)
        blob_free(&segments->parts[i]);
    blob_free(&segments->extension);
}

bool jpeg_segments_join(JpegSegments *segments, ImageInfo *info, Error *error) {
    bool ok =
        join_extension(blob_bytes(&segments->extension), &info->metadata.xmp_extension, error);
    // If a part is missing, the profile is shorter than it says, and is dropped as damaged.
    for (int i = 0; ok && i < segments->count; i++)
        ok = blob_append(&info->color.icc, blob_bytes(&segments->parts[i]), error);
    jpeg_segments_free(segments);
    return ok;
}

static void write_segment(j_compress_ptr codec, int marker, Bytes head, Bytes data) {
    jpeg_write_m_header(codec, marker, (unsigned)(head.size + data.size));
    for (size_t i = 0; i < head.size + data.size; i++)
        jpeg_write_m_byte(codec, i < head.size ? head.data[i] : data.data[i - head.size]);
}

// If `offset_field` is set, it lies in `head` and gets each part's offset.
static void write_in_parts(j_compress_ptr codec, int marker, Bytes head, uint8_t *offset_field,
                           Bytes data) {
    for (size_t done = 0, size = 0; done < data.size; done += size) {
        size = MIN(data.size - done, MAX_SEGMENT - head.size);
        if (offset_field)
            store_be32(offset_field, (uint32_t)done);
        write_segment(codec, marker, head, (Bytes){data.data + done, size});
    }
}

static bool write_whole(j_compress_ptr codec, const char *what, Bytes head, const Blob *data,
                        Error *error) {
    if (head.size + data->size > MAX_SEGMENT)
        return FAIL(error, ERROR_IMAGE,
                    "the %s is too large for a JPEG; use another format, or less --metadata", what);
    write_in_parts(codec, APP1, head, NULL, blob_bytes(data));
    return true;
}

static void write_extension(j_compress_ptr codec, const Metadata *metadata) {
    uint8_t head[128];
    uint8_t *id = mempcpy(head, XMP_EXTENSION.data, XMP_EXTENSION.size);
    uint8_t *size = mempcpy(id, metadata->extension_id, ID_BYTES);
    store_be32(size, (uint32_t)metadata->xmp_extension.size);
    write_in_parts(codec, APP1, (Bytes){head, size + 8 - head}, size + 4,
                   blob_bytes(&metadata->xmp_extension));
}

static void write_texts(j_compress_ptr codec, const Metadata *metadata) {
    for (size_t i = 0; metadata_text(metadata, i); i++) {
        const Text *text = metadata_text(metadata, i);
        char label[sizeof text->keyword + 2] = "";
        if (strcasecmp(text->keyword, "Comment") != 0)
            snprintf(label, sizeof label, "%s: ", text->keyword);
        write_in_parts(codec, JPEG_COM, bytes_of_text(label), NULL, blob_bytes(&text->value));
    }
}

bool jpeg_segments_write(j_compress_ptr codec, const ImageInfo *info, Error *error) {
    const Metadata *metadata = &info->metadata;
    const Blob *icc = &info->color.icc;
    if (icc->size > 255 * (MAX_SEGMENT - ICC.size - 2))
        return FAIL(error, ERROR_IMAGE, "the profile is too large for a JPEG; use --srgb");
    if (!write_whole(codec, "EXIF", EXIF, &metadata->exif, error) ||
        !write_whole(codec, "XMP", XMP, &metadata->xmp, error))
        return false;
    write_extension(codec, metadata);
    if (icc->size > 0)
        jpeg_write_icc_profile(codec, icc->data, (unsigned)icc->size);
    write_in_parts(codec, APP13, PHOTOSHOP, NULL, blob_bytes(&metadata->photoshop));
    write_texts(codec, metadata);
    return true;
}
