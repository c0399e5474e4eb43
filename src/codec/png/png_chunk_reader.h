// Takes a PNG's chunks from a source, checks their CRCs, and decides what damage is forgiven.
#pragma once

#include "base/blob.h"
#include "base/source.h"
#include "codec/png/png_chunk.h"

// Set the first two members, and start with the rest zero.
typedef struct {
    Source *source;
    Error *warning; // as for png_salvage()

    uint8_t head[CHUNK_HEAD]; // of the current chunk
    bool is_open;             // its CRC is still to be read
    uint32_t left;            // of its data
    uint32_t crc;
} ChunkReader;

// Decides whether reading goes on after `error`. Damage is forgiven if there is a `warning`, which
// keeps the first such message; without one, the error is made to point to --salvage.
bool png_salvage(Error *warning, Error *error);

// Reads up to the first IDAT, which becomes the current chunk. `header` gets what libpng needs of
// that: the signature, the critical chunks, tRNS and the head of an IDAT.
bool chunk_reader_start(ChunkReader *reader, Blob *header, Error *error);

// Takes the next bytes of the chunk's data, which are valid until the source is used again.
bool chunk_reader_take(ChunkReader *reader, Bytes *data, Error *error);

// Appends the rest of the chunk's data.
bool chunk_reader_load(ChunkReader *reader, Blob *data, Error *error);

// Skips the rest of the chunk, and checks its CRC if pixels depend on it.
bool chunk_reader_end(ChunkReader *reader, Error *error);

// Ends the chunk, and makes the next one current.
bool chunk_reader_next(ChunkReader *reader, Error *error);

// Ends the chunk that held the last pixels, and skips what follows up to the end of IEND. Damage
// there costs no pixel, so it only ends the skipping.
bool chunk_reader_finish(ChunkReader *reader, Error *error);
