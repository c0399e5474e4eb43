// Where an image goes. A file appears whole or not at all; standard output, a device or a
// named pipe is written as the bytes come.
#pragma once

#include "base/blob.h"
#include "base/source.h"

#include <stdio.h>

typedef struct Sink Sink;

// A NULL path is standard output. A link is followed, and a file that is replaced keeps its
// permissions.
Sink *sink_open(const char *path, Error *error);

// Makes the missing folders of `path` first.
Sink *sink_open_with_folders(const char *path, Error *error);

// Appends to `blob`, which is complete after the commit.
Sink *sink_open_blob(Blob *blob, Error *error);

bool sink_write(Sink *sink, const void *data, size_t size, Error *error);

// Writes all that is left of `source`.
bool sink_copy(Sink *sink, Source *source, Error *error);

// For text. A failure to write shows in the flush or the commit.
FILE *sink_stream(Sink *sink);

bool sink_flush(Sink *sink, Error *error);

// Gives the file its name. If `durably`, its bytes reach the disk first, so that a power cut cannot
// take both it and the file that it replaces.
bool sink_commit(Sink *sink, bool durably, Error *error);

// Discards the file unless it was committed.
void sink_close(Sink *sink);
