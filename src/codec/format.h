// What a file format provides: its description, a reader and a writer. The functions that choose a
// format and call these are in codec.h.
#pragma once

#include "base/library.h"
#include "base/sink.h"
#include "base/source.h"
#include "codec/extras.h"
#include "codec/frames.h"
#include "image/color/color.h"
#include "image/info.h"
#include "image/rows.h"
#include "image/view.h"

#define DEFAULT_MAX_PIXELS 1000000000
#define DEFAULT_QUALITY 90

typedef struct Format Format;
typedef struct AnimationEncoder AnimationEncoder;

typedef struct {
    int64_t max_pixels;
    bool wants_all_metadata; // else only colour, density and EXIF are read
    bool salvages;           // damage to the pixels becomes a warning
    bool wants_credits;      // XMP and IPTC are read too, and texts that name a creator
    bool wants_extras;       // for a file: the reader's `extras` are filled in
    bool may_copy;           // the reader's `copy` may be called; not with `salvages`
} ReadOptions;

// Where in the source a phone's JPEG has its previews and gain maps, if it says so.
typedef struct {
    uint64_t start, end;
} Trailer;

// Decodes one image. Opening it reads only the header, so that limits can be checked before much is
// allocated.
typedef struct Reader {
    const Format *format;
    Source *source; // NULL for a blank image
    ImageInfo info;
    Trailer trailer;
    size_t held_bytes;     // about what it will allocate, if it must hold the whole image
    Blob frames;           // of an animation: a Frame for each, which has its delay
    Error warning;         // has a message if the file is damaged and was read all the same
    Extras extras;         // those that are known before the pixels are read
    const Format *variant; // the format that writes this very kind of file, if `format` has several
    // Decodes the next `count` rows. The call for the last rows also checks the rest of the image,
    // so a damaged file never yields all of its rows. After the last row of a frame, reading goes
    // on with the first row of the next, for `info.frames` whole canvases. One call stays within
    // one frame.
    bool (*read)(struct Reader *reader, uint8_t *rows, int count, Error *error);
    // Optional: consumes the remaining frames from the source without decoding them.
    bool (*skip_rest)(struct Reader *reader, Error *error);
    // Optional: has the image decoded at `eighths` / 8 of its size, and updates `info`. Call it
    // before the first read.
    void (*reduce)(struct Reader *reader, int eighths);
    // Optional, and used instead of `read`: `copy` checks the image as reading would, and makes a
    // file that shows `view` without encoding it again. That file is for the format's `remux`. Ask
    // `can_copy` first.
    bool (*can_copy)(const struct Reader *reader, View view);
    bool (*copy)(struct Reader *reader, View view, Blob *file, Error *error);
    void (*destroy)(struct Reader *reader);
} Reader;

static inline bool reader_has_warning(const Reader *reader) {
    return reader->warning.message[0] != '\0';
}

typedef enum { COMPRESSION_FAST, COMPRESSION_SMALL } Compression;

typedef struct {
    int quality;             // 1 to 100, or 0 for 90; giving one makes a lossless WebP lossy
    Subsampling subsampling; // zero for the image's own, else 4:2:0
    bool progressive;
    bool lossless;
    Compression compression;
    int threads;        // the command's total; it may change the bytes but no pixel
    bool keeps_quality; // without `quality`, the image's own is used if it has one
    bool keeps_coding;  // keeps progression, a JPEG's components and a PNM's notation
    Bytes palette;      // for a still PNG: RGB triples, which the 8-bit gray samples then index
} EncodeOptions;

// The options that only some formats heed.
typedef enum {
    OPTION_QUALITY = 1 << 0,
    OPTION_SUBSAMPLING = 1 << 1,
    OPTION_PROGRESSIVE = 1 << 2,
    OPTION_COMPRESSION = 1 << 3,
    OPTION_LOSSLESS = 1 << 4,
    OPTION_16_BITS = 1 << 5,
    OPTION_ALL_METADATA = 1 << 6,
} FormatOption;

typedef struct Writer {
    // Optional: compresses `piece_rows` rows into at most `piece_bytes`, on any thread and in any
    // order. It may read the row before them. `write` then gets the pieces as its rows.
    bool (*compress)(const struct Writer *writer, const RowStore *input, Span rows, uint8_t *piece,
                     Error *error);
    int piece_rows;
    size_t piece_bytes;
    size_t held_bytes; // about what it will allocate, if it must hold the whole image
    double delay; // in an animation, set it before each frame: the seconds for which it is shown
    // Takes rows in order, and ends the image after the last.
    bool (*write)(struct Writer *writer, const RowStore *input, Span rows, Error *error);
    void (*destroy)(struct Writer *writer);
} Writer;

struct Format {
    const char *name;          // for -f, and as an extension
    const char *extensions[4]; // other ones; a new file gets the first, if there is one
    int max_side;
    ColorCapacity color_capacity;
    bool (*recognises)(Bytes start);
    Reader *(*open_reader)(Source *source, const ReadOptions *options, Error *error);
    // Returns the pixel format nearest to `wanted` that the file can store.
    PixelFormat (*storable)(PixelFormat wanted);
    // Writes nothing yet. `info` must outlive the writer. A read-only format has neither this
    // function nor `storable`.
    Writer *(*open_writer)(Sink *sink, const ImageInfo *info, const EncodeOptions *options,
                           Error *error);
    const AnimationEncoder *animation; // NULL if it holds only stills
    Library *reader_library;           // or NULL; it is loaded before `open_reader` is called
    Library *writer_library;           // or NULL; it is loaded before any writer is opened
    bool reader_seeks;                 // a piped input is first copied to a temporary file
    bool has_previews;                 // smaller pictures may follow a file's own
    bool copies_only_in_place;         // encoding loses no pixel, so a new file is encoded
    bool holds_extended_xmp;
    bool holds_density_in_exif; // it has no field of its own for the density
    unsigned options;           // the set of FormatOption that it heeds
    const char *family;         // the format whose reader reads it, if it has none of its own
    // Optional: writes the compressed picture of `file` with `extras`, and with the profile and
    // metadata of `info` instead of its own.
    bool (*remux)(Bytes file, const ImageInfo *info, const Extras *extras, Sink *sink,
                  Error *error);
};
