// Turns libjpeg's errors, and its warnings of lost pixels, into an Error and a longjmp.
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

// The numbers of the messages depend on the version that jpeglib.h defines, so it must come first.
#include <jerror.h>

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    Error *error;
    // Optional: gets each warning as the error, and returns whether libjpeg may go on.
    bool (*forgives)(j_common_ptr codec);
} JpegFailure;

struct jpeg_error_mgr *jpeg_failure_init(JpegFailure *failure);

// Jumps out of libjpeg, with the error that the caller has set.
_Noreturn void jpeg_failure_escape(JpegFailure *failure);

// Starts each function that calls libjpeg; that function returns false if the library fails.
#define JPEG_CATCH(failure, into)                                                                  \
    do {                                                                                           \
        (failure).error = (into);                                                                  \
        if (setjmp((failure).escape))                                                              \
            return false;                                                                          \
    } while (0)
