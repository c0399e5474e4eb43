#include "codec/jpeg/jpeg_extras.h"

#include "codec/jpeg/jpeg_markers.h"
#include "codec/jpeg/jpeg_trailer.h"
#include "codec/jpeg/jpeg_walk.h"
#include "image/metadata/tiff.h"

#include <ctype.h>

// EXIF's thumbnails are 160x120.
enum { THUMBNAIL_SIDE = 160 };

// The class of an entry, which is the third byte of its type.
enum { MPF_CLASS_PREVIEW = 1, MPF_CLASS_MULTI_FRAME = 2 };

typedef struct {
    int side; // the longer one
    int components;
    Bytes header; // all before the first scan
    Bytes index;  // the multi-picture index, if it has one
    Bytes after;
} JpegPicture;

static bool is_jpeg(Bytes data) {
    return bytes_start_with(data, LITERAL("\xFF\xD8\xFF"));
}

static JpegPicture walk_picture(Bytes file) {
    JpegPicture picture = {.after = file};
    for (JpegSegment segment; jpeg_next_segment(&picture.after, &segment);) {
        Bytes data = segment.data;
        if (segment.marker >= JPEG_SOF0 && segment.marker <= JPEG_SOF_LAST &&
            segment.marker != JPEG_DHT && !picture.side && data.size >= 6) {
            picture.side = MAX(load_be16(data.data + 1), load_be16(data.data + 3));
            picture.components = data.data[5];
        }
        if (segment.marker == JPEG_SOS && picture.header.size == 0)
            picture.header = (Bytes){file.data, segment.whole.data - file.data};
        if (segment.marker == JPEG_APP0 + 2 && picture.index.size == 0 &&
            bytes_take(&data, MPF_SIGNATURE))
            picture.index = data;
    }
    return picture;
}

// A gain or depth map declares its kind in its own header, by ISO 21496-1 or in Adobe's or Apple's
// XMP.
static unsigned kind_of_map(Bytes header) {
    if (bytes_contain(header, LITERAL("urn:iso:std:iso:ts:21496")) ||
        bytes_contain(header, LITERAL("hdr-gain-map")) ||
        bytes_contain(header, LITERAL("hdrgainmap")))
        return EXTRA_GAIN_MAP;
    return bytes_contain(header, LITERAL("depthData")) ? EXTRA_DEPTH_MAP : 0;
}

// Returns -1 if the index does not have the picture that starts at `start`.
static int class_in_index(Bytes index, const uint8_t *start) {
    Span entries = mpf_entries(index);
    for (int at = entries.first; at < entries.end; at += MPF_ENTRY)
        if (tiff_number(index, at + MPF_OFFSET, 4) == start - index.data)
            return (int)(tiff_number(index, at + MPF_TYPE, 4) >> 16 & 0xFF);
    return -1;
}

// A preview is no extra: like a thumbnail, it shows nothing that the picture does not.
static unsigned kind_of_picture(const JpegPicture *first, const uint8_t *start,
                                const JpegPicture *picture) {
    int class = class_in_index(first->index, start);
    if (class == MPF_CLASS_MULTI_FRAME)
        return EXTRA_SECOND_PICTURE;
    if (kind_of_map(picture->header))
        return kind_of_map(picture->header);
    if (class >= 0)
        return class == MPF_CLASS_PREVIEW ? 0 : EXTRA_SECOND_PICTURE;
    if (bytes_contain(first->header, LITERAL("photos/dd/1.0/depthmap")))
        return EXTRA_DEPTH_MAP;
    bool is_thumbnail = picture->side <= MIN(THUMBNAIL_SIDE, first->side / 4) &&
                        picture->components == first->components;
    return is_thumbnail ? 0 : EXTRA_FURTHER_IMAGES;
}

static Bytes after_padding(Bytes rest) {
    while (rest.size > 0 && !is_jpeg(rest) &&
           (rest.data[0] == 0 || rest.data[0] == 0xFF || isspace(rest.data[0])))
        rest = bytes_after(rest, 1);
    return rest;
}

// Some cameras leave stray bytes before a picture that they have indexed.
static Bytes from_next_indexed(Bytes index, Bytes rest) {
    Span entries = mpf_entries(index);
    size_t gap = rest.size;
    for (int at = entries.first; at < entries.end; at += MPF_ENTRY) {
        int64_t ahead = tiff_number(index, at + MPF_OFFSET, 4) - (rest.data - index.data);
        if (ahead >= 0 && is_jpeg(bytes_after(rest, ahead)))
            gap = MIN(gap, (size_t)ahead);
    }
    return bytes_after(rest, gap);
}

static unsigned kinds_in_trailer(const JpegPicture *first) {
    unsigned kinds = 0;
    for (Bytes rest = after_padding(first->after); rest.size > 0; rest = after_padding(rest)) {
        if (is_jpeg(rest)) {
            JpegPicture picture = walk_picture(rest);
            kinds |= kind_of_picture(first, rest.data, &picture);
            rest = picture.after;
            continue;
        }
        Bytes next = from_next_indexed(first->index, rest);
        Bytes data = {rest.data, rest.size - next.size};
        if (next.size == 0 || data.size > MAX_SEGMENT || extras_kind_of_data(data) == EXTRA_VIDEO)
            kinds |= extras_kind_of_data(data);
        rest = next;
    }
    return kinds;
}

static bool find_in_file(Bytes file, Extras *extras, Error *error) {
    JpegPicture first = walk_picture(file);
    Bytes rest = first.header;
    for (JpegSegment segment; jpeg_next_segment(&rest, &segment);)
        if (jpeg_segment_is_foreign(segment.marker, segment.data) &&
            !blob_append(&extras->segments, segment.whole, error))
            return false;
    extras->knows_trailer = true;
    extras->kinds = kinds_in_trailer(&first);
    // A maker's notes fit in one segment. More is content, such as a thermal camera's readings.
    if (extras->segments.size > MAX_SEGMENT)
        extras->kinds |= EXTRA_UNKNOWN_DATA;
    size_t end = file.size - first.after.size;
    if (first.index.size > 0)
        extras->index_to_trailer = (uint32_t)(file.data + end - first.index.data);
    return blob_append(&extras->trailer, first.after, error);
}

bool jpeg_find_extras(Source *source, Extras *extras, Error *error) {
    Blob file = {0};
    bool found = false;
    bool ok = blob_extend(&file, MAX(source_left(source), 0), error) &&
              source_look_ahead(source, 0, file.data, file.size, &found, error) &&
              (found || source_fail(source, error)) &&
              find_in_file(blob_bytes(&file), extras, error);
    blob_free(&file);
    return ok;
}
