// The same bytes as EXIF, as XMP, as IPTC and as Photoshop's resources.
#include "fuzz/fuzz.h"
#include "image/metadata/exif.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/xmp.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Bytes bytes = {data, size};
    Metadata metadata = {0};
    PictureChanges changes = {
        30, 20, size % 2, size % 2, size % 3 == 0, .needs_exif_density = size % 7 == 0};
    int orientation = 0;
    if (!metadata_set_exif(&metadata, bytes, &error) ||
        !blob_append(&metadata.xmp, bytes, &error) ||
        !(size > 0 && data[0] == '8' ? blob_append(&metadata.photoshop, bytes, &error)
                                     : photoshop_wrap_iptc(bytes, &metadata.photoshop, &error)) ||
        !exif_inspect(blob_bytes(&metadata.exif), &orientation, &metadata.density, &error) ||
        !metadata_apply_policy(&metadata, size % 5 ? METADATA_ALL : METADATA_SAFE, changes,
                               &error) ||
        !exif_inspect(blob_bytes(&metadata.exif), &orientation, &metadata.density, &error) ||
        orientation != 1)
        abort();
    // What we write is well-formed, so it survives being read again.
    if (metadata.xmp.size > 0 &&
        (!xmp_rewrite(&metadata.xmp, changes, &error) || metadata.xmp.size == 0))
        abort();
    metadata_free(&metadata);
    return 0;
}
