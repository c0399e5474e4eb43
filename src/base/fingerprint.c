#include "base/fingerprint.h"

#include <isa-l/crc64.h>
#include <sys/random.h>
#include <sys/stat.h>

uint64_t fingerprint_add_text(uint64_t fingerprint, const char *text) {
    return crc64_ecma_refl(fingerprint, (const uint8_t *)text, strlen(text) + 1);
}

uint64_t fingerprint_add_number(uint64_t fingerprint, uint64_t number) {
    // A CRC of its own value would cancel out, so the two are hashed as data.
    uint64_t pair[] = {fingerprint, number};
    return crc64_ecma_refl(0, (const uint8_t *)pair, sizeof pair);
}

// The device's number is left out, as machines that share a file system disagree on it.
uint64_t fingerprint_of_file(const char *path) {
    struct stat link;
    if (lstat(path, &link) != 0)
        return 0;
    struct stat file = link;
    if (S_ISLNK(link.st_mode) && stat(path, &file) != 0)
        return 0;
    uint64_t random = 0;
    if (!S_ISREG(file.st_mode) && getrandom(&random, sizeof random, 0) > 0)
        return random;
    uint64_t facts[] = {file.st_ino,          file.st_size,        file.st_mtim.tv_sec,
                        file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec,
                        link.st_ctim.tv_sec,  link.st_ctim.tv_nsec};
    return crc64_ecma_refl(0, (const uint8_t *)facts, sizeof facts);
}
