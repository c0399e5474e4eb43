// The frame around a PNG chunk's data: its length and type before, and a CRC after.
#pragma once

#include "base/error.h"
#include "base/util.h"

#include <ctype.h>
#include <isa-l/crc.h>

#define PNG_SIGNATURE LITERAL("\x89PNG\r\n\x1A\n")
#define TEXT_CHUNKS "tEXt zTXt iTXt"
#define PICTURE_CHUNKS "IHDR PLTE tRNS IDAT acTL fcTL fdAT"
#define METADATA_CHUNKS "cICP iCCP sRGB gAMA cHRM pHYs eXIf " TEXT_CHUNKS
// Notes on the samples and the page, which programs add by themselves. Their loss is no reason to
// refuse a file.
#define HINT_CHUNKS "sBIT bKGD hIST sPLT tIME oFFs mDCV mDCv cLLI cLLi vpAg caNv"
// Apple's offsets into the file and ImageMagick's second orientation, which a rewrite makes wrong.
#define STALE_CHUNKS "iDOT orNT"
#define MAX_CHUNK_BYTES MIB // of the pixels that are written from one buffer
#define XMP_KEYWORD "XML:com.adobe.xmp"
#define RAW_PROFILE "Raw profile type "
#define METRES_PER_INCH 0.0254

enum { CHUNK_HEAD = 8, CHUNK_TAIL = 4, MAX_KEYWORD = 79 };

enum { IHDR_DEPTH = 8, IHDR_COLOR_TYPE = 9, IHDR_INTERLACE = 12, IHDR_BYTES = 13 };

// The chunks of an animation: fcTL and fdAT start with a number that counts both.
enum { ACTL_BYTES = 8, FCTL_BYTES = 26, SEQUENCE_BYTES = 4 };

#define PNG_DAMAGE "damaged PNG: "
#define PNG_DAMAGED(error, ...) FAIL(error, ERROR_IMAGE, PNG_DAMAGE __VA_ARGS__)

static inline bool chunk_is(const uint8_t *head, const char *type) {
    return memcmp(head + 4, type, 4) == 0;
}

static inline bool chunk_head_is_valid(const uint8_t *head) {
    return (load_be32(head) <= INT_MAX || chunk_is(head, "IEND")) && isalpha(head[4]) &&
           isalpha(head[5]) && isalpha(head[6]) && isalpha(head[7]);
}

// `types` are parted by spaces, and the chunk's is valid.
static inline bool chunk_is_among(const uint8_t *head, const char *types) {
    return bytes_contain(bytes_of_text(types), (Bytes){head + 4, 4});
}

static inline uint32_t chunk_crc(const uint8_t *chunk, size_t size) {
    return crc32_gzip_refl(0, chunk + 4, 4 + size);
}

static inline bool chunk_is_intact(const uint8_t *chunk) {
    size_t size = load_be32(chunk);
    return load_be32(chunk + CHUNK_HEAD + size) == chunk_crc(chunk, size);
}

// Frames the `size` bytes at chunk + CHUNK_HEAD. Returns the whole chunk's size.
static inline size_t chunk_frame(uint8_t *chunk, const char *type, size_t size) {
    store_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4); // NOLINT(bugprone-not-null-terminated-result)
    store_be32(chunk + CHUNK_HEAD + size, chunk_crc(chunk, size));
    return CHUNK_HEAD + size + CHUNK_TAIL;
}
