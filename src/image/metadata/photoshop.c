#include "image/metadata/photoshop.h"

#include "image/metadata/encoded_data.h"

enum {
    IPTC = 0x0404,
    COPYRIGHT_FLAG = 0x040A,
    COPYRIGHT_URL = 0x040B,
    FIRST_PATH = 2000,
    CLIPPING_PATH = 2999
};
enum { RECORD_MARK = 0x1C, RECORD_HEAD = 5 };

enum { ENVELOPE = 1, EDITORIAL = 2, VERSION = 0, CHARACTER_SET = 90 };

typedef struct {
    int number;
    Bytes head, data;
} Resource;

typedef struct {
    int record, number;
    Bytes whole, value;
} Dataset;

bool photoshop_wrap_iptc(Bytes records, Blob *resources, Error *error) {
    uint8_t size[4];
    store_be32(size, (uint32_t)records.size);
    return blob_append(resources, LITERAL("8BIM\x04\x04\0\0"), error) &&
           blob_append(resources, (Bytes){size, sizeof size}, error) &&
           blob_append(resources, records, error) &&
           blob_append(resources, (Bytes){(const uint8_t *)"", records.size % 2}, error);
}

// A resource is a signature, a number, a name and data. The last two each start with their length,
// and are padded to an even size.
static bool next_resource(Bytes *rest, Resource *resource) {
    if (!bytes_start_with(*rest, LITERAL("8BIM")) || rest->size < 12)
        return false;
    size_t head = 6 + roundup(1 + rest->data[6], 2) + 4;
    if (head > rest->size)
        return false;
    Bytes data = {rest->data + head, MIN(load_be32(rest->data + head - 4), rest->size - head)};
    *resource = (Resource){load_be16(rest->data + 4), {rest->data, head}, data};
    *rest = bytes_after(*rest, head + roundup(data.size, 2));
    return true;
}

static bool next_dataset(Bytes *rest, Dataset *dataset) {
    if (rest->size < RECORD_HEAD || rest->data[0] != RECORD_MARK)
        return false;
    size_t head = RECORD_HEAD;
    size_t size = load_be16(rest->data + 3);
    if (size == 0x8004 && rest->size >= RECORD_HEAD + 4) {
        head += 4;
        size = load_be32(rest->data + RECORD_HEAD);
    } else if (size >= 0x8000) {
        return false;
    }
    if (size > rest->size - head)
        return false;
    *dataset = (Dataset){
        rest->data[1], rest->data[2], {rest->data, head + size}, {rest->data + head, size}};
    *rest = bytes_after(*rest, head + size);
    return true;
}

static Bytes find_iptc(Bytes resources) {
    for (Resource resource; next_resource(&resources, &resource);)
        if (resource.number == IPTC)
            return resource.data;
    return (Bytes){0};
}

// Whether the dataset is in the envelope or the editorial record, and is neither the rasterised
// caption nor the preview.
static bool is_text(Dataset dataset) {
    int number = dataset.number;
    return dataset.record == ENVELOPE ||
           (dataset.record == EDITORIAL && number != 125 && (number < 200 || number > 202));
}

// Moves the records that are kept to `output`, which is not after them. Returns their size.
static size_t prune_records(Bytes rest, uint8_t *output) {
    size_t kept = 0;
    for (Dataset dataset; next_dataset(&rest, &dataset);) {
        if (is_text(dataset) && !holds_encoded_data(dataset.whole)) {
            memmove(output + kept, dataset.whole.data, dataset.whole.size);
            kept += dataset.whole.size;
        }
    }
    return kept;
}

void photoshop_prune(Blob *resources, bool pixels_moved) {
    size_t kept = 0;
    Bytes rest = blob_bytes(resources);
    for (Resource resource; next_resource(&rest, &resource);) {
        int number = resource.number;
        size_t head = resource.head.size;
        Bytes data = resource.data;
        bool is_path = number >= FIRST_PATH && number <= CLIPPING_PATH && !pixels_moved;
        if (number == IPTC || is_path || number == COPYRIGHT_FLAG ||
            (number == COPYRIGHT_URL && !holds_encoded_data(data))) {
            uint8_t *output =
                (uint8_t *)memmove(resources->data + kept, resource.head.data, head) + head;
            size_t size = number == IPTC ? prune_records(data, output) : data.size;
            if (number != IPTC)
                memmove(output, data.data, size);
            store_be32(output - 4, (uint32_t)size);
            if (size % 2)
                output[size] = 0; // at worst in the place of the blob's own NUL
            kept += head + roundup(size, 2);
        }
    }
    resources->size = kept;
}

void photoshop_visit_iptc(Bytes resources, IptcVisitor *visit, void *self) {
    Bytes rest = find_iptc(resources);
    for (Dataset dataset; next_dataset(&rest, &dataset);)
        if (dataset.record == EDITORIAL)
            visit(self, dataset.number, dataset.value);
}

bool photoshop_keep_credits(Blob *resources, Error *error) {
    Blob kept = {0};
    bool has_credit = false;
    bool ok = true;
    Bytes rest = find_iptc(blob_bytes(resources));
    for (Dataset dataset; ok && next_dataset(&rest, &dataset);) {
        bool is_credit = dataset.record == EDITORIAL && (dataset.number == IPTC_BY_LINE ||
                                                         dataset.number == IPTC_COPYRIGHT_NOTICE);
        bool is_syntax = dataset.value.size <= 3 &&
                         (dataset.number == VERSION ||
                          (dataset.record == ENVELOPE && dataset.number == CHARACTER_SET));
        if (!(is_credit || is_syntax) || holds_encoded_data(dataset.whole))
            continue;
        has_credit |= is_credit;
        ok = blob_append(&kept, dataset.whole, error);
    }
    blob_free(resources);
    ok = ok && (!has_credit || photoshop_wrap_iptc(blob_bytes(&kept), resources, error));
    blob_free(&kept);
    return ok;
}
