// What a call under `fragfx warm` and a member of the pool say to each other.
//
// Each member listens at a name of its own while it is idle. A caller sends a request, the member
// answers that it takes the job, and later sends its exit code. Until that first answer nothing has
// been done, so the caller can still do the work itself.
#pragma once

#include "base/blob.h"

// It holds the pool's name.
#define WARM_VARIABLE "FRAGFX_WARM"

// A job gets its caller's descriptors at their own numbers, which a member keeps free below this.
enum { WARM_DESCRIPTORS = 256, MAX_WARM_MEMBERS = 8 };

// A caller may have so many open, and one message carries them.
enum { MAX_PASSED_DESCRIPTORS = 64 };

typedef struct {
    uint32_t circumstances_size, words_size; // these follow, the words each with its NUL
    uint32_t umask;
    uint32_t descriptor_count;
    int32_t numbers[MAX_PASSED_DESCRIPTORS]; // of the descriptors; AT_FDCWD for the working folder
} WarmRequest;

// These return a socket, or -1. The two ends of a link belong to one user.
int warm_listen(const char *pool, int member);
int warm_accept(int listener);
int warm_connect(const char *pool, int member);

bool warm_send(int link, const void *data, size_t size);
bool warm_receive(int link, void *data, size_t size);

bool warm_send_request(int link, const WarmRequest *request, const int *descriptors);
bool warm_receive_request(int link, WarmRequest *request, int descriptors[MAX_PASSED_DESCRIPTORS]);

// All that a job's result may depend on and that cannot be handed over: the program, its rights,
// its limits and the drivers' settings. A member takes only jobs whose circumstances are its own.
bool warm_circumstances(Blob *circumstances);
