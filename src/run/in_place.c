#include "run/in_place.h"

#include "image/private_data.h"

#include <sys/stat.h>

static bool redacts(const Chain *chain) {
    for (int i = 0; i < chain->count; i++)
        if (chain->steps[i].kind->can_redact && chain_regions(chain, &chain->steps[i]).count > 0)
            return true;
    return false;
}

static bool check_private_data(const Settings *settings, const Metadata *metadata, Error *error) {
    unsigned kinds = 0;
    if (settings->has_metadata || !redacts(&settings->chain))
        return true;
    if (!private_data_find(metadata, &kinds, error))
        return false;
    char names[128];
    private_data_name(kinds, names, sizeof names);
    return !kinds || FAIL(error, ERROR_IMAGE,
                          "it holds %s, which this redaction would keep; give --metadata safe or "
                          "none to drop that, or --metadata all to keep it",
                          names);
}

static bool refuse_extras(unsigned kinds, Error *error) {
    char names[256];
    extras_name(kinds, names, sizeof names);
    return !kinds || FAIL(error, ERROR_IMAGE,
                          "it holds %s, which --in-place would lose; %sgive -o, or --drop-extras",
                          names, kinds & EXTRA_FURTHER_IMAGES ? "see --stream, " : "");
}

static bool check_extras(const Reader *reader, const Passthrough *passthrough, Error *error) {
    unsigned lost = reader->extras.kinds | (reader->info.format.colors == CMYK ? EXTRA_CMYK : 0);
    if (passthrough->copies)
        lost &= ~(EXTRA_CMYK | EXTRA_LOSSLESS_CODING);
    if (passthrough->keeps_extras)
        lost &= EXTRA_CMYK | EXTRA_LOSSLESS_CODING;
    return refuse_extras(lost, error);
}

bool in_place_check_start(const Settings *settings, const Reader *reader, const Metadata *metadata,
                          const Passthrough *passthrough, Error *error) {
    return (settings->drops_extras || check_extras(reader, passthrough, error)) &&
           check_private_data(settings, metadata, error);
}

bool in_place_check_end(const Settings *settings, const Reader *reader, Source *source,
                        Error *error) {
    if (reader_has_warning(reader))
        return FAIL(error, ERROR_IMAGE, "%s; --in-place leaves such a file alone, so give -o",
                    reader->warning.message);
    if (settings->drops_extras || reader->extras.knows_trailer || !source_skip_padding(source))
        return true;
    ExtraKind kind = extras_kind_of_data(source_peek(source, SOURCE_MAX_PEEK));
    return refuse_extras(reader_has_successor(reader, source) ? EXTRA_FURTHER_IMAGES : kind, error);
}

bool in_place_leaves_original(const Settings *settings, const char *path) {
    struct stat status;
    return redacts(&settings->chain) && stat(path, &status) == 0 && status.st_nlink > 1;
}
