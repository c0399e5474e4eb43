// Buffered bytes from a file or a pipe. Readers take only what they use, so that images can
// follow each other, and a read never waits for more than was asked for.
#pragma once

#include "base/error.h"
#include "base/util.h"

typedef struct Source Source;

#define SOURCE_MAX_PEEK (64 * KIB)
#define SOURCE_TRUNCATED "the file is truncated"

// A NULL path is standard input.
Source *source_open(const char *path, Error *error);
void source_close(Source *source);

// The unread bytes in the buffer: at least `wanted`, unless the input ended or failed.
// They stay valid until the next peek or read.
Bytes source_peek(Source *source, size_t wanted);

// Consumes `size` of the bytes that were peeked.
void source_skip(Source *source, size_t size);

// Skips spaces and zeros, with which images are padded. Returns whether anything follows.
bool source_skip_padding(Source *source);

// How many bytes have been taken in all.
uint64_t source_taken(const Source *source);

bool source_read(Source *source, void *data, size_t size, Error *error);

// Copies bytes from `offset` past the next unread one, without taking any. `found` says whether
// the input reaches that far. What a pipe gives meanwhile waits in a temporary file.
bool source_look_ahead(Source *source, uint64_t offset, void *data, size_t size, bool *found,
                       Error *error);

// Lets a pipe be rewound, by copying it to a temporary file as it is read. Call it before the first
// read.
bool source_keep(Source *source, Error *error);

// Goes back to where the source was opened. It must be a file, or a pipe that is being copied for
// this purpose.
bool source_rewind(Source *source, Error *error);

// Makes a pipe behave as a file from its next unread byte on, by reading all of it into a temporary
// file. It does nothing to a file.
bool source_make_seekable(Source *source, Error *error);

// For a file or a source that was made seekable: goes to where source_taken() gives `taken`.
bool source_seek(Source *source, uint64_t taken, Error *error);

// How many bytes of a file are still unread; -1 for a pipe.
int64_t source_left(const Source *source);

// Returns whether both sources are files whose unread bytes are equal.
bool sources_are_equal(Source *a, Source *b);

// Explains a short peek: reports the read error, or else that the file is truncated. Returns false.
bool source_fail(const Source *source, Error *error);
bool source_has_failed(const Source *source);
