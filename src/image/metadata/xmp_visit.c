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
} Walk;

// The packet's wrappers, RDF's arrays and XML's own attributes carry no meaning of their own.
static bool is_syntax(const char *name) {
    return xmp_name_is(name, XMP_RDF "|") || xmp_name_is(name, "adobe:ns:meta/|") ||
           xmp_name_is(name, "http://www.w3.org/XML/") || !strchr(name, '|');
}

static void on_namespace(void *self, const char *prefix, const char *uri) {
    (void)prefix;
    if (uri && strlen(uri) > XMP_MAX_NAMESPACE)
        XML_StopParser(((Walk *)self)->parser, XML_FALSE);
}

static void on_start(void *self, const char *name, const char **attributes) {
    Walk *walk = self;
    walk->depth++;
    walk->text.size = 0;
    walk->language[0] = '\0';
    if (!is_syntax(name))
        snprintf(walk->field, sizeof walk->field, "%s", name);
    if (!is_syntax(name) && !walk->property_depth) {
        walk->property_depth = walk->depth;
        snprintf(walk->property, sizeof walk->property, "%s", name);
    }
    for (; *attributes; attributes += 2) {
        if (xmp_name_is(attributes[0], "http://www.w3.org/XML/1998/namespace|lang|"))
            snprintf(walk->language, sizeof walk->language, "%s", attributes[1]);
        if (!is_syntax(attributes[0]) && *attributes[1])
            walk->visit(walk->self,
                        &(XmpValue){walk->property_depth ? walk->property : attributes[0],
                                    attributes[0], NULL, bytes_of_text(attributes[1])});
    }
}

static void on_end(void *self, const char *name) {
    (void)name;
    Walk *walk = self;
    Bytes text = blob_bytes(&walk->text);
    while (text.size > 0 && isspace(text.data[0]))
        text = bytes_after(text, 1);
    if (walk->property_depth && text.size > 0)
        walk->visit(walk->self, &(XmpValue){walk->property, walk->field,
                                            *walk->language ? walk->language : NULL, text});
    walk->text.size = 0;
    if (walk->property_depth == walk->depth--)
        walk->property_depth = 0;
}

static void on_text(void *self, const char *text, int length) {
    Walk *walk = self;
    if (!blob_append(&walk->text, (Bytes){(const uint8_t *)text, length}, walk->error))
        XML_StopParser(walk->parser, XML_FALSE);
}

bool xmp_visit(Bytes xmp, XmpVisitor *visit, void *self, Error *error) {
    // XMP has no document type, and entities could multiply its size.
    if (xmp.size == 0 || bytes_contain(xmp, LITERAL("<!DOCTYPE")))
        return true;
    errno = 0;
    Walk walk = {XML_ParserCreateNS("UTF-8", '|'), visit, self, .error = error};
    if (!walk.parser)
        return FAIL_MEMORY(error);
    XML_SetUserData(walk.parser, &walk);
    XML_SetReturnNSTriplet(walk.parser, XML_TRUE);
    XML_SetStartNamespaceDeclHandler(walk.parser, on_namespace);
    XML_SetElementHandler(walk.parser, on_start, on_end);
    XML_SetCharacterDataHandler(walk.parser, on_text);
    XML_Parse(walk.parser, (const char *)xmp.data, (int)xmp.size, XML_TRUE);
    bool ok = errno != ENOMEM;
    XML_ParserFree(walk.parser);
    blob_free(&walk.text);
    return ok || FAIL_MEMORY(error);
}

bool metadata_visit_xmp(const Metadata *metadata, XmpVisitor *visit, void *self, Error *error) {
    return xmp_visit(blob_bytes(&metadata->xmp), visit, self, error) &&
           xmp_visit(blob_bytes(&metadata->xmp_extension), visit, self, error);
}
