// Reads and rewrites XMP packets.
#pragma once

#include "image/metadata/metadata.h"

#define XMP_RDF "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
#define XMP_DUBLIN_CORE "http://purl.org/dc/elements/1.1/"
#define XMP_GOOGLE "http://ns.google.com/photos/"
#define XMP_PACKET_START "<?xpacket begin=\"\uFEFF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n"
#define XMP_PACKET_END "\n<?xpacket end=\"w\"?>"

// A namespace is part of every name under it, so its length multiplies the work.
enum { XMP_MAX_NAMESPACE = 512 };

// Names are "NAMESPACE|local|prefix", and are known by how they start.
static inline bool xmp_name_is(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

// A simple value, which may be an item of an array.
typedef struct {
    const char *property; // the top-level one that holds it
    const char *field;    // the innermost, which is the same unless that is a structure
    const char *language; // or NULL
    Bytes text;           // UTF-8, and not empty
} XmpValue;

typedef void XmpVisitor(void *self, const XmpValue *value);

// Visits the values in order, as far as the packet is well-formed.
bool xmp_visit(Bytes xmp, XmpVisitor *visit, void *self, Error *error);

// Calls xmp_visit() for the main packet and the extended one.
bool metadata_visit_xmp(const Metadata *metadata, XmpVisitor *visit, void *self, Error *error);

// Writes the packet again without previews, depth maps, gain maps or other encoded data, and with
// the orientation and size brought up to date. One that is not well-formed cannot be vetted, and
// is dropped.
bool xmp_rewrite(Blob *xmp, PictureChanges changes, Error *error);
