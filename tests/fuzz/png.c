// The chunk scanner and the data path. CRCs are mended, or no mutation would get past them.
#include "codec/png/png_chunk.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!bytes_start_with((Bytes){data, size}, PNG_SIGNATURE))
        return 0;
    uint8_t *file = memcpy(malloc(size), data, size);
    for (size_t at = PNG_SIGNATURE.size; at + CHUNK_HEAD + CHUNK_TAIL <= size;) {
        size_t length = load_be32(file + at);
        size_t end = at + CHUNK_HEAD + length + CHUNK_TAIL;
        if (end <= size)
            store_be32(file + end - CHUNK_TAIL, chunk_crc(file + at, length));
        at = end;
    }
    convert_bytes(file, size);
    free(file);
    return 0;
}
