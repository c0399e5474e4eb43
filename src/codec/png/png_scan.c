#include "codec/png/png_scan.h"

#include "codec/formats.h"
#include "codec/png/png_chunk_reader.h"
#include "image/metadata/encoded_data.h"
#include "image/metadata/photoshop.h"

#include <ctype.h>
#include <stdlib.h>
#include <zlib.h>

typedef struct {
    ImageInfo *info;
    Blob *frames;
    Extras *extras;
    const ReadOptions *options;
    Error *error;
    Error *warning; // as for png_salvage()
    bool after_pixels;
    bool still_is_a_frame;
    bool is_animated;
    uint32_t claimed_frames; // 0 if acTL does not know
    size_t whole_frames;     // those that an fcTL or IEND follows
    Blob chunk;
    Blob inflated;
} ChunkScan;

// Leaves scan->inflated empty if the data is damaged.
static bool inflate_data(ChunkScan *scan, Bytes data) {
    z_stream stream = {.next_in = (uint8_t *)data.data, .avail_in = (uInt)data.size};
    int status = inflateInit(&stream);
    bool ok = true;
    scan->inflated.size = 0;
    while (ok && status == Z_OK) {
        uint8_t part[16 * KIB];
        stream.next_out = part;
        stream.avail_out = sizeof part;
        status = inflate(&stream, Z_NO_FLUSH);
        Bytes got = {part, sizeof part - stream.avail_out};
        ok =
            metadata_has_room(&scan->info->metadata, scan->inflated.size + got.size, scan->error) &&
            blob_append(&scan->inflated, got, scan->error);
    }
    inflateEnd(&stream);
    if (status != Z_STREAM_END)
        scan->inflated.size = 0;
    return ok && (status != Z_MEM_ERROR || FAIL_MEMORY(scan->error));
}

static Bytes after_nul(Bytes data) {
    return bytes_after(data, strnlen((const char *)data.data, data.size) + 1);
}

// ImageMagick's "\nNAME\nSIZE\nHEXADECIMAL". Decodes in place.
static Bytes decode_raw_profile(Bytes text) {
    uint8_t *decoded = (uint8_t *)text.data;
    size_t digits = 0;
    int lines = 0;
    for (size_t i = 0; i < text.size; i++) {
        int c = tolower(text.data[i]);
        lines += c == '\n';
        if (lines < 3 || !isxdigit(c))
            continue;
        unsigned value = isdigit(c) ? c - '0' : c - 'a' + 10;
        decoded[digits / 2] = (uint8_t)(digits % 2 ? decoded[digits / 2] | value : value << 4);
        digits++;
    }
    return (Bytes){decoded, digits / 2};
}

static bool is_raw_exif(const char *keyword) {
    return strcasecmp(keyword, RAW_PROFILE "exif") == 0 ||
           strcasecmp(keyword, RAW_PROFILE "app1") == 0;
}

static bool set_once(ChunkScan *scan, Blob *blob, Bytes data) {
    return blob->size > 0 || metadata_append(&scan->info->metadata, blob, data, scan->error);
}

// Editors keep their documents in texts, which metadata_add_text() would drop.
static bool keep_text_as_extra(ChunkScan *scan) {
    scan->extras->kinds |= EXTRA_UNKNOWN_DATA;
    return metadata_append(&scan->info->metadata, &scan->extras->segments, blob_bytes(&scan->chunk),
                           scan->error);
}

static bool take_text(ChunkScan *scan, const char *keyword, Bytes language, Bytes value) {
    Metadata *metadata = &scan->info->metadata;
    if (strcmp(keyword, XMP_KEYWORD) == 0)
        return set_once(scan, &metadata->xmp, value);
    if (!bytes_start_with(bytes_of_text(keyword), LITERAL(RAW_PROFILE)))
        return metadata->chunks.are_kept && holds_encoded_data(value)
                   ? keep_text_as_extra(scan)
                   : metadata_add_text(metadata, keyword, language, value, scan->error);
    const char *kind = keyword + strlen(RAW_PROFILE);
    Bytes data = decode_raw_profile(value);
    if (is_raw_exif(keyword))
        return bytes_start_with(data, LITERAL("http")) ||
               metadata_set_exif(metadata, data, scan->error);
    if (strcasecmp(kind, "xmp") == 0)
        return set_once(scan, &metadata->xmp, data);
    if (strcasecmp(kind, "iptc") != 0 && strcasecmp(kind, "8bim") != 0)
        return true;
    if (bytes_start_with(data, LITERAL("8BIM")))
        return set_once(scan, &metadata->photoshop, data);
    return metadata->photoshop.size > 0 ||
           photoshop_wrap_iptc(data, &metadata->photoshop, scan->error);
}

