// A sink is the destination of an output's bytes. A file appears whole or not at all; standard
// output, a device or a named pipe is written as the bytes come. A file that is a mount point
// cannot be replaced, so it is overwritten once the new content is complete.
#pragma once

#include "base/blob.h"
#include "base/source.h"

#include <stdio.h>

typedef struct Sink Sink;

// A NULL path is standard output. A link is followed, and a file that is replaced keeps its
// permissions.
Sink *sink_open(const char *path, Error *error);

typedef struct {
    bool makes_folders;
    bool keeps_existing;  // if the file exists, even only by the commit, the bytes are discarded
    uint64_t fingerprint; // to stamp the file with, or 0
} SinkOptions;

Sink *sink_open_with(const char *path, SinkOptions options, Error *error);

// Makes the missing folders of `path` first.
Sink *sink_open_with_folders(const char *path, Error *error);

// Appends to `blob`, which is complete after the commit.
Sink *sink_open_blob(Blob *blob, Error *error);

bool sink_write(Sink *sink, const void *data, size_t size, Error *error);

// Replaces bytes that were written before. Only a sink for a file can do that.
bool sink_rewrite(Sink *sink, uint64_t offset, Bytes bytes, Error *error);

// Writes all that is left of `source`.
bool sink_copy(Sink *sink, Source *source, Error *error);

// Returns a stream for writing text to the sink. A failure to write is reported by the flush or the
// commit.
FILE *sink_stream(Sink *sink);

bool sink_flush(Sink *sink, Error *error);

// Gives the file its name. If `durably`, its bytes reach the disk first, so that a power cut cannot
// take both it and the file that it replaces.
bool sink_commit(Sink *sink, bool durably, Error *error);

// After the commit: whether the bytes were discarded, because the file exists.
bool sink_was_skipped(const Sink *sink);

// Discards the file unless it was committed.
void sink_close(Sink *sink);
