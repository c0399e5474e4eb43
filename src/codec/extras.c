#include "codec/extras.h"

#include "base/name_set.h"
#include "image/metadata/xmp.h"

#include <stdio.h>

static void note_property(void *kinds, const XmpValue *value) {
    static const struct {
        const char *name;
        ExtraKind kind;
    } properties[] = {
        {XMP_GOOGLE "1.0/depthmap/|Data|", EXTRA_DEPTH_MAP},
        {XMP_GOOGLE "1.0/audio/|Data|", EXTRA_SOUND},
        // The other eye of a panorama, or a portrait before its blur.
        {XMP_GOOGLE "1.0/image/|Mime|", EXTRA_SECOND_PICTURE},
    };
    for (int i = 0; i < COUNT(properties); i++)
        if (xmp_name_is(value->property, properties[i].name))
            *(unsigned *)kinds |= properties[i].kind;
}

bool extras_find_in_xmp(const Metadata *metadata, unsigned *kinds, Error *error) {
    return metadata_visit_xmp(metadata, note_property, kinds, error);
}

ExtraKind extras_kind_of_data(Bytes data) {
    // Every MP4 and QuickTime file starts with this box. Samsung puts its own header before it.
    return bytes_contain(data, LITERAL("ftyp")) ? EXTRA_VIDEO : EXTRA_UNKNOWN_DATA;
}

void extras_note_chunk(Extras *extras, const uint8_t type[4]) {
    char *types = extras->chunk_types;
    size_t used = strlen(types);
    extras->kinds |= EXTRA_CHUNKS;
    if (!bytes_contain(bytes_of_text(types), (Bytes){type, 4}) &&
        used + sizeof " TYPE" <= sizeof extras->chunk_types)
        snprintf(types + used, sizeof " TYPE", "%s%.4s", used ? " " : "", (const char *)type);
}

void extras_name(const Extras *extras, unsigned kinds, char *text, size_t size) {
    char chunks[64];
    snprintf(chunks, sizeof chunks, "chunks of another program (%s)", extras->chunk_types);
    const char *const names[] = {"a video",
                                 "a second picture",
                                 "a gain map",
                                 "a depth map",
                                 "sound",
                                 "data of an unknown kind",
                                 "further images",
                                 "CMYK inks",
                                 "lossless coding",
                                 "a still for viewers without animation",
                                 chunks};
    name_set(kinds, names, text, size);
}

void extras_free(Extras *extras) {
    blob_free(&extras->segments);
    blob_free(&extras->trailer);
}