static bool read_text(ChunkScan *scan, const uint8_t *head, Bytes data) {
    const char *keyword = (const char *)data.data;
    size_t length = strnlen(keyword, data.size);
    if (length == 0 || length > MAX_KEYWORD || length == data.size)
        return true;
    Bytes value = after_nul(data);
    Bytes language = {0};
    bool is_compressed = chunk_is(head, "zTXt");
    if (chunk_is(head, "iTXt")) {
        is_compressed = value.size > 0 && value.data[0];
        language = bytes_after(value, 2);
        value = after_nul(after_nul(language));
        language.size -= value.size;
    } else if (is_compressed) {
        value = bytes_after(value, 1);
    }
    if (is_compressed && !inflate_data(scan, value))
        return false;
    if (is_compressed)
        value = blob_bytes(&scan->inflated);
    return value.size == 0 || take_text(scan, keyword, language, value);
}

static bool read_color(ChunkScan *scan, const uint8_t *head, Bytes data) {
    ColorSpace *color = &scan->info->color;
    if (chunk_is(head, "iCCP"))
        return inflate_data(scan, bytes_after(after_nul(data), 1)) &&
               set_once(scan, &color->icc, blob_bytes(&scan->inflated));
    // Code 2 means "unspecified", and a PNG has no matrix.
    if (chunk_is(head, "cICP") && data.size == 4 && data.data[0] != 2 && data.data[1] != 2 &&
        data.data[2] == 0) {
        color->has_cicp = true;
        memcpy(color->cicp, data.data, 4);
    } else if (chunk_is(head, "sRGB") && data.size == 1 && data.data[0] < 4) {
        color->has_srgb_chunk = true;
        color->srgb_intent = data.data[0];
    } else if (chunk_is(head, "gAMA") && data.size == 4 && load_be32(data.data) <= INT_MAX) {
        color->gamma = load_be32(data.data);
    } else if (chunk_is(head, "cHRM") && data.size == sizeof color->chromaticities) {
        for (size_t i = 0; i < 8; i++)
            color->chromaticities[i] = load_be32(data.data + 4 * i);
    }
    return true;
}

static bool read_animation_control(ChunkScan *scan, Bytes data) {
    if (data.size != ACTL_BYTES)
        return PNG_DAMAGED(scan->error, "acTL has the wrong length");
    scan->is_animated = true;
    // ffmpeg cannot go back in a pipe to fill in the count, and leaves all ones.
    scan->claimed_frames = load_be32(data.data) == UINT32_MAX ? 0 : load_be32(data.data);
    scan->info->plays = (int)MIN(load_be32(data.data + 4), INT_MAX);
    return frames_check_count(scan->claimed_frames, scan->error);
}

static bool read_frame_control(ChunkScan *scan, Bytes data) {
    const ImageInfo *info = scan->info;
    if (data.size != FCTL_BYTES || data.data[24] > DISPOSE_RESTORE || data.data[25] > 1)
        return PNG_DAMAGED(scan->error, "fcTL is invalid");
    int64_t width = load_be32(data.data + 4), height = load_be32(data.data + 8);
    int64_t x = load_be32(data.data + 12), y = load_be32(data.data + 16);
    if (width == 0 || height == 0 || x + width > info->width || y + height > info->height ||
        (!scan->after_pixels && (width < info->width || height < info->height)))
        return PNG_DAMAGED(scan->error, "a frame does not fit the canvas");
    if (!scan->after_pixels && scan->still_is_a_frame)
        return PNG_DAMAGED(scan->error, "a frame has no data");
    scan->still_is_a_frame |= !scan->after_pixels;
    int parts_of_second = load_be16(data.data + 22) ? load_be16(data.data + 22) : 100;
    Frame frame = {.patch = {x, y, x + width, y + height},
                   .delay = (double)load_be16(data.data + 20) / parts_of_second,
                   .disposal = data.data[24],
                   // Over the empty canvas it would only lose the colour under alpha 0.
                   .blends = data.data[25] && scan->frames->size > 0};
    return BLOB_PUSH(scan->frames, frame, scan->error) &&
           frames_check_count(BLOB_COUNT(scan->frames, Frame), scan->error);
}

