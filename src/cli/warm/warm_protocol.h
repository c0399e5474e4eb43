// The protocol between a client under `fragfx warm` and a server of the pool.
//
// Each server listens at a name of its own while it is idle. A client sends a request, the server
// answers that it takes the job, and later sends its exit code. Until that first answer nothing has
// been done, so the client can still do the work itself.
#pragma once

#include "base/blob.h"

// This environment variable holds the pool's name.
#define WARM_VARIABLE "FRAGFX_WARM"

// A job gets its client's descriptors at their own numbers, which a server keeps free below this.
enum { WARM_DESCRIPTORS = 256, MAX_WARM_SERVERS = 8 };

// A client may have this many descriptors open, and one message carries them all.
enum { MAX_PASSED_DESCRIPTORS = 64 };

typedef struct {
    uint32_t compatibility_key_size, words_size; // these follow, the words each with its NUL
    uint32_t umask;
    uint32_t descriptor_count;
    int32_t numbers[MAX_PASSED_DESCRIPTORS]; // of the descriptors; AT_FDCWD for the working folder
} WarmRequest;

// These return a socket, or -1. The two ends of a link belong to one user.
int warm_listen(const char *pool, int server);
int warm_accept(int listener);
int warm_connect(const char *pool, int server);

bool warm_send(int link, const void *data, size_t size);
bool warm_receive(int link, void *data, size_t size);

bool warm_send_request(int link, const WarmRequest *request, const int *descriptors);
bool warm_receive_request(int link, WarmRequest *request, int descriptors[MAX_PASSED_DESCRIPTORS]);

// The compatibility key describes everything that a job's result may depend on and that cannot be
// sent to a server: the program, its privileges, its resource limits and the drivers' settings. A
// server accepts only jobs whose key equals its own.
bool warm_compatibility_key(Blob *compatibility_key);
