#include "image/metadata/exif_patch.h"

#include "image/metadata/encoded_data.h"
#include "image/metadata/exif.h"
#include "image/metadata/tiff.h"

#include <libexif/exif-format.h>
#include <libexif/exif-tag.h>
#include <math.h>

// These tags describe or point to the stored pixels, or wrap other metadata that has previews of
// its own.
static const ExifTag stale_tags[] = {
    EXIF_TAG_IMAGE_WIDTH,
    EXIF_TAG_IMAGE_LENGTH,
    EXIF_TAG_BITS_PER_SAMPLE,
    EXIF_TAG_COMPRESSION,
    EXIF_TAG_PHOTOMETRIC_INTERPRETATION,
    EXIF_TAG_SAMPLES_PER_PIXEL,
    EXIF_TAG_PLANAR_CONFIGURATION,
    EXIF_TAG_YCBCR_SUB_SAMPLING,
    EXIF_TAG_STRIP_OFFSETS,
    EXIF_TAG_ROWS_PER_STRIP,
    EXIF_TAG_STRIP_BYTE_COUNTS,
    EXIF_TAG_SUB_IFDS,
    EXIF_TAG_XML_PACKET,
    EXIF_TAG_IMAGE_RESOURCES,
    EXIF_TAG_IPTC_NAA,
    EXIF_TAG_INTER_COLOR_PROFILE,
    EXIF_TAG_JPEG_INTERCHANGE_FORMAT,
    EXIF_TAG_JPEG_INTERCHANGE_FORMAT_LENGTH,
};

typedef struct {
    Bytes old;
    uint8_t *new;
    size_t used;     // the end of what is kept
    size_t examined; // values may overlap, and the work must not multiply
    PictureChanges changes;
    size_t starts[EXIF_IFD_COUNT]; // of the directories, as they are found
} ExifPatch;

static void put_number(const ExifPatch *patch, size_t offset, size_t size, uint32_t value) {
    tiff_store(patch->old, patch->new + offset, size, value);
}

static void keep(ExifPatch *patch, size_t offset, size_t size) {
    memcpy(patch->new + offset, patch->old.data + offset, size);
    patch->used = MAX(patch->used, offset + size);
}

static bool has_table(const ExifPatch *patch, size_t start) {
    return start >= TIFF_HEADER && start + 2 + TIFF_ENTRY + 4 <= patch->old.size;
}

// The directory that the tag points to, or EXIF_IFD_0 if it is no pointer.
static ExifIfd directory_under(ExifTag tag) {
    return tag == EXIF_TAG_EXIF_IFD_POINTER               ? EXIF_IFD_EXIF
           : tag == EXIF_TAG_GPS_INFO_IFD_POINTER         ? EXIF_IFD_GPS
           : tag == EXIF_TAG_INTEROPERABILITY_IFD_POINTER ? EXIF_IFD_INTEROPERABILITY
                                                          : EXIF_IFD_0;
}

// Copies what the entry points to, unless it is to be dropped.
static bool keep_value(ExifPatch *patch, ExifIfd ifd, size_t entry) {
    ExifTag tag = tiff_number(patch->old, entry, 2);
    ExifFormat format = tiff_number(patch->old, entry + TIFF_TYPE, 2);
    size_t size = (size_t)tiff_number(patch->old, entry + TIFF_COUNT, 4) *
                  MAX(exif_format_get_size(format), 1);
    size_t offset = tiff_number(patch->old, entry + TIFF_VALUE, 4);
    ExifIfd below = directory_under(tag);
    if (below != EXIF_IFD_0) {
        bool is_sound = below > ifd && !patch->starts[below] && has_table(patch, offset);
        patch->starts[below] = is_sound ? offset : patch->starts[below];
        return is_sound;
    }
    if (ifd != EXIF_IFD_GPS && (exif_tag_is_among(tag, stale_tags, COUNT(stale_tags)) ||
                                (patch->changes.made_srgb && exif_tag_describes_color(tag))))
        return false;
    if (size <= 4)
        return true;
    if (offset < TIFF_HEADER || offset + size > patch->old.size ||
        patch->examined > 4 * patch->old.size)
        return false;
    patch->examined += size;
    Bytes value = {patch->old.data + offset, size};
    if (!patch->changes.keeps_extras &&
        (tag == EXIF_TAG_MAKER_NOTE ? holds_picture(value) : holds_encoded_data(value)))
        return false;
    keep(patch, offset, size);
    return true;
}

