// The creator and the copyright notice, which `--metadata safe` keeps wherever they are stored.
#pragma once

#include "image/metadata/metadata.h"

// Builds an XMP packet of the credits in the XMP, or else of those in IPTC or a PNG's texts. It
// stays empty if there are none.
bool credits_as_xmp(const Metadata *metadata, Blob *xmp, Error *error);
