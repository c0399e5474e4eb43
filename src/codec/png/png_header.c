#include "codec/png/png_header.h"

#include "base/memory.h"
#include "codec/png/png_chunk.h"

#include <math.h>
#include <stdio.h>
#include <zlib.h>

enum { COLOR_TYPE_INDEXED = 3 };

// Builds chunks one after another. Once a call has failed, the later ones do nothing.
typedef struct {
    Blob *header;
    Blob data; // of the chunk being built
    bool ok;
    Error *error;
} ChunkBuilder;

bool png_append_chunk(Blob *file, const char *type, Bytes data, Error *error) {
    uint8_t *chunk = blob_extend(file, CHUNK_HEAD + data.size + CHUNK_TAIL, error);
    if (chunk && data.size > 0)
        memcpy(chunk + CHUNK_HEAD, data.data, data.size);
    return chunk && chunk_frame(chunk, type, data.size);
}

static void put(ChunkBuilder *builder, Bytes bytes) {
    builder->ok = builder->ok && blob_append(&builder->data, bytes, builder->error);
}

static void put_byte(ChunkBuilder *builder, uint8_t value) {
    put(builder, (Bytes){&value, 1});
}

static void put_number(ChunkBuilder *builder, uint32_t value) {
    uint8_t bytes[4];
    store_be32(bytes, value);
    put(builder, (Bytes){bytes, sizeof bytes});
}

static void put_deflated(ChunkBuilder *builder, Bytes bytes) {
    uLongf size = compressBound(bytes.size);
    size_t start = builder->data.size;
    uint8_t *room = builder->ok ? blob_extend(&builder->data, size, builder->error) : NULL;
    builder->ok = room && (compress(room, &size, bytes.data, bytes.size) == Z_OK ||
                           FAIL_MEMORY(builder->error));
    builder->data.size = builder->ok ? start + size : start;
}

// A chunk that got no data is left out.
static void end_chunk(ChunkBuilder *builder, const char *type) {
    if (builder->ok && builder->data.size > 0)
        builder->ok =
            png_append_chunk(builder->header, type, blob_bytes(&builder->data), builder->error);
    builder->data.size = 0;
}

static void add_color(ChunkBuilder *builder, const ColorSpace *color) {
    put(builder, (Bytes){color->cicp, color->has_cicp ? sizeof color->cicp : 0});
    end_chunk(builder, "cICP");
    if (color->icc.size > 0) {
        put(builder, LITERAL("ICC profile\0\0"));
        put_deflated(builder, blob_bytes(&color->icc));
    } else if (color->has_srgb_chunk) {
        put_byte(builder, color->srgb_intent);
    }
    end_chunk(builder, color->icc.size > 0 ? "iCCP" : "sRGB");
    if (color->gamma)
        put_number(builder, color->gamma);
    end_chunk(builder, "gAMA");
    for (int i = 0; color->chromaticities[1] && i < 8; i++)
        put_number(builder, color->chromaticities[i]);
    end_chunk(builder, "cHRM");
}

static void add_density(ChunkBuilder *builder, Density density) {
    double scale = density.is_per_inch ? 1 / METRES_PER_INCH : 1;
    if (density.x <= 0 || density.y <= 0)
        return;
    put_number(builder, (uint32_t)lround(CLAMP(density.x * scale, 1, INT_MAX)));
    put_number(builder, (uint32_t)lround(CLAMP(density.y * scale, 1, INT_MAX)));
    put_byte(builder, density.is_per_inch);
    end_chunk(builder, "pHYs");
}

static void add_text(ChunkBuilder *builder, const char *keyword, Bytes language, Bytes value) {
    if (value.size == 0)
        return;
    put(builder, (Bytes){(const uint8_t *)keyword, strlen(keyword) + 1});
    if (language.size > 0)
        put(builder, LITERAL("\0\0")); // not compressed
    put(builder, language);
    put(builder, value);
    end_chunk(builder, language.size > 0 ? "iTXt" : "tEXt");
}

// PNG has no chunk for it. ExifTool and ImageMagick read this form.
static void add_iptc(ChunkBuilder *builder, Bytes resources) {
    if (resources.size == 0)
        return;
    char text[32];
    put(builder, LITERAL(RAW_PROFILE "iptc\0"));
    snprintf(text, sizeof text, "\niptc\n%8zu\n", resources.size);
    put(builder, bytes_of_text(text));
    for (size_t i = 0; i < resources.size; i++) {
        snprintf(text, sizeof text, "%02x%s", resources.data[i],
                 i % 36 == 35 || i == resources.size - 1 ? "\n" : "");
        put(builder, bytes_of_text(text));
    }
    end_chunk(builder, "tEXt");
}

bool png_append_metadata(const ImageInfo *info, Blob *file, Error *error) {
    ChunkBuilder builder = {.header = file, .ok = true, .error = error};
    add_color(&builder, &info->color);

    const Metadata *metadata = &info->metadata;
    add_density(&builder, metadata->density);
    put(&builder, blob_bytes(&metadata->exif));
    end_chunk(&builder, "eXIf");
    add_text(&builder, XMP_KEYWORD, LITERAL("\0\0"), blob_bytes(&metadata->xmp));
    add_iptc(&builder, blob_bytes(&metadata->photoshop));
    for (size_t i = 0; metadata_text(metadata, i); i++) {
        const Text *text = metadata_text(metadata, i);
        add_text(&builder, text->keyword, blob_bytes(&text->language), blob_bytes(&text->value));
    }
    blob_free(&builder.data);
    return builder.ok;
}

bool png_header_build(const ImageInfo *info, Bytes palette, Blob *header, Error *error) {
    int color_type = (info->format.colors == 3 ? 2 : 0) | (info->format.alpha ? 4 : 0);
    uint8_t data[IHDR_BYTES] = {
        [IHDR_DEPTH] = (uint8_t)info->format.depth,
        [IHDR_COLOR_TYPE] = palette.size > 0 ? COLOR_TYPE_INDEXED : color_type,
        [IHDR_INTERLACE] = info->coding.is_interlaced,
    };
    store_be32(data, info->width);
    store_be32(data + 4, info->height);
    return blob_append(header, PNG_SIGNATURE, error) &&
           png_append_chunk(header, "IHDR", (Bytes){data, sizeof data}, error) &&
           png_append_metadata(info, header, error) &&
           (palette.size == 0 || png_append_chunk(header, "PLTE", palette, error)) &&
           blob_append(header, blob_bytes(&info->metadata.chunks.before_pixels), error);
}

bool png_finish_file(Sink *sink, Bytes last_chunks, Error *error) {
    uint8_t end[CHUNK_HEAD + CHUNK_TAIL];
    return (last_chunks.size == 0 || sink_write(sink, last_chunks.data, last_chunks.size, error)) &&
           sink_write(sink, end, chunk_frame(end, "IEND", 0), error);
}
