// CIPA DC-007's index is a TIFF directory, whose offsets count from its own header.
#include "codec/jpeg_trailer.h"

#include "image/tiff.h"

enum { ENTRY_BYTES = 16, ENTRIES_TAG = 0xB002 };

static void add_entries(Bytes tiff, size_t at, size_t size, uint64_t position, Trailer *trailer) {
    for (size_t end = MIN(at + size, tiff.size); at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
        uint64_t start = position + tiff_number(tiff, at + 8, 4);
        if (start == position) // the first picture itself
            continue;
        trailer->start = trailer->end ? MIN(trailer->start, start) : start;
        trailer->end = MAX(trailer->end, start + tiff_number(tiff, at + 4, 4));
    }
}

void jpeg_find_trailer(Bytes segment, uint64_t position, Trailer *trailer) {
    const Bytes signature = LITERAL("MPF\0");
    if (!bytes_take(&segment, signature))
        return;
    size_t directory = tiff_number(segment, 4, 4);
    for (size_t i = 0; i < tiff_number(segment, directory, 2); i++) {
        size_t tag = directory + 2 + i * TIFF_ENTRY;
        if (tiff_number(segment, tag, 2) == ENTRIES_TAG) {
            add_entries(segment, tiff_number(segment, tag + TIFF_VALUE, 4),
                        tiff_number(segment, tag + TIFF_COUNT, 4), position + signature.size,
                        trailer);
            return;
        }
    }
}
