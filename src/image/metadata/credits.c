#include "image/metadata/credits.h"

#include "base/utf8.h"
#include "image/metadata/encoded_data.h"
#include "image/metadata/photoshop.h"
#include "image/metadata/xmp.h"

#include <stdio.h>

// With this limit for each of the two credits, the packet still fits a JPEG's segment.
#define MAX_ITEMS_BYTES (30 * KIB)

typedef struct {
    const char *name, *array; // Dublin Core's property, and the kind of RDF array that it is
    const char *language;     // of an item that states none, if it must have one
    int dataset;
    const char *keyword;
} Credit;

static const Credit credits[] = {
    {"creator", "Seq", NULL, IPTC_BY_LINE, "Author"},
    {"rights", "Alt", "x-default", IPTC_COPYRIGHT_NOTICE, "Copyright"},
};

typedef struct {
    const Credit *credit;
    Blob items; // as XML
    bool ok;
    Error *error;
} Collector;

static void put(Collector *collector, Blob *blob, const char *text) {
    collector->ok = collector->ok && blob_append(blob, bytes_of_text(text), collector->error);
}

// IPTC and PNG have UTF-8 or Latin-1. Character references keep either from being taken as markup.
static void put_text(Collector *collector, Bytes text) {
    for (size_t size = 0; text.size > 0; text = bytes_after(text, MAX(size, 1))) {
        uint32_t character = 0;
        size = utf8_next(text, &character);
        character = size ? character : text.data[0];
        char written[16] = "";
        if (character >= ' ' ? (character | 1) != 0xFFFF : character == '\n' || character == '\t') {
            if (size == 0 || (size == 1 && strchr("&<>\"", (int)character)))
                snprintf(written, sizeof written, "&#%u;", character);
            else
                memcpy(written, text.data, size);
        }
        put(collector, &collector->items, written);
    }
}

static void add_item(Collector *collector, const char *language, Bytes text) {
    if (text.size == 0 || holds_encoded_data(text))
        return;
    Blob *items = &collector->items;
    size_t before = items->size;
    language = language ? language : collector->credit->language;
    put(collector, items, language ? "<rdf:li xml:lang=\"" : "<rdf:li");
    put_text(collector, bytes_of_text(language ? language : ""));
    put(collector, items, language ? "\">" : ">");
    put_text(collector, text);
    put(collector, items, "</rdf:li>");
    if (items->size > MAX_ITEMS_BYTES)
        items->size = before;
}

static void add_from_xmp(void *self, const XmpValue *value) {
    Collector *collector = self;
    char name[64];
    snprintf(name, sizeof name, XMP_DUBLIN_CORE "|%s|", collector->credit->name);
    // A field of its own inside the property is no part of the credit.
    if (xmp_name_is(value->property, name) && strcmp(value->field, value->property) == 0)
        add_item(collector, value->language, value->text);
}

static void add_from_iptc(void *self, int dataset, Bytes text) {
    Collector *collector = self;
    if (dataset == collector->credit->dataset)
        add_item(collector, NULL, text);
}

static void collect(Collector *collector, const Metadata *metadata) {
    collector->items.size = 0;
    bool parsed = metadata_visit_xmp(metadata, add_from_xmp, collector, collector->error);
    collector->ok = collector->ok && parsed;
    if (collector->items.size == 0)
        photoshop_visit_iptc(blob_bytes(&metadata->photoshop), add_from_iptc, collector);
    for (size_t i = 0; collector->items.size == 0 && metadata_text(metadata, i); i++)
        if (strcmp(metadata_text(metadata, i)->keyword, collector->credit->keyword) == 0)
            add_item(collector, NULL, blob_bytes(&metadata_text(metadata, i)->value));
}

bool credits_as_xmp(const Metadata *metadata, Blob *xmp, Error *error) {
    Collector collector = {.ok = true, .error = error};
    for (const Credit *credit = credits; credit < credits + COUNT(credits); credit++) {
        collector.credit = credit;
        collect(&collector, metadata);
        if (collector.items.size == 0)
            continue;
        if (xmp->size == 0)
            put(&collector, xmp,
                XMP_PACKET_START "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">"
                                 "<rdf:RDF xmlns:rdf=\"" XMP_RDF "\">"
                                 "<rdf:Description rdf:about=\"\" xmlns:dc=\"" XMP_DUBLIN_CORE
                                 "\">");
        char tags[64];
        snprintf(tags, sizeof tags, "<dc:%s><rdf:%s>", credit->name, credit->array);
        put(&collector, xmp, tags);
        collector.ok = collector.ok && blob_append(xmp, blob_bytes(&collector.items), error);
        snprintf(tags, sizeof tags, "</rdf:%s></dc:%s>", credit->array, credit->name);
        put(&collector, xmp, tags);
    }
    if (xmp->size > 0)
        put(&collector, xmp, "</rdf:Description></rdf:RDF></x:xmpmeta>" XMP_PACKET_END);
    blob_free(&collector.items);
    return collector.ok;
}