static bool is_foreign(const ChunkScan *scan, const uint8_t *head) {
    return scan->options->wants_extras &&
           !chunk_is_among(head, PICTURE_CHUNKS " " METADATA_CHUNKS " " STALE_CHUNKS);
}

// A lowercase last letter marks a chunk that stays valid when the pixels change.
static bool outlives_pixels(const ChunkScan *scan, const uint8_t *head) {
    return scan->info->metadata.chunks.are_kept && islower(head[4]) && islower(head[7]);
}

static void note_foreign_chunk(Extras *extras, const uint8_t *head) {
    if (!chunk_is_among(head, HINT_CHUNKS))
        extras_note_chunk(extras, head + 4);
}

static bool keep_foreign_chunk(ChunkScan *scan, const uint8_t *head) {
    // Whatever its name says, a picture in it would show the pixels as they were.
    if (holds_picture(blob_bytes(&scan->chunk))) {
        note_foreign_chunk(scan->extras, head);
        return true;
    }
    AncillaryChunks *chunks = &scan->info->metadata.chunks;
    chunks->has_unknown |= !chunk_is_among(head, HINT_CHUNKS);
    return metadata_append(&scan->info->metadata,
                           scan->after_pixels ? &chunks->after_pixels : &chunks->before_pixels,
                           blob_bytes(&scan->chunk), scan->error);
}

static bool read_chunk(ChunkScan *scan, const uint8_t *head, Bytes data) {
    ImageInfo *info = scan->info;
    if (is_foreign(scan, head))
        return keep_foreign_chunk(scan, head);
    if (chunk_is(head, "eXIf"))
        return metadata_set_exif(&info->metadata, data, scan->error);
    if (chunk_is_among(head, TEXT_CHUNKS))
        return read_text(scan, head, data);
    if (chunk_is(head, "IHDR") && data.size == IHDR_BYTES) {
        info->coding.is_interlaced = data.data[IHDR_INTERLACE];
        info->width = (int)MIN(load_be32(data.data), INT_MAX);
        info->height = (int)MIN(load_be32(data.data + 4), INT_MAX);
        return reader_check_size(info, scan->options, scan->error);
    }
    if (chunk_is(head, "acTL"))
        return read_animation_control(scan, data);
    if (chunk_is(head, "fcTL"))
        return read_frame_control(scan, data);
    if (chunk_is(head, "pHYs") && data.size == 9) {
        double scale = data.data[8] == 1 ? METRES_PER_INCH : 1;
        info->metadata.density = (Density){load_be32(data.data) * scale,
                                           load_be32(data.data + 4) * scale, data.data[8] == 1};
    }
    return read_color(scan, head, data);
}

static bool may_hold_credits(const char *keyword) {
    return strcmp(keyword, XMP_KEYWORD) == 0 || strcmp(keyword, "Author") == 0 ||
           strcmp(keyword, "Copyright") == 0 ||
           bytes_start_with(bytes_of_text(keyword), LITERAL(RAW_PROFILE));
}

// `head` is followed by the start of the data.
static bool is_wanted(const ChunkScan *scan, const uint8_t *head) {
    if (is_foreign(scan, head))
        return outlives_pixels(scan, head);
    if (chunk_is_among(head, TEXT_CHUNKS))
        return scan->options->wants_all_metadata || is_raw_exif((const char *)head + CHUNK_HEAD) ||
               (scan->options->wants_credits && may_hold_credits((const char *)head + CHUNK_HEAD));
    // The first fcTL may come before acTL.
    if (chunk_is(head, "fcTL"))
        return scan->is_animated || !scan->after_pixels;
    return chunk_is(head, "eXIf") ||
           (!scan->after_pixels && chunk_is_among(head, "IHDR acTL pHYs iCCP cICP sRGB gAMA cHRM"));
}

