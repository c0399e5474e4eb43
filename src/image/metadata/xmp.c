#include "image/metadata/xmp.h"

#include "base/memory.h"
#include "image/metadata/encoded_data.h"

#include <errno.h>
#include <expat.h>
#include <stdio.h>

// Expat names things "NAMESPACE|local|prefix".
#define SEPARATOR '|'
#define ADOBE "http://ns.adobe.com/"

enum { MAX_DEPTH = 256 };

// These properties are embedded pictures, or point to pictures that followed the first in its file.
static const char *const dropped[] = {
    ADOBE "xap/1.0/|Thumbnails|",
    ADOBE "xap/1.0/|PageInfo|",
    ADOBE "xap/1.0/g/img/|",
    ADOBE "hdr-gain-map/",
    "http://ns.apple.com/HDRGainMap/",
    "http://ns.apple.com/pixeldatainfo/",
    XMP_GOOGLE "1.0/image/",
    XMP_GOOGLE "1.0/depthmap/",
    XMP_GOOGLE "1.0/audio/",
    XMP_GOOGLE "1.0/container/",
    XMP_GOOGLE "dd/",
    XMP_GOOGLE "1.0/camera/|MotionPhoto",
    XMP_GOOGLE "1.0/camera/|MicroVideo",
};

typedef struct {
    XML_Parser parser;
    PictureChanges changes;
    Blob output;
    Blob declarations; // of namespaces, for the next element
    Blob text;         // since the last tag
    int depth;
    int dropped_depth;      // of the element being left out, or 0
    size_t after_start_tag; // the output's size just then
    bool has_changed;
    bool out_of_memory;
    Error *error;
} Rewriter;

static void put(Rewriter *rewriter, Blob *blob, Bytes bytes) {
    rewriter->out_of_memory |= !blob_append(blob, bytes, rewriter->error);
}

static void put_escaped(Rewriter *rewriter, Blob *blob, const char *text, bool in_attribute) {
    for (;;) {
        size_t plain = strcspn(text, in_attribute ? "&<>\r\"\n\t" : "&<>\r");
        put(rewriter, blob, (Bytes){(const uint8_t *)text, plain});
        text += plain;
        if (!*text)
            return;
        char reference[8];
        snprintf(reference, sizeof reference, "&#%d;", *text++);
        put(rewriter, blob, bytes_of_text(reference));
    }
}

static void put_name(Rewriter *rewriter, const char *name) {
    const char *local = strchr(name, SEPARATOR);
    local = local ? local + 1 : name;
    const char *prefix = strchr(local, SEPARATOR);
    if (prefix) {
        put(rewriter, &rewriter->output, bytes_of_text(prefix + 1));
        put(rewriter, &rewriter->output, LITERAL(":"));
    }
    put(rewriter, &rewriter->output, (Bytes){(const uint8_t *)local, strcspn(local, "|")});
}

static void put_quoted(Rewriter *rewriter, Blob *blob, const char *value) {
    put(rewriter, blob, LITERAL("=\""));
    put_escaped(rewriter, blob, value, true);
    put(rewriter, blob, LITERAL("\""));
}

static bool is_dropped(const Rewriter *rewriter, const char *name) {
    for (int i = 0; i < COUNT(dropped); i++)
        if (xmp_name_is(name, dropped[i]))
            return true;
    if (xmp_name_is(name, ADOBE "xmp/note/|HasExtendedXMP|"))
        return rewriter->changes.loses_xmp_extension;
    return rewriter->changes.made_srgb && (xmp_name_is(name, ADOBE "photoshop/1.0/|ICCProfile|") ||
                                           xmp_name_is(name, ADOBE "photoshop/1.0/|ColorMode|"));
}

// Returns `value`, or its updated value, which is written into `number`.
static const char *updated(Rewriter *rewriter, const char *name, const char *value,
                           char number[16]) {
    int now = 0;
    if (xmp_name_is(name, ADOBE "tiff/1.0/|Orientation|"))
        now = MAX(rewriter->changes.orientation, 1);
    if (xmp_name_is(name, ADOBE "tiff/1.0/|ImageWidth|") ||
        xmp_name_is(name, ADOBE "exif/1.0/|PixelXDimension|"))
        now = rewriter->changes.width;
    if (xmp_name_is(name, ADOBE "tiff/1.0/|ImageLength|") ||
        xmp_name_is(name, ADOBE "exif/1.0/|PixelYDimension|"))
        now = rewriter->changes.height;
    snprintf(number, 16, "%d", now);
    rewriter->has_changed |= now && strcmp(number, value) != 0;
    return now ? number : value;
}

static void flush_text(Rewriter *rewriter, const char *name) {
    char number[16];
    bool is_encoded = holds_encoded_data(blob_bytes(&rewriter->text));
    rewriter->has_changed |= is_encoded;
    if (rewriter->text.size > 0 && !is_encoded)
        put_escaped(rewriter, &rewriter->output,
                    updated(rewriter, name, (const char *)rewriter->text.data, number), false);
    rewriter->text.size = 0;
}

