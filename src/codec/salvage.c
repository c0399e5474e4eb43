#include "codec/salvage.h"

bool salvage_damage(Reader *reader, bool salvages, Error *error) {
    Error damage = *error;
    if (!salvages)
        return FAIL(error, damage.kind, "%s; 'fragfx --salvage' reads what is left of it",
                    damage.message);
    if (!reader_has_warning(reader))
        reader->warning = damage;
    return true;
}

void salvage_fill_rows(const ImageInfo *info, uint8_t *rows, int count) {
    memset(rows, info->format.alpha ? 0 : 0x80, row_bytes(info->format, info->width) * count);
}
