#include "image/metadata/xmp.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <expat.h>
#include <stdio.h>

enum { NAME_BYTES = XMP_MAX_NAMESPACE + 128 };

typedef struct {
    XML_Parser parser;
    XmpVisitor *visit;
    void *self;
    int depth;
    int property_depth; // of the top-level property that is open, or 0
    char property[NAME_BYTES], field[NAME_BYTES];
    char language[64];
    Blob text;
    Error *error;
} XmpReader;

// The packet's wrappers, RDF's arrays and XML's own attributes carry no meaning of their own.
static bool is_syntax(const char *name) {
    return xmp_name_is(name, XMP_RDF "|") || xmp_name_is(name, "adobe:ns:meta/|") ||
           xmp_name_is(name, "http://www.w3.org/XML/") || !strchr(name, '|');
}

static void on_namespace(void *self, const char *prefix, const char *uri) {
    (void)prefix;
    if (uri && strlen(uri) > XMP_MAX_NAMESPACE)
        XML_StopParser(((XmpReader *)self)->parser, XML_FALSE);
}

static void on_start(void *self, const char *name, const char **attributes) {
    XmpReader *reader = self;
    reader->depth++;
    reader->text.size = 0;
    reader->language[0] = '\0';
    if (!is_syntax(name))
        snprintf(reader->field, sizeof reader->field, "%s", name);
    if (!is_syntax(name) && !reader->property_depth) {
        reader->property_depth = reader->depth;
        snprintf(reader->property, sizeof reader->property, "%s", name);
    }
    for (; *attributes; attributes += 2) {
        if (xmp_name_is(attributes[0], "http://www.w3.org/XML/1998/namespace|lang|"))
            snprintf(reader->language, sizeof reader->language, "%s", attributes[1]);
        if (!is_syntax(attributes[0]) && *attributes[1])
            reader->visit(reader->self,
                          &(XmpValue){reader->property_depth ? reader->property : attributes[0],
                                      attributes[0], NULL, bytes_of_text(attributes[1])});
    }
}

static void on_end(void *self, const char *name) {
    (void)name;
    XmpReader *reader = self;
    Bytes text = blob_bytes(&reader->text);
    while (text.size > 0 && isspace(text.data[0]))
        text = bytes_after(text, 1);
    if (reader->property_depth && text.size > 0)
        reader->visit(reader->self, &(XmpValue){reader->property, reader->field,
                                                *reader->language ? reader->language : NULL, text});
    reader->text.size = 0;
    if (reader->property_depth == reader->depth--)
        reader->property_depth = 0;
}

static void on_text(void *self, const char *text, int length) {
    XmpReader *reader = self;
    if (!blob_append(&reader->text, (Bytes){(const uint8_t *)text, length}, reader->error))
        XML_StopParser(reader->parser, XML_FALSE);
}

bool xmp_visit(Bytes xmp, XmpVisitor *visit, void *self, Error *error) {
    // XMP has no document type, and entities could multiply its size.
    if (xmp.size == 0 || bytes_contain(xmp, LITERAL("<!DOCTYPE")))
        return true;
    errno = 0;
    XmpReader reader = {XML_ParserCreateNS("UTF-8", '|'), visit, self, .error = error};
    if (!reader.parser)
        return FAIL_MEMORY(error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetReturnNSTriplet(reader.parser, XML_TRUE);
    XML_SetStartNamespaceDeclHandler(reader.parser, on_namespace);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_Parse(reader.parser, (const char *)xmp.data, (int)xmp.size, XML_TRUE);
    bool ok = errno != ENOMEM;
    XML_ParserFree(reader.parser);
    blob_free(&reader.text);
    return ok || FAIL_MEMORY(error);
}

bool metadata_visit_xmp(const Metadata *metadata, XmpVisitor *visit, void *self, Error *error) {
    return xmp_visit(blob_bytes(&metadata->xmp), visit, self, error) &&
           xmp_visit(blob_bytes(&metadata->xmp_extension), visit, self, error);
}
