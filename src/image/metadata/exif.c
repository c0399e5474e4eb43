#include "image/metadata/exif.h"

#include "base/memory.h"
#include "image/metadata/encoded_data.h"

#include <errno.h>
#include <libexif/exif-data.h>
#include <math.h>
#include <stdlib.h>

#define PREFIX LITERAL("Exif\0\0")

enum { UNIT_NONE = 1, UNIT_INCH = 2, UNIT_CENTIMETRE = 3 };

// Dates, camera, exposure, artist and copyright. A tag that is not here may say where or by which
// very camera a picture was taken.
static const ExifTag safe_tags[] = {
    EXIF_TAG_DATE_TIME,
    EXIF_TAG_DATE_TIME_ORIGINAL,
    EXIF_TAG_DATE_TIME_DIGITIZED,
    EXIF_TAG_OFFSET_TIME,
    EXIF_TAG_OFFSET_TIME_ORIGINAL,
    EXIF_TAG_OFFSET_TIME_DIGITIZED,
    EXIF_TAG_SUB_SEC_TIME,
    EXIF_TAG_SUB_SEC_TIME_ORIGINAL,
    EXIF_TAG_SUB_SEC_TIME_DIGITIZED,
    EXIF_TAG_MAKE,
    EXIF_TAG_MODEL,
    EXIF_TAG_LENS_MAKE,
    EXIF_TAG_LENS_MODEL,
    EXIF_TAG_LENS_SPECIFICATION,
    EXIF_TAG_FOCAL_LENGTH,
    EXIF_TAG_FOCAL_LENGTH_IN_35MM_FILM,
    EXIF_TAG_EXPOSURE_TIME,
    EXIF_TAG_FNUMBER,
    EXIF_TAG_EXPOSURE_PROGRAM,
    EXIF_TAG_EXPOSURE_MODE,
    EXIF_TAG_EXPOSURE_BIAS_VALUE,
    EXIF_TAG_ISO_SPEED_RATINGS,
    EXIF_TAG_SENSITIVITY_TYPE,
    EXIF_TAG_RECOMMENDED_EXPOSURE_INDEX,
    EXIF_TAG_SHUTTER_SPEED_VALUE,
    EXIF_TAG_APERTURE_VALUE,
    EXIF_TAG_MAX_APERTURE_VALUE,
    EXIF_TAG_BRIGHTNESS_VALUE,
    EXIF_TAG_METERING_MODE,
    EXIF_TAG_LIGHT_SOURCE,
    EXIF_TAG_FLASH,
    EXIF_TAG_WHITE_BALANCE,
    EXIF_TAG_ARTIST,
    EXIF_TAG_COPYRIGHT,
};

// A camera that is set to Adobe RGB declares it with these tags alone.
static const ExifTag color_tags[] = {EXIF_TAG_INTEROPERABILITY_INDEX, EXIF_TAG_WHITE_POINT,
                                     EXIF_TAG_PRIMARY_CHROMATICITIES, EXIF_TAG_GAMMA};

// These tags alone are no reason to write an EXIF block.
static const ExifTag structural_tags[] = {EXIF_TAG_COLOR_SPACE, EXIF_TAG_ORIENTATION};

bool exif_tag_is_among(ExifTag tag, const ExifTag *tags, int count) {
    for (int i = 0; i < count; i++)
        if (tags[i] == tag)
            return true;
    return false;
}

#define IS_AMONG(tag, tags) exif_tag_is_among(tag, tags, COUNT(tags))

bool exif_tag_describes_color(ExifTag tag) {
    return IS_AMONG(tag, color_tags);
}

// libexif tells of a lack of memory only by leaving tags out, so callers look at errno.
static ExifData *load(Bytes exif, Error *error) {
    Blob prefixed = {0};
    ExifData *data = NULL;
    if (blob_append(&prefixed, PREFIX, error) && blob_append(&prefixed, exif, error)) {
        errno = 0;
        data = exif_data_new();
    }
    if (data) {
        exif_data_unset_option(data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS |
                                         EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
        exif_data_set_option(data, EXIF_DATA_OPTION_DONT_CHANGE_MAKER_NOTE);
        exif_data_set_data_type(data, EXIF_DATA_TYPE_COMPRESSED);
        exif_data_load_data(data, prefixed.data, (unsigned)prefixed.size);
    }
    blob_free(&prefixed);
    if (data && errno != ENOMEM)
        return data;
    exif_data_unref(data);
    (void)FAIL_MEMORY(error);
    return NULL;
}

// Returns the tag's value, or 0 if the tag is absent.
static double get_number(ExifData *data, ExifTag tag) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
    ExifByteOrder order = exif_data_get_byte_order(data);
    if (!entry || !entry->data || entry->size < exif_format_get_size(entry->format))
        return 0;
    if (entry->format == EXIF_FORMAT_RATIONAL) {
        ExifRational ratio = exif_get_rational(entry->data, order);
        return ratio.denominator ? (double)ratio.numerator / ratio.denominator : 0;
    }
    return entry->format == EXIF_FORMAT_SHORT  ? exif_get_short(entry->data, order)
           : entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                               : 0;
}

static Density get_density(ExifData *data) {
    double unit = get_number(data, EXIF_TAG_RESOLUTION_UNIT);
    double scale = unit == UNIT_CENTIMETRE ? 2.54 : 1;
    double x = get_number(data, EXIF_TAG_X_RESOLUTION) * scale;
    double y = get_number(data, EXIF_TAG_Y_RESOLUTION) * scale;
    return (Density){x, y, unit != UNIT_NONE && x > 0 && y > 0};
}

