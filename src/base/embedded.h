// The files of shaders/, kernels/ and compare/report/page/, which the build puts into the program.
#pragma once

typedef struct {
    const char *name; // without folder or extension
    const char *text;
} EmbeddedFile;

// Each list is sorted by name, and ends with a NULL name.
extern const EmbeddedFile embedded_shaders[];
extern const EmbeddedFile embedded_kernels[];
extern const EmbeddedFile embedded_page[];
