// CIPA DC-007's index is a TIFF directory, whose offsets count from its own header.
#include "codec/jpeg/jpeg_trailer.h"

#include "image/metadata/tiff.h"

enum { ENTRIES_TAG = 0xB002 };

Span mpf_entries(Bytes index) {
    size_t directory = tiff_number(index, 4, 4);
    for (size_t i = 0; i < tiff_number(index, directory, 2); i++) {
        size_t tag = directory + 2 + i * TIFF_ENTRY;
        if (tiff_number(index, tag, 2) != ENTRIES_TAG)
            continue;
        size_t first = MIN(tiff_number(index, tag + TIFF_VALUE, 4), index.size);
        size_t size = MIN(tiff_number(index, tag + TIFF_COUNT, 4), index.size - first);
        return (Span){(int)first, (int)(first + size - size % MPF_ENTRY)};
    }
    return (Span){0};
}

void jpeg_find_trailer(Bytes segment, uint64_t position, Trailer *trailer) {
    if (!bytes_take(&segment, MPF_SIGNATURE))
        return;
    Span entries = mpf_entries(segment);
    for (int at = entries.first; at < entries.end; at += MPF_ENTRY) {
        uint32_t offset = tiff_number(segment, at + MPF_OFFSET, 4);
        if (offset == 0)
            continue;
        uint64_t start = position + MPF_SIGNATURE.size + offset;
        trailer->start = trailer->end ? MIN(trailer->start, start) : start;
        trailer->end = MAX(trailer->end, start + tiff_number(segment, at + MPF_SIZE, 4));
    }
}
