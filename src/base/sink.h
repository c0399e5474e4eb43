// Where an image goes. A file appears whole or not at all; standard output, a device or a
// named pipe is written as the bytes come.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Sink Sink;

// A NULL path is standard output. A link is followed, and a file that is replaced keeps its
// permissions.
Sink *sink_open(const char *path, Error *error);
bool sink_write(Sink *sink, const void *data, size_t size, Error *error);

bool sink_flush(Sink *sink, Error *error);

// Gives the file its name. If `durably`, its bytes reach the disk first, so that a power cut cannot
// take both it and the file that it replaces.
bool sink_commit(Sink *sink, bool durably, Error *error);

// Discards the file unless it was committed.
void sink_close(Sink *sink);
