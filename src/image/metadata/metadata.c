#include "image/metadata/metadata.h"

#include "image/metadata/encoded_data.h"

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

void metadata_drop_texts_and_xmp(Metadata *metadata) {
    for (size_t i = 0; metadata_text(metadata, i); i++) {
        Text *text = (Text *)metadata_text(metadata, i);
        blob_free(&text->language);
        blob_free(&text->value);
    }
    blob_free(&metadata->texts);
    blob_free(&metadata->xmp);
    blob_free(&metadata->xmp_extension);
}

void metadata_free(Metadata *metadata) {
    metadata_drop_texts_and_xmp(metadata);
    blob_free(&metadata->photoshop);
    blob_free(&metadata->exif);
    blob_free(&metadata->chunks.before_pixels);
    blob_free(&metadata->chunks.after_pixels);
    *metadata = (Metadata){0};
}
