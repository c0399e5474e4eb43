#include "image/photoshop.h"

#include "image/encoded_data.h"

enum {
    IPTC = 0x0404,
    COPYRIGHT_FLAG = 0x040A,
    COPYRIGHT_URL = 0x040B,
    FIRST_PATH = 2000,
    CLIPPING_PATH = 2999
};
enum { RECORD_MARK = 0x1C, RECORD_HEAD = 5 };

bool photoshop_wrap_iptc(Bytes records, Blob *resources, Error *error) {
    uint8_t size[4];
    store_be32(size, (uint32_t)records.size);
    return blob_append(resources, LITERAL("8BIM\x04\x04\0\0"), error) &&
           blob_append(resources, (Bytes){size, sizeof size}, error) &&
           blob_append(resources, records, error);
}

// The envelope and the editorial fields, less the rasterised caption and the preview.
static bool is_text_record(int record, int dataset) {
    return record == 1 || (record == 2 && dataset != 125 && (dataset < 200 || dataset > 202));
}

// Moves the records that are kept to `output`, which is not after them. Returns their size.
static size_t prune_records(Bytes rest, uint8_t *output) {
    size_t kept = 0;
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
            memmove(output + kept, record.data, record.size);
            kept += record.size;
        }
    }
    return kept;
}

void photoshop_prune(Blob *resources, bool pixels_moved) {
    size_t kept = 0;
    // A signature, a number, a counted name and counted data; both of those padded to even.
    for (Bytes rest = blob_bytes(resources);
         bytes_start_with(rest, LITERAL("8BIM")) && rest.size >= 12;) {
        int number = load_be16(rest.data + 4);
        size_t head = 6 + roundup(1 + rest.data[6], 2) + 4;
        if (head > rest.size)
            break;
        Bytes data = {rest.data + head, MIN(load_be32(rest.data + head - 4), rest.size - head)};
        bool is_path = number >= FIRST_PATH && number <= CLIPPING_PATH && !pixels_moved;
        if (number == IPTC || is_path || number == COPYRIGHT_FLAG ||
            (number == COPYRIGHT_URL && !holds_encoded_data(data))) {
            uint8_t *output = (uint8_t *)memmove(resources->data + kept, rest.data, head) + head;
            size_t size = number == IPTC ? prune_records(data, output) : data.size;
            if (number != IPTC)
                memmove(output, data.data, size);
            store_be32(output - 4, (uint32_t)size);
            if (size % 2)
                output[size] = 0; // at worst in the place of the blob's own NUL
            kept += head + roundup(size, 2);
        }
        rest = bytes_after(rest, head + roundup(data.size, 2));
    }
    resources->size = kept;
}
