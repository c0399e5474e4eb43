#include "image/metadata/policy.h"

#include "image/metadata/credits.h"
#include "image/metadata/exif.h"
#include "image/metadata/exif_patch.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/xmp.h"

static bool keep_only_credits(Metadata *metadata, Error *error) {
    Blob xmp = {0};
    bool ok = credits_as_xmp(metadata, &xmp, error);
    metadata_drop_texts_and_xmp(metadata);
    metadata->xmp = xmp;
    return ok && photoshop_keep_credits(&metadata->photoshop, error);
}

bool metadata_apply_policy(Metadata *metadata, MetadataPolicy policy, PictureChanges changes,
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