static bool load_chunk(ChunkScan *scan, Source *source, uint64_t offset, const uint8_t *head) {
    size_t size = load_be32(head);
    uint8_t last = 0;
    bool found = false;
    // A damaged length must not count against the limit.
    if (!source_look_ahead(source, offset + CHUNK_HEAD + size, &last, 1, &found, scan->error))
        return false;
    if (!found)
        return true;
    scan->chunk.size = 0;
    uint8_t *chunk = metadata_has_room(&scan->info->metadata, size, scan->error)
                         ? blob_extend(&scan->chunk, CHUNK_HEAD + size + CHUNK_TAIL, scan->error)
                         : NULL;
    if (!chunk || !source_look_ahead(source, offset, chunk, scan->chunk.size, &found, scan->error))
        return false;
    if (found && chunk_is_intact(chunk))
        return read_chunk(scan, head, (Bytes){chunk + CHUNK_HEAD, size});
    return !found || !chunk_is_among(head, "acTL fcTL") ||
           PNG_DAMAGED(scan->error, "%.4s: CRC error", (const char *)head + 4);
}

// An animation may lack its IEND only if it has all the frames that it claims.
static bool may_end_early(const ChunkScan *scan) {
    return !scan->is_animated ||
           (scan->claimed_frames > 0 && scan->claimed_frames == BLOB_COUNT(scan->frames, Frame));
}

static bool scan_chunks(ChunkScan *scan, Source *source) {
    for (uint64_t offset = PNG_SIGNATURE.size;;) {
        uint8_t head[CHUNK_HEAD + 32] = {0};
        bool found = false;
        if (!source_look_ahead(source, offset, head, CHUNK_HEAD, &found, scan->error))
            return false;
        size_t size = load_be32(head);
        if (!found)
            return may_end_early(scan) || source_fail(source, scan->error);
        if (!chunk_head_is_valid(head))
            return may_end_early(scan) || PNG_DAMAGED(scan->error, "invalid chunk");
        if (chunk_is_among(head, "fcTL IEND"))
            scan->whole_frames = BLOB_COUNT(scan->frames, Frame);
        if (chunk_is(head, "IEND"))
            return true;
        if (chunk_is(head, "CgBI"))
            return FAIL(scan->error, ERROR_IMAGE, "Apple's CgBI variant of PNG is not supported");
        if (chunk_is_among(head, TEXT_CHUNKS) &&
            !source_look_ahead(source, offset + CHUNK_HEAD, head + CHUNK_HEAD, MIN(size, 31),
                               &found, scan->error))
            return false;
        scan->after_pixels |= chunk_is(head, "IDAT");
        if (is_foreign(scan, head) && !outlives_pixels(scan, head))
            note_foreign_chunk(scan->extras, head);
        if (is_wanted(scan, head) && !load_chunk(scan, source, offset, head))
            return false;
        offset += CHUNK_HEAD + size + CHUNK_TAIL;
    }
}

static bool check_frame_count(const ChunkScan *scan) {
    size_t count = BLOB_COUNT(scan->frames, Frame);
    if (!scan->is_animated || count == scan->claimed_frames || scan->claimed_frames == 0)
        return true;
    return PNG_DAMAGED(scan->error, "it claims %u frame%s, but has %zu", scan->claimed_frames,
                       scan->claimed_frames == 1 ? "" : "s", count);
}

// Viewers play the frames that are whole, and show IDAT if none is.
static bool salvage_frames(ChunkScan *scan) {
    scan->frames->size = scan->whole_frames * sizeof(Frame);
    return scan->after_pixels && png_salvage(scan->warning, scan->error);
}

static PngAnimation settle_frames(ChunkScan *scan) {
    size_t count = BLOB_COUNT(scan->frames, Frame);
    scan->info->frames = (int)count;
    if (count > (size_t)scan->still_is_a_frame)
        return scan->still_is_a_frame ? ANIMATION_FROM_IDAT : ANIMATION_AFTER_IDAT;
    blob_free(scan->frames);
    return ANIMATION_NONE;
}

bool png_scan(Source *source, const ReadOptions *options, Reader *reader, PngAnimation *animation,
              Error *error) {
    ChunkScan scan = {.info = &reader->info,
                      .frames = &reader->frames,
                      .extras = &reader->extras,
                      .options = options,
                      .error = error,
                      .warning = options->salvages ? &reader->warning : NULL};
    reader->info.metadata.chunks.are_kept = options->wants_extras && options->wants_all_metadata;
    bool ok = (scan_chunks(&scan, source) && check_frame_count(&scan)) || salvage_frames(&scan);
    *animation = settle_frames(&scan);
    if (*animation == ANIMATION_AFTER_IDAT)
        reader->extras.kinds |= EXTRA_HIDDEN_STILL;
    blob_free(&scan.chunk);
    blob_free(&scan.inflated);
    return ok;
}
