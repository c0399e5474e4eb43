#include "image/metadata/private_data.h"

#include "base/name_set.h"
#include "image/metadata/exif.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/xmp.h"

#include <ctype.h>

// Cameras write empty fields as zeros or spaces.
static bool is_blank(Bytes value) {
    for (size_t i = 0; i < value.size; i++)
        if (value.data[i] != 0 && !isspace(value.data[i]))
            return false;
    return true;
}

static unsigned kind_of_tag(ExifTag tag) {
    switch (tag) {
    case EXIF_TAG_BODY_SERIAL_NUMBER:
    case EXIF_TAG_LENS_SERIAL_NUMBER:
    case EXIF_TAG_CAMERA_OWNER_NAME:
    case EXIF_TAG_IMAGE_UNIQUE_ID:
    case EXIF_TAG_MAKER_NOTE: return PRIVATE_SERIALS;
    case EXIF_TAG_IMAGE_DESCRIPTION:
    case EXIF_TAG_DOCUMENT_NAME:
    case EXIF_TAG_USER_COMMENT:
    case EXIF_TAG_XP_TITLE:
    case EXIF_TAG_XP_COMMENT:
    case EXIF_TAG_XP_KEYWORDS:
    case EXIF_TAG_XP_SUBJECT: return PRIVATE_COMMENTS;
    default: return 0;
    }
}

static void note_exif(void *kinds, ExifIfd ifd, ExifTag tag, Bytes value) {
    enum { CHARACTER_CODE_BYTES = 8 };
    if (ifd != EXIF_IFD_GPS && tag == EXIF_TAG_USER_COMMENT)
        value = bytes_after(value, CHARACTER_CODE_BYTES);
    if (is_blank(value) || (ifd == EXIF_IFD_GPS && tag == EXIF_TAG_GPS_VERSION_ID))
        return;
    *(unsigned *)kinds |= ifd == EXIF_IFD_GPS ? PRIVATE_LOCATION : kind_of_tag(tag);
}

// Every program has a namespace of its own, so this goes by the words in the names.
static unsigned kinds_of_xmp_name(const char *name) {
    static const char *const words[][12] = {
        {"gps", "location", "latitude", "longitude", "|city", "|state|", "country"},
        {"serial", "owner", "uniqueid", "makernote"},
        {"description", "title", "comment", "|subject|", "keywords", "headline", "caption",
         "instructions", "|regions|", "person", "layertext"},
    };
    unsigned kinds = 0;
    for (int kind = 0; kind < COUNT(words); kind++)
        for (const char *const *word = words[kind]; *word; word++)
            kinds |= strcasestr(name + strcspn(name, "|"), *word) ? 1U << kind : 0;
    return kinds;
}

static void note_xmp(void *kinds, const XmpValue *value) {
    *(unsigned *)kinds |= kinds_of_xmp_name(value->property) | kinds_of_xmp_name(value->field);
}

static void note_iptc(void *kinds, int dataset, Bytes text) {
    // The content's location, city, sublocation, province and country.
    static const uint8_t places[] = {26, 27, 90, 92, 95, 100, 101};
    // Title, keywords, instructions, headline, contact and captions.
    static const uint8_t comments[] = {5, 25, 40, 105, 118, 120, 121};
    if (!is_blank(text))
        *(unsigned *)kinds |= memchr(places, dataset, sizeof places)       ? PRIVATE_LOCATION
                              : memchr(comments, dataset, sizeof comments) ? PRIVATE_COMMENTS
                                                                           : 0;
}

static bool is_comment(const Text *text) {
    static const char *const harmless[] = {"Software", "Creation Time", "date:", "Author",
                                           "Copyright"};
    for (int i = 0; i < COUNT(harmless); i++)
        if (bytes_start_with(bytes_of_text(text->keyword), bytes_of_text(harmless[i])))
            return false;
    return !is_blank(blob_bytes(&text->value));
}

bool private_data_find(const Metadata *metadata, unsigned *kinds, Error *error) {
    *kinds = metadata->chunks.has_unknown ? PRIVATE_CHUNKS : 0;
    for (size_t i = 0; metadata_text(metadata, i); i++)
        *kinds |= is_comment(metadata_text(metadata, i)) ? PRIVATE_COMMENTS : 0;
    photoshop_visit_iptc(blob_bytes(&metadata->photoshop), note_iptc, kinds);
    return exif_visit(blob_bytes(&metadata->exif), note_exif, kinds, error) &&
           metadata_visit_xmp(metadata, note_xmp, kinds, error);
}

void private_data_name(unsigned kinds, char *text, size_t size) {
    static const char *const names[] = {"a location", "serial numbers", "comments",
                                        "chunks of another program"};
    name_set(kinds, names, text, size);
}
