#include "codec/webp/webp_chunks.h"

#include <ctype.h>
#include <webp/mux_types.h>

enum { RIFF_HEAD = 12, CHUNK_HEAD = 8 };

// The size of a chunk, including its header and its padding.
static size_t chunk_size(const uint8_t *chunk) {
    return CHUNK_HEAD + roundup((size_t)__builtin_bswap32(load_be32(chunk + 4)), 2);
}

static void set_chunk_size(uint8_t *chunk, size_t size) {
    store_be32(chunk + 4, __builtin_bswap32((uint32_t)(size - CHUNK_HEAD)));
}

static bool is_among(const uint8_t *chunk, const char *types) {
    for (; *types; types += 4)
        if (memcmp(chunk, types, 4) == 0)
            return true;
    return false;
}

void webp_close_truncated(Blob *file) {
    size_t end = RIFF_HEAD;
    while (end + CHUNK_HEAD <= file->size && chunk_size(file->data + end) <= file->size - end)
        end += chunk_size(file->data + end);
    if (end + CHUNK_HEAD <= file->size && is_among(file->data + end, "VP8 VP8L")) {
        set_chunk_size(file->data + end, (file->size - end) / 2 * 2);
        end += chunk_size(file->data + end);
    }
    set_chunk_size(file->data, file->size = end);
}

void webp_strip(Blob *file) {
    size_t kept = RIFF_HEAD;
    for (size_t at = RIFF_HEAD, size = 0; at + CHUNK_HEAD < file->size; at += size) {
        uint8_t *chunk = file->data + at;
        size = MIN(chunk_size(chunk), file->size - at);
        // The muxer checks the flags against the chunks, then sets them anew. It allows this one.
        if (is_among(chunk, "VP8X"))
            chunk[CHUNK_HEAD] = (chunk[CHUNK_HEAD] & ANIMATION_FLAG) | ALPHA_FLAG;
        bool ends_still = is_among(chunk, "VP8 VP8L");
        if (ends_still || is_among(chunk, "VP8XALPHANIMANMF")) {
            memmove(file->data + kept, chunk, size);
            kept += size;
        }
        if (ends_still)
            break;
    }
    set_chunk_size(file->data, file->size = kept);
}

bool webp_find_extras(Bytes file, Extras *extras, Error *error) {
    for (Bytes rest = bytes_after(file, RIFF_HEAD);
         rest.size >= CHUNK_HEAD && isalnum(rest.data[0]) && chunk_size(rest.data) <= rest.size;
         rest = bytes_after(rest, chunk_size(rest.data))) {
        // PSAI is the metadata that Photoshop adds to every file.
        if (is_among(rest.data, "VP8 VP8LVP8XALPHANIMANMFICCPEXIFXMP PSAI"))
            continue;
        extras_note_chunk(extras, rest.data);
        if (!blob_append(&extras->segments, (Bytes){rest.data, chunk_size(rest.data)}, error))
            return false;
    }
    return true;
}

void webp_extend(uint8_t *file, size_t size) {
    set_chunk_size(file, chunk_size(file) + size);
}
