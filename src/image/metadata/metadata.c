#include "image/metadata/metadata.h"

#include "image/metadata/credits.h"
#include "image/metadata/encoded_data.h"
#include "image/metadata/exif.h"
#include "image/metadata/exif_patch.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/xmp.h"

#include <stdio.h>

bool metadata_has_room(const Metadata *metadata, size_t size, Error *error) {
    if (size > MAX_METADATA_BYTES - metadata->bytes_taken)
        return FAIL(error, ERROR_IMAGE, "its metadata is larger than %zu MiB",
                    MAX_METADATA_BYTES / MIB);
    return true;
}

bool metadata_append(Metadata *metadata, Blob *blob, Bytes bytes, Error *error) {
    if (!metadata_has_room(metadata, bytes.size, error))
        return false;
    metadata->bytes_taken += bytes.size;
    return blob_append(blob, bytes, error);
}

bool metadata_set_exif(Metadata *metadata, Bytes exif, Error *error) {
    if (bytes_take(&exif, LITERAL("Exif\0")))
        exif = bytes_after(exif, 1);
    return metadata->exif.size > 0 || metadata_append(metadata, &metadata->exif, exif, error);
}

bool metadata_add_text(Metadata *metadata, const char *keyword, Bytes language, Bytes value,
                       Error *error) {
    if (holds_encoded_data(value))
        return true;
    Text text = {0};
    snprintf(text.keyword, sizeof text.keyword, "%s", keyword);
    if (metadata_append(metadata, &text.language, language, error) &&
        metadata_append(metadata, &text.value, value, error) &&
        metadata_append(metadata, &metadata->texts, (Bytes){(const uint8_t *)&text, sizeof text},
                        error))
        return true;
    blob_free(&text.language);
    blob_free(&text.value);
    return false;
}

const Text *metadata_text(const Metadata *metadata, size_t index) {
    return index < metadata->texts.size / sizeof(Text) ? (const Text *)metadata->texts.data + index
                                                       : NULL;
}

bool metadata_visit_xmp(const Metadata *metadata, XmpVisitor *visit, void *self, Error *error) {
    return xmp_visit(blob_bytes(&metadata->xmp), visit, self, error) &&
           xmp_visit(blob_bytes(&metadata->xmp_extension), visit, self, error);
}

static void drop_texts_and_xmp(Metadata *metadata) {
    for (size_t i = 0; metadata_text(metadata, i); i++) {
        Text *text = (Text *)metadata_text(metadata, i);
        blob_free(&text->language);
        blob_free(&text->value);
    }
    blob_free(&metadata->texts);
    blob_free(&metadata->xmp);
    blob_free(&metadata->xmp_extension);
}

static bool keep_only_credits(Metadata *metadata, Error *error) {
    Blob xmp = {0};
    bool ok = credits_as_xmp(metadata, &xmp, error);
    drop_texts_and_xmp(metadata);
    metadata->xmp = xmp;
    return ok && photoshop_keep_credits(&metadata->photoshop, error);
}

bool metadata_apply_policy(Metadata *metadata, MetadataPolicy policy, Changes changes,
                           Error *error) {
    if (policy == METADATA_NONE)
        metadata_free(metadata);
    if (policy == METADATA_SAFE && !keep_only_credits(metadata, error))
        return false;
    Density *density = &metadata->density;
    if (changes.sides_swapped)
        *density = (Density){density->y, density->x, density->is_per_inch};
    if (policy != METADATA_ALL)
        return exif_keep_safe(&metadata->exif, changes, *density, error);
    photoshop_prune(&metadata->photoshop, changes.pixels_moved);
    if (!exif_patch(&metadata->exif, changes, error) ||
        !(metadata->exif.size == 0 ? exif_keep_safe(&metadata->exif, changes, *density, error)
                                   : !changes.needs_exif_density ||
                                         exif_patch_density(&metadata->exif, *density, error)))
        return false;
    if (changes.keeps_extras)
        return true;
    if (!xmp_rewrite(&metadata->xmp_extension, changes, error))
        return false;
    changes.loses_xmp_extension |= metadata->xmp_extension.size == 0;
    return xmp_rewrite(&metadata->xmp, changes, error);
}

void metadata_free(Metadata *metadata) {
    drop_texts_and_xmp(metadata);
    blob_free(&metadata->photoshop);
    blob_free(&metadata->exif);
    blob_free(&metadata->chunks.before_pixels);
    blob_free(&metadata->chunks.after_pixels);
    *metadata = (Metadata){0};
}
