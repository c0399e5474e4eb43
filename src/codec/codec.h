// Opens readers and writers for the file formats. Their failures are ERROR_IMAGE unless a comment
// says otherwise.
#pragma once

#include "codec/format.h"
#include "codec/format_table.h"

// Whether the file starts with an image's signature, even that of a kind that we cannot read.
bool file_is_image(const char *path);

// Picks the format by the source's first bytes, and reads the header.
Reader *reader_open(Source *source, const ReadOptions *options, Error *error);
// Opens the source as a file of `format`, whatever it starts with.
Reader *reader_open_as(const Format *format, Source *source, const ReadOptions *options,
                       Error *error);
// Opens a transparent image of this size, which counts as a PNG.
Reader *reader_open_blank(int width, int height, const ReadOptions *options, Error *error);
// Gives a blank image a colour. Call it before the first row is read.
void reader_paint_blank(Reader *reader, Color color);
void reader_close(Reader *reader);

// Decodes the whole image only to find its errors and its warning. Call it instead of `read`.
bool reader_verify(Reader *reader, Error *error);

// Makes the reader's warning an error, for uses in which a doubtful picture must not pass.
bool reader_refuse_warning(const Reader *reader, Error *error);

// Skips the padding and the trailer that follow an image. Returns whether anything is left.
bool skip_to_next_image(Source *source, Trailer trailer);

// Whether the image that was just read is followed by another, other than a camera's smaller
// preview. This consumes more of the source.
bool reader_has_successor(const Reader *reader, Source *source);

// Fails for a read-only format, with an ERROR_USAGE that says how to choose another.
bool format_check_writable(const Format *format, Error *error);

Writer *writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                    const EncodeOptions *options, Error *error);

// Opens a writer for a format that has `animation`. The writer takes `info->frames` whole canvases,
// each from its row 0.
Writer *animation_writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                              const EncodeOptions *options, int workers, Error *error);

void writer_close(Writer *writer);