static void set_entry(const ExifPatch *patch, size_t entry, ExifFormat format, uint32_t value) {
    put_number(patch, entry + TIFF_TYPE, 2, format);
    put_number(patch, entry + TIFF_COUNT, 4, 1);
    put_number(patch, entry + TIFF_VALUE, 4, 0);
    put_number(patch, entry + TIFF_VALUE, MIN(exif_format_get_size(format), 4), value);
}

// Finds the old entry for `tag` in a table of `count` entries, or returns `otherwise`.
static size_t find_entry(const ExifPatch *patch, size_t first, size_t count, ExifTag tag,
                         size_t otherwise) {
    for (size_t i = 0; i < MIN(count, 256); i++)
        if (tiff_number(patch->old, first + i * TIFF_ENTRY, 2) == tag)
            return first + i * TIFF_ENTRY;
    return otherwise;
}

static void update_entry(const ExifPatch *patch, ExifTag tag, size_t entry) {
    if (tag == EXIF_TAG_ORIENTATION)
        set_entry(patch, entry, EXIF_FORMAT_SHORT, MAX(patch->changes.orientation, 1));
    if (tag == EXIF_TAG_COLOR_SPACE && patch->changes.made_srgb)
        set_entry(patch, entry, EXIF_FORMAT_SHORT, 1);
    if (tag == EXIF_TAG_PIXEL_X_DIMENSION || tag == EXIF_TAG_PIXEL_Y_DIMENSION)
        set_entry(patch, entry, EXIF_FORMAT_LONG,
                  tag == EXIF_TAG_PIXEL_X_DIMENSION ? patch->changes.width : patch->changes.height);
}

// Rewrites a directory without gaps for the dropped entries, and without a link to a next
// directory.
static void patch_directory(ExifPatch *patch, ExifIfd ifd) {
    size_t start = patch->starts[ifd];
    size_t first = start + 2;
    size_t count =
        MIN(tiff_number(patch->old, start, 2), (patch->old.size - first - 4) / TIFF_ENTRY);
    size_t next = first;
    for (size_t entry = first; entry < first + count * TIFF_ENTRY; entry += TIFF_ENTRY) {
        ExifTag tag = tiff_number(patch->old, entry, 2);
        bool swaps = patch->changes.sides_swapped &&
                     (tag == EXIF_TAG_X_RESOLUTION || tag == EXIF_TAG_Y_RESOLUTION);
        size_t from = swaps ? find_entry(patch, first, count,
                                         EXIF_TAG_X_RESOLUTION + EXIF_TAG_Y_RESOLUTION - tag, entry)
                            : entry;
        if (!keep_value(patch, ifd, from))
            continue;
        memcpy(patch->new + next, patch->old.data + from, TIFF_ENTRY);
        put_number(patch, next, 2, tag);
        update_entry(patch, tag, next);
        next += TIFF_ENTRY;
    }
    put_number(patch, start, 2, (uint32_t)((next - first) / TIFF_ENTRY));
    put_number(patch, next, 4, 0);
    patch->used = MAX(patch->used, next + 4);
}

