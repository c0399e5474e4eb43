// Photoshop's resources, in which a JPEG carries its IPTC records.
#pragma once

#include "base/blob.h"

// Makes a resource of bare IPTC records.
bool photoshop_wrap_iptc(Bytes records, Blob *resources, Error *error);

// Keeps IPTC's text, the copyright notices and, unless the pixels have moved, the paths that were
// drawn over them. The rest is thumbnails, and settings that no longer apply.
void photoshop_prune(Blob *resources, bool pixels_moved);

// Datasets of IPTC's editorial record.
enum { IPTC_BY_LINE = 80, IPTC_COPYRIGHT_NOTICE = 116 };

// Visits the editorial record's datasets.
typedef void IptcVisitor(void *self, int dataset, Bytes value);
void photoshop_visit_iptc(Bytes resources, IptcVisitor *visit, void *self);

// Keeps only IPTC's by-line and copyright notice; nothing if there is neither.
bool photoshop_keep_credits(Blob *resources, Error *error);
