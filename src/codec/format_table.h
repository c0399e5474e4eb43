// The table of all file formats, and the ways to find one in it.
#pragma once

#include "codec/format.h"

// These two find a format by its name or by a path's extension, in any letter case. A failure is an
// ERROR_USAGE that lists the formats.
const Format *format_named(const char *name, Error *error);
const Format *format_of_path(const char *path, Error *error);

// Whether files of `format` are read as `family`, as those of ppm are as pnm.
bool format_belongs_to(const Format *format, const Format *family);

// The format at `index` in the table, from 0; NULL past its end.
const Format *format_at(int index);

// The extension that a new file of this format gets.
const char *format_extension(const Format *format);

// The format whose signature `start` begins with, or NULL.
const Format *format_of_content(Bytes start);

// Whether `start` begins with a PNM's signature, which is the shortest of all.
bool has_pnm_signature(Bytes start);
