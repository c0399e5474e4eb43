#include "codec/png/png_chunk_reader.h"

#include "codec/png/png_header.h"
#include "codec/salvage.h"

enum { COLOR_TYPE_GRAY = 0, COLOR_TYPE_RGB = 2, COLOR_TYPE_PALETTE = 3 };

bool png_salvage(Error *warning, Error *error) {
    Bytes message = bytes_of_text(error->message);
    // A lack of memory or a failing disk says nothing about the file.
    if (!bytes_start_with(message, LITERAL(PNG_DAMAGE)) &&
        !bytes_start_with(message, LITERAL(SOURCE_TRUNCATED)))
        return false;
    if (warning && !warning->message[0])
        *warning = *error;
    if (!warning)
        salvage_add_hint(error);
    return warning != NULL;
}

bool chunk_reader_take(ChunkReader *reader, Bytes *data, Error *error) {
    *data = source_peek(reader->source, 1);
    data->size = MIN(data->size, reader->left);
    source_skip(reader->source, data->size);
    reader->left -= (uint32_t)data->size;
    reader->crc = crc32_gzip_refl(reader->crc, data->data, data->size);
    return data->size > 0 || source_fail(reader->source, error);
}

bool chunk_reader_load(ChunkReader *reader, Blob *data, Error *error) {
    for (Bytes part; reader->left > 0;)
        if (!chunk_reader_take(reader, &part, error) || !blob_append(data, part, error))
            return false;
    return true;
}

static bool is_critical(const uint8_t *head) {
    return isupper(head[4]);
}

static bool skip_to_end(ChunkReader *reader, bool *is_intact, Error *error) {
    reader->is_open = false;
    for (Bytes part; reader->left > 0;)
        if (!chunk_reader_take(reader, &part, error))
            return false;
    uint8_t tail[CHUNK_TAIL];
    if (!source_read(reader->source, tail, sizeof tail, error))
        return false;
    *is_intact = load_be32(tail) == reader->crc;
    return true;
}

bool chunk_reader_end(ChunkReader *reader, Error *error) {
    bool is_intact = true;
    if (reader->is_open && !skip_to_end(reader, &is_intact, error))
        return false;
    if (is_intact || !(is_critical(reader->head) || chunk_is_among(reader->head, "tRNS fcTL fdAT")))
        return true;
    return PNG_DAMAGED(error, "%.4s: CRC error", (const char *)reader->head + 4) ||
           png_salvage(reader->warning, error);
}

// Bytes that are no chunk stay in the source, as they may be the next image of a stream.
static bool begin_chunk(ChunkReader *reader, Error *error) {
    Bytes next = source_peek(reader->source, CHUNK_HEAD);
    if (next.size < CHUNK_HEAD)
        return source_fail(reader->source, error);
    if (!chunk_head_is_valid(next.data))
        return PNG_DAMAGED(error, "invalid chunk");
    memcpy(reader->head, next.data, CHUNK_HEAD);
    source_skip(reader->source, CHUNK_HEAD);
    reader->is_open = true;
    reader->left = chunk_is(reader->head, "IEND") ? 0 : load_be32(reader->head);
    reader->crc = crc32_gzip_refl(0, reader->head + 4, 4);
    return true;
}

bool chunk_reader_next(ChunkReader *reader, Error *error) {
    return chunk_reader_end(reader, error) && begin_chunk(reader, error);
}

// A wrong length must not swallow the later images of a stream.
static bool is_all_there(const ChunkReader *reader, Error *error) {
    uint8_t last = 0;
    bool found = false;
    return source_look_ahead(reader->source, (uint64_t)reader->left + CHUNK_TAIL - 1, &last, 1,
                             &found, error) &&
           found;
}

bool chunk_reader_finish(ChunkReader *reader, Error *error) {
    if (!chunk_is(reader->head, "IEND") && !chunk_reader_end(reader, error))
        return false;
    Error ignored;
    bool is_intact = true;
    while ((reader->is_open || begin_chunk(reader, &ignored)) && is_all_there(reader, &ignored) &&
           skip_to_end(reader, &is_intact, &ignored) && !chunk_is(reader->head, "IEND"))
        continue;
    return !source_has_failed(reader->source) || source_fail(reader->source, error);
}

typedef struct {
    Blob chunk;
    Blob transparency;
    int color_type;
    size_t palette_entries;
} HeaderChunks;

static bool keep_chunk(ChunkReader *reader, HeaderChunks *kept, Blob *header, Error *error) {
    if (chunk_is(reader->head, "tRNS") && kept->transparency.size == 0)
        return chunk_reader_load(reader, &kept->transparency, error);
    if (!is_critical(reader->head))
        return true;
    if (!chunk_is_among(reader->head, "IHDR PLTE"))
        return PNG_DAMAGED(error, "%.4s: unexpected before IDAT", (const char *)reader->head + 4);
    kept->chunk.size = 0;
    if (!chunk_reader_load(reader, &kept->chunk, error))
        return false;
    if (chunk_is(reader->head, "PLTE"))
        kept->palette_entries = kept->chunk.size / 3;
    else if (kept->chunk.size > IHDR_COLOR_TYPE)
        kept->color_type = kept->chunk.data[IHDR_COLOR_TYPE];
    return png_append_chunk(header, (const char *)reader->head + 4, blob_bytes(&kept->chunk),
                            error);
}

// libpng drops a tRNS that is too long or comes before PLTE. Browsers use as much of it as fits.
static bool add_transparency(const HeaderChunks *kept, Blob *header, Error *error) {
    size_t most = kept->color_type == COLOR_TYPE_PALETTE ? kept->palette_entries
                  : kept->color_type == COLOR_TYPE_RGB   ? 3 * sizeof(uint16_t)
                  : kept->color_type == COLOR_TYPE_GRAY  ? sizeof(uint16_t)
                                                         : 0;
    Bytes data = {kept->transparency.data, MIN(kept->transparency.size, most)};
    return data.size == 0 || png_append_chunk(header, "tRNS", data, error);
}

bool chunk_reader_start(ChunkReader *reader, Blob *header, Error *error) {
    uint8_t *signature = blob_extend(header, PNG_SIGNATURE.size, error);
    if (!signature || !source_read(reader->source, signature, PNG_SIGNATURE.size, error))
        return false;
    if (!bytes_start_with(blob_bytes(header), PNG_SIGNATURE))
        return PNG_DAMAGED(error, "its signature is wrong, as after a transfer in text mode");
    HeaderChunks kept = {0};
    bool ok = chunk_reader_next(reader, error);
    while (ok && !chunk_is(reader->head, "IDAT"))
        ok = keep_chunk(reader, &kept, header, error) && chunk_reader_next(reader, error);
    ok = ok && add_transparency(&kept, header, error) &&
         blob_append(header, LITERAL("\0\0\0\0IDAT"), error);
    blob_free(&kept.chunk);
    blob_free(&kept.transparency);
    return ok;
}
