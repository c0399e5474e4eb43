// Each file here is a libFuzzer target; `./dev fuzz` runs them.
#pragma once

#include "job/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void ignore_warning(const Error *warning) {
    (void)warning;
}

// Converts the bytes as a file. Their number picks the output format and the metadata to keep.
static inline void convert_bytes(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"png", "jpeg", "pam", "pgm"};
    Error error;
    char path[32];
    int fd = memfd_create("input", 0);
    if (write(fd, data, size) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    Settings settings = {
        .format = format_named(formats[size % 4], &error),
        .metadata = size % 3 ? METADATA_ALL : METADATA_SAFE,
        .first_frame = size % 5 == 0,
        .salvages = size % 7 < 3,
        .warn = ignore_warning,
        .max_pixels = 30000,
        .workers = 1,
    };
    Job job = {
        .settings = &settings, .input = path, .output = "/dev/null", .output_is_stream = true};
    if (!job_run(&job, NULL, &error) && error.kind != ERROR_IMAGE)
        abort();
    close(fd);
}

// Release with free().
static inline char *text_of(const uint8_t *data, size_t size) {
    return strndup((const char *)data, size);
}