static void on_namespace(void *self, const char *prefix, const char *uri) {
    Rewriter *rewriter = self;
    if (uri && strlen(uri) > XMP_MAX_NAMESPACE)
        XML_StopParser(rewriter->parser, XML_FALSE);
    put(rewriter, &rewriter->declarations, prefix ? LITERAL(" xmlns:") : LITERAL(" xmlns"));
    put(rewriter, &rewriter->declarations, bytes_of_text(prefix ? prefix : ""));
    put_quoted(rewriter, &rewriter->declarations, uri ? uri : "");
}

static void write_start_tag(Rewriter *rewriter, const char *name, const char **attributes) {
    put(rewriter, &rewriter->output, LITERAL("<"));
    put_name(rewriter, name);
    put(rewriter, &rewriter->output, blob_bytes(&rewriter->declarations));
    for (; *attributes; attributes += 2) {
        char number[16];
        if (is_dropped(rewriter, attributes[0]) ||
            holds_encoded_data(bytes_of_text(attributes[1]))) {
            rewriter->has_changed = true;
            continue;
        }
        put(rewriter, &rewriter->output, LITERAL(" "));
        put_name(rewriter, attributes[0]);
        put_quoted(rewriter, &rewriter->output,
                   updated(rewriter, attributes[0], attributes[1], number));
    }
    put(rewriter, &rewriter->output, LITERAL(">"));
    rewriter->after_start_tag = rewriter->output.size;
}

static void write_end_tag(Rewriter *rewriter, const char *name) {
    if (rewriter->output.size == rewriter->after_start_tag && !rewriter->out_of_memory) {
        rewriter->output.size--;
        put(rewriter, &rewriter->output, LITERAL("/>"));
        return;
    }
    put(rewriter, &rewriter->output, LITERAL("</"));
    put_name(rewriter, name);
    put(rewriter, &rewriter->output, LITERAL(">"));
}

static void on_start(void *self, const char *name, const char **attributes) {
    Rewriter *rewriter = self;
    flush_text(rewriter, "");
    if (++rewriter->depth > MAX_DEPTH)
        XML_StopParser(rewriter->parser, XML_FALSE);
    if (!rewriter->dropped_depth && is_dropped(rewriter, name))
        rewriter->dropped_depth = rewriter->depth;
    if (!rewriter->dropped_depth)
        write_start_tag(rewriter, name, attributes);
    rewriter->has_changed |= rewriter->dropped_depth > 0;
    rewriter->declarations.size = 0;
}

static void on_end(void *self, const char *name) {
    Rewriter *rewriter = self;
    if (!rewriter->dropped_depth) {
        flush_text(rewriter, name);
        write_end_tag(rewriter, name);
    }
    if (rewriter->dropped_depth == rewriter->depth--)
        rewriter->dropped_depth = 0;
    // Writers pad the packet with anything, NULs included.
    if (rewriter->depth == 0)
        XML_StopParser(rewriter->parser, XML_TRUE);
}

static void on_text(void *self, const char *text, int length) {
    Rewriter *rewriter = self;
    if (!rewriter->dropped_depth)
        put(rewriter, &rewriter->text, (Bytes){(const uint8_t *)text, length});
}

// XMP has no document type, and entities could multiply its size.
static void on_doctype(void *self, const char *name, const char *system, const char *public,
                       int internal) {
    (void)name, (void)system, (void)public, (void)internal;
    XML_StopParser(((Rewriter *)self)->parser, XML_FALSE);
}

bool xmp_rewrite(Blob *xmp, PictureChanges changes, Error *error) {
    if (xmp->size == 0)
        return true;
    errno = 0; // Expat takes some failed allocations for bad XML
    XML_Parser parser = XML_ParserCreateNS(NULL, SEPARATOR);
    if (!parser)
        return FAIL_MEMORY(error);
    Rewriter rewriter = {.parser = parser, .changes = changes, .error = error};
    XML_SetUserData(parser, &rewriter);
    XML_SetReturnNSTriplet(parser, XML_TRUE);
    XML_SetStartNamespaceDeclHandler(parser, on_namespace);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    put(&rewriter, &rewriter.output, LITERAL(XMP_PACKET_START));
    size_t opening = rewriter.output.size;
    bool is_whole =
        XML_Parse(parser, (const char *)xmp->data, (int)xmp->size, XML_TRUE) != XML_STATUS_ERROR &&
        rewriter.output.size > opening;
    put(&rewriter, &rewriter.output, LITERAL(XMP_PACKET_END));
    bool ok = !rewriter.out_of_memory && errno != ENOMEM;
    XML_ParserFree(parser);
    blob_free(&rewriter.declarations);
    blob_free(&rewriter.text);
    // The original packet is kept if possible, because it is known to fit its file. Its XML
    // comments have not been checked for encoded data yet.
    if (rewriter.has_changed || holds_encoded_data(blob_bytes(xmp)) ||
        memchr(xmp->data, 0, xmp->size)) {
        Blob original = *xmp;
        *xmp = rewriter.output;
        rewriter.output = original;
    }
    blob_free(&rewriter.output);
    if (!is_whole)
        blob_free(xmp);
    return ok || FAIL_MEMORY(error);
}
