// CIPA DC-007's index is a TIFF directory, whose offsets count from its own header.
#include "codec/jpeg_trailer.h"

enum { TAG_BYTES = 12, ENTRY_BYTES = 16, ENTRIES_TAG = 0xB002 };

// 0 beyond the end.
static uint32_t number_at(Bytes tiff, size_t offset, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; offset + size <= tiff.size && i < size; i++)
        value = value << 8 | tiff.data[offset + (tiff.data[0] == 'I' ? size - 1 - i : i)];
    return value;
}

static void add_entries(Bytes tiff, size_t at, size_t size, uint64_t position, Trailer *trailer) {
    for (size_t end = MIN(at + size, tiff.size); at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
        uint64_t start = position + number_at(tiff, at + 8, 4);
        if (start == position) // the first picture itself
            continue;
        trailer->start = trailer->end ? MIN(trailer->start, start) : start;
        trailer->end = MAX(trailer->end, start + number_at(tiff, at + 4, 4));
    }
}

void jpeg_find_trailer(Bytes segment, uint64_t position, Trailer *trailer) {
    const Bytes signature = LITERAL("MPF\0");
    if (!bytes_take(&segment, signature))
        return;
    size_t directory = number_at(segment, 4, 4);
    for (size_t i = 0; i < number_at(segment, directory, 2); i++) {
        size_t tag = directory + 2 + i * TAG_BYTES;
        if (number_at(segment, tag, 2) == ENTRIES_TAG) {
            add_entries(segment, number_at(segment, tag + 8, 4), number_at(segment, tag + 4, 4),
                        position + signature.size, trailer);
            return;
        }
    }
}
