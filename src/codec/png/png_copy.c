// Keeps a PNG's picture chunks byte for byte, and with them its palette, depth and interlacing.
#include "codec/png/png_copy.h"

#include "codec/formats.h"
#include "codec/png/png_chunk.h"
#include "codec/png/png_header.h"

// The source is read a second time, so it must be a file.
bool png_can_copy(const Reader *reader, View view) {
    return source_left(reader->source) >= 0 &&
           view_equals(view, view_whole(reader->info.width, reader->info.height));
}

bool png_copy(Reader *reader, View view, Blob *file, Error *error) {
    (void)view;
    if (!reader_verify(reader, error))
        return false;
    size_t size = source_taken(reader->source);
    uint8_t *data = blob_extend(file, size, error);
    return data && source_rewind(reader->source, error) &&
           source_read(reader->source, data, size, error);
}

// Takes a whole chunk from `rest`. The chunks end at IEND, or at damage that the reader forgave.
static bool take_chunk(Bytes *rest, Bytes *chunk) {
    if (rest->size < CHUNK_HEAD || !chunk_head_is_valid(rest->data) || chunk_is(rest->data, "IEND"))
        return false;
    *chunk = (Bytes){rest->data, (size_t)load_be32(rest->data) + CHUNK_HEAD + CHUNK_TAIL};
    if (chunk->size > rest->size)
        return false;
    *rest = bytes_after(*rest, chunk->size);
    return true;
}

static bool stays(const uint8_t *chunk, const Metadata *metadata) {
    return chunk_is_among(chunk, PICTURE_CHUNKS) ||
           (metadata->chunks.are_kept && !chunk_is_among(chunk, METADATA_CHUNKS " " STALE_CHUNKS) &&
            chunk_is_intact(chunk));
}

static bool write_metadata(const ImageInfo *info, const Extras *extras, Sink *sink, Error *error) {
    Blob chunks = {0};
    bool ok = png_append_metadata(info, &chunks, error) &&
              blob_append(&chunks, blob_bytes(&extras->segments), error) &&
              (chunks.size == 0 || sink_write(sink, chunks.data, chunks.size, error));
    blob_free(&chunks);
    return ok;
}

bool png_remux(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink, Error *error) {
    Bytes rest = bytes_after(file, PNG_SIGNATURE.size);
    bool ok = sink_write(sink, PNG_SIGNATURE.data, PNG_SIGNATURE.size, error);
    for (Bytes chunk; ok && take_chunk(&rest, &chunk);)
        if (stays(chunk.data, &info->metadata))
            ok = sink_write(sink, chunk.data, chunk.size, error) &&
                 (!chunk_is(chunk.data, "IHDR") || write_metadata(info, extras, sink, error));
    return ok && png_finish_file(sink, (Bytes){0}, error);
}