bool exif_inspect(Bytes exif, int *orientation, Density *density, Error *error) {
    *orientation = 1;
    if (exif.size == 0)
        return true;
    ExifData *data = load(exif, error);
    if (!data)
        return false;
    double value = get_number(data, EXIF_TAG_ORIENTATION);
    if (value >= 1 && value <= 8)
        *orientation = (int)value;
    if (!density->is_per_inch && get_density(data).is_per_inch)
        *density = get_density(data);
    exif_data_unref(data);
    return true;
}

bool exif_visit(Bytes exif, ExifVisitor *visit, void *self, Error *error) {
    ExifData *data = load(exif, error);
    if (!data)
        return false;
    for (ExifIfd ifd = 0; ifd < EXIF_IFD_COUNT; ifd++)
        for (unsigned i = 0; i < data->ifd[ifd]->count; i++) {
            const ExifEntry *entry = data->ifd[ifd]->entries[i];
            visit(self, ifd, entry->tag, (Bytes){entry->data, entry->size});
        }
    exif_data_unref(data);
    return true;
}

static bool is_kept(const ExifEntry *entry, ExifIfd ifd, PictureChanges changes) {
    ExifTag tag = entry->tag;
    if (ifd == EXIF_IFD_1 || ifd == EXIF_IFD_GPS ||
        holds_encoded_data((Bytes){entry->data, entry->size}))
        return false;
    if (IS_AMONG(tag, color_tags))
        return !changes.made_srgb &&
               (tag != EXIF_TAG_INTEROPERABILITY_INDEX || ifd == EXIF_IFD_INTEROPERABILITY);
    return IS_AMONG(tag, safe_tags) || IS_AMONG(tag, structural_tags);
}

// Removes the tags that are not safe. Returns whether more than structural tags are left.
static bool prune(ExifData *data, PictureChanges changes) {
    bool has_substance = false;
    for (ExifIfd ifd = 0; ifd < EXIF_IFD_COUNT; ifd++) {
        ExifContent *content = data->ifd[ifd];
        for (unsigned i = content->count; i-- > 0;) {
            ExifEntry *entry = content->entries[i];
            if (is_kept(entry, ifd, changes))
                has_substance |= !IS_AMONG(entry->tag, structural_tags);
            else
                exif_content_remove_entry(content, entry);
        }
    }
    // `data->data` is the thumbnail.
    free(data->data);
    data->data = NULL;
    data->size = 0;
    return has_substance;
}

// Replaces the tag with one of the format that the standard gives it.
static void set_number(ExifData *data, ExifIfd ifd, ExifTag tag, double value) {
    ExifByteOrder order = exif_data_get_byte_order(data);
    exif_content_remove_entry(data->ifd[ifd], exif_content_get_entry(data->ifd[ifd], tag));
    ExifEntry *entry = exif_entry_new();
    if (!entry)
        return;
    entry->tag = tag;
    exif_content_add_entry(data->ifd[ifd], entry);
    exif_entry_initialize(entry, tag);
    if (entry->data && entry->format == EXIF_FORMAT_RATIONAL)
        exif_set_rational(entry->data, order,
                          (ExifRational){(ExifLong)lround(fmin(value, 1e7) * 100), 100});
    else if (entry->data && entry->format == EXIF_FORMAT_LONG)
        exif_set_long(entry->data, order, (ExifLong)value);
    else if (entry->data)
        exif_set_short(entry->data, order, (ExifShort)value);
    exif_entry_unref(entry);
}

static void update(ExifData *data, PictureChanges changes, Density density) {
    // exif_content_fix() adds the tags that the standard requires.
    exif_content_fix(data->ifd[EXIF_IFD_0]);
    exif_content_fix(data->ifd[EXIF_IFD_EXIF]);
    ExifEntry *version = exif_content_get_entry(data->ifd[EXIF_IFD_EXIF], EXIF_TAG_EXIF_VERSION);
    if (version && version->size == 4)
        memcpy(version->data, LITERAL("0232").data, 4); // the first with all of the safe tags
    set_number(data, EXIF_IFD_0, EXIF_TAG_ORIENTATION, MAX(changes.orientation, 1));
    set_number(data, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_X_DIMENSION, changes.width);
    set_number(data, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_Y_DIMENSION, changes.height);
    if (changes.made_srgb)
        set_number(data, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE, 1);
    if (density.is_per_inch) {
        set_number(data, EXIF_IFD_0, EXIF_TAG_X_RESOLUTION, density.x);
        set_number(data, EXIF_IFD_0, EXIF_TAG_Y_RESOLUTION, density.y);
        set_number(data, EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT, UNIT_INCH);
    }
}

bool exif_keep_safe(Blob *exif, PictureChanges changes, Density density, Error *error) {
    bool is_needed = changes.orientation > 1 || (changes.needs_exif_density && density.is_per_inch);
    if (exif->size == 0 && !is_needed)
        return true;
    ExifData *data = load(blob_bytes(exif), error);
    if (!data)
        return false;
    blob_free(exif);
    uint8_t *saved = NULL;
    unsigned size = 0;
    // Some readers use EXIF's density and others the container's, so both stay as they were.
    Density own = get_density(data);
    if (own.is_per_inch)
        density = changes.sides_swapped ? (Density){own.y, own.x, true} : own;
    if (prune(data, changes) || is_needed) {
        update(data, changes, density);
        exif_data_save_data(data, &saved, &size);
    }
    bool ok = errno == ENOMEM
                  ? FAIL_MEMORY(error)
                  : blob_append(exif, bytes_after((Bytes){saved, size}, PREFIX.size), error);
    free(saved);
    exif_data_unref(data);
    return ok;
}