bool exif_patch(Blob *exif, PictureChanges changes, Error *error) {
    Blob patched = {0};
    ExifPatch patch = {.old = blob_bytes(exif), .changes = changes};
    patch.starts[EXIF_IFD_0] = tiff_number(patch.old, 4, 4);
    bool is_tiff = bytes_start_with(patch.old, LITERAL("II*\0")) ||
                   bytes_start_with(patch.old, LITERAL("MM\0*"));
    if (is_tiff && has_table(&patch, patch.starts[EXIF_IFD_0])) {
        patch.new = blob_extend(&patched, exif->size, error);
        if (!patch.new)
            return false;
        memset(patch.new, 0, exif->size);
        keep(&patch, 0, TIFF_HEADER);
        for (ExifIfd ifd = 0; ifd < EXIF_IFD_COUNT; ifd++)
            if (patch.starts[ifd])
                patch_directory(&patch, ifd);
        patched.size = patch.used;
    }
    blob_free(exif);
    *exif = patched;
    // Parts that overlap can undo each other's edits. Such a block is damaged.
    int orientation = 1;
    if (!exif_inspect(blob_bytes(exif), &orientation, &(Density){0}, error))
        return false;
    if (orientation != MAX(changes.orientation, 1))
        blob_free(exif);
    return true;
}

// Appends the old entries whose tags are from `first` to `last` at `next`. Returns their end.
static size_t copy_entries(const ExifPatch *patch, size_t next, uint32_t first, uint32_t last) {
    size_t start = tiff_number(patch->old, 4, 4);
    for (size_t i = 0; i < tiff_number(patch->old, start, 2); i++) {
        size_t entry = start + 2 + i * TIFF_ENTRY;
        uint32_t tag = tiff_number(patch->old, entry, 2);
        if (entry + TIFF_ENTRY <= patch->old.size && tag >= first && tag <= last) {
            memcpy(patch->new + next, patch->old.data + entry, TIFF_ENTRY);
            next += TIFF_ENTRY;
        }
    }
    return next;
}

static size_t add_entry(const ExifPatch *patch, size_t next, ExifTag tag, ExifFormat format,
                        size_t value) {
    put_number(patch, next, 2, tag);
    set_entry(patch, next, format, (uint32_t)value);
    return next + TIFF_ENTRY;
}

// The first directory cannot grow where it lies, so a longer one follows the block.
bool exif_patch_density(Blob *exif, Density density, Error *error) {
    enum { RATIONAL = 8, NEW_ENTRIES = 3, INCH = 2 };
    int orientation = 1;
    Density own = {0};
    if (!exif_inspect(blob_bytes(exif), &orientation, &own, error))
        return false;
    if (own.is_per_inch || !density.is_per_inch)
        return true;
    ExifPatch patch = {.old = blob_bytes(exif)};
    size_t values = roundup(exif->size, 2);
    size_t start = values + 2 * RATIONAL;
    size_t count = tiff_number(patch.old, tiff_number(patch.old, 4, 4), 2) + NEW_ENTRIES;
    Blob longer = {0};
    patch.new = blob_extend(&longer, start + 2 + count * TIFF_ENTRY + 4, error);
    if (!patch.new)
        return false;
    memset(patch.new, 0, longer.size);
    keep(&patch, 0, exif->size);
    for (size_t i = 0; i < 2; i++) {
        put_number(&patch, values + i * RATIONAL, 4,
                   (uint32_t)lround(fmin(i ? density.y : density.x, 1e7) * 100));
        put_number(&patch, values + i * RATIONAL + 4, 4, 100);
    }
    size_t next = copy_entries(&patch, start + 2, 0, EXIF_TAG_X_RESOLUTION - 1);
    next = add_entry(&patch, next, EXIF_TAG_X_RESOLUTION, EXIF_FORMAT_RATIONAL, values);
    next = add_entry(&patch, next, EXIF_TAG_Y_RESOLUTION, EXIF_FORMAT_RATIONAL, values + RATIONAL);
    next = copy_entries(&patch, next, EXIF_TAG_Y_RESOLUTION + 1, EXIF_TAG_RESOLUTION_UNIT - 1);
    next = add_entry(&patch, next, EXIF_TAG_RESOLUTION_UNIT, EXIF_FORMAT_SHORT, INCH);
    next = copy_entries(&patch, next, EXIF_TAG_RESOLUTION_UNIT + 1, UINT16_MAX);
    put_number(&patch, start, 2, (uint32_t)((next - start) / TIFF_ENTRY));
    put_number(&patch, 4, 4, (uint32_t)start);
    blob_free(exif);
    *exif = longer;
    return true;
}
