// The file formats, each with a reader and a writer. Their failures are ERROR_IMAGE.
#pragma once

#include "codec/format.h"
#include "codec/format_table.h"

// Whether it starts as an image does, even of a kind that we cannot read.
bool file_is_image(const char *path);

// Picks the format by the content.
Reader *reader_open(Source *source, const ReadOptions *options, Error *error);
// Opens the source as a file of `format`, whatever it starts with.
Reader *reader_open_as(const Format *format, Source *source, const ReadOptions *options,
                       Error *error);
// A transparent image, as if it were a PNG.
Reader *reader_open_blank(int width, int height, const ReadOptions *options, Error *error);
// Gives that image a colour, before its first row is read.
void reader_paint_blank(Reader *reader, Color color);
void reader_close(Reader *reader);

// In the place of all reads: decodes the image for its errors and its warning alone.
bool reader_verify(Reader *reader, Error *error);

// Makes the reader's warning an error, for uses in which a doubtful picture must not pass.
bool reader_refuse_warning(const Reader *reader, Error *error);

// After an image: skips padding and its trailer. Returns whether anything follows.
bool skip_to_next_image(Source *source, Trailer trailer);

// After an image: whether another follows that is more than a camera's smaller preview. It reads
// on.
bool reader_has_successor(const Reader *reader, Source *source);

// Fails for a read-only format, with an ERROR_USAGE that says how to choose another.
bool format_check_writable(const Format *format, Error *error);

Writer *writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                    const EncodeOptions *options, Error *error);

// For a format with animation. It takes `info->frames` whole canvases, each from its row 0.
Writer *animation_writer_open(const Format *format, Sink *sink, const ImageInfo *info,
                              const EncodeOptions *options, int workers, Error *error);

void writer_close(Writer *writer);
