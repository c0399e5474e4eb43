#include "image/iptc.h"

#include "image/encoded_data.h"

enum { IPTC_RESOURCE = 0x0404, RECORD_MARK = 0x1C, RECORD_HEAD = 5 };

Bytes iptc_from_resources(Bytes resources) {
    // A signature, a number, a counted name and counted data; both of those padded to even.
    while (resources.size >= 12) {
        int number = load_be16(resources.data + 4);
        Bytes rest = bytes_after(resources, 6 + roundup(1 + resources.data[6], 2));
        size_t size = rest.size >= 4 ? load_be32(rest.data) : 0;
        rest = bytes_after(rest, 4);
        if (number == IPTC_RESOURCE)
            return (Bytes){rest.data, MIN(size, rest.size)};
        resources = bytes_after(rest, roundup(size, 2));
    }
    return (Bytes){0};
}

bool iptc_to_resources(Bytes records, Blob *resources, Error *error) {
    uint8_t size[4];
    store_be32(size, (uint32_t)records.size);
    return blob_append(resources, LITERAL("8BIM\x04\x04\0\0"), error) &&
           blob_append(resources, (Bytes){size, sizeof size}, error) &&
           blob_append(resources, records, error) &&
           blob_append(resources, (Bytes){(const uint8_t *)"", records.size % 2}, error);
}

// The envelope and the editorial fields, less the rasterised caption and the preview.
static bool is_text_record(int record, int dataset) {
    return record == 1 || (record == 2 && dataset != 125 && (dataset < 200 || dataset > 202));
}

void iptc_drop_previews(Blob *records) {
    size_t kept = 0;
    Bytes rest = blob_bytes(records);
    while (rest.size >= RECORD_HEAD && rest.data[0] == RECORD_MARK) {
        size_t head = RECORD_HEAD;
        size_t size = load_be16(rest.data + 3);
        if (size == 0x8004 && rest.size >= RECORD_HEAD + 4) {
            head += 4;
            size = load_be32(rest.data + RECORD_HEAD);
        } else if (size >= 0x8000) {
            break;
        }
        if (size > rest.size - head)
            break;
        Bytes record = {rest.data, head + size};
        rest = bytes_after(rest, record.size);
        if (is_text_record(record.data[1], record.data[2]) && !holds_encoded_data(record)) {
            memmove(records->data + kept, record.data, record.size);
            kept += record.size;
        }
    }
    records->size = kept;
}
