#include "codec/salvage.h"

#define HINT "; 'fragfx FILE --salvage -o NEW' saves what is left"

void salvage_add_hint(Error *error) {
    Error damage = *error;
    if (!strstr(damage.message, HINT))
        error_set(error, damage.kind, "%s" HINT, damage.message);
}

bool salvage_damage(Reader *reader, bool salvages, Error *error) {
    if (!salvages)
        salvage_add_hint(error);
    else if (!reader_has_warning(reader))
        reader->warning = *error;
    return salvages;
}

void salvage_fill_rows(const ImageInfo *info, uint8_t *rows, int count) {
    memset(rows, info->format.alpha ? 0 : 0x80, row_bytes(info->format, info->width) * count);
}
