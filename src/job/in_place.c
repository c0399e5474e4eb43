#include "job/in_place.h"

#include "image/metadata/private_data.h"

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

static bool refuse_extras(const Reader *reader, unsigned kinds, Error *error) {
    char names[256];
    extras_name(&reader->extras, kinds, names, sizeof names);
    return !kinds || FAIL(error, ERROR_IMAGE,
                          "it holds %s, which --in-place would lose; %sgive -o, or --drop-extras",
                          names, kinds & EXTRA_FURTHER_IMAGES ? "see --stream, " : "");
}

static bool check_extras(const Reader *reader, const Passthrough *passthrough, Error *error) {
    unsigned lost = reader->extras.kinds | (reader->info.format.colors == CMYK ? EXTRA_CMYK : 0);
    unsigned in_picture = EXTRA_CMYK | EXTRA_LOSSLESS_CODING | EXTRA_HIDDEN_STILL;
    if (passthrough->copies)
        lost &= ~in_picture;
    // A chunk that is not safe to copy may depend on the very bytes of the picture.
    if (passthrough->keeps_extras)
        lost &= passthrough->copies ? 0 : in_picture | EXTRA_CHUNKS;
    return refuse_extras(reader, lost, error);
}

bool in_place_check_start(const Settings *settings, const Reader *reader, const Metadata *metadata,
                          const Passthrough *passthrough, Error *error) {
    return (settings->drops_extras || check_extras(reader, passthrough, error)) &&
           check_private_data(settings, metadata, error);
}

bool in_place_finish(const Settings *settings, const Reader *reader, const Passthrough *passthrough,
                     Sink *sink, Error *error) {
    if (reader_has_warning(reader))
        return FAIL(error, ERROR_IMAGE, "%s; --in-place leaves such a file alone, so give -o",
                    reader->warning.message);
    Source *source = reader->source;
    uint64_t end = source_taken(source);
    if (settings->drops_extras || reader->extras.knows_trailer || !source_skip_padding(source))
        return true;
    ExtraKind kind = extras_kind_of_data(source_peek(source, SOURCE_MAX_PEEK));
    if (reader_has_successor(reader, source))
        return refuse_extras(reader, EXTRA_FURTHER_IMAGES, error);
    return passthrough->keeps_trailer
               ? source_seek(source, end, error) && sink_copy(sink, source, error)
               : refuse_extras(reader, kind, error);
}

bool in_place_leaves_original(const Settings *settings, const char *path) {
    struct stat status;
    return redacts(&settings->chain) && stat(path, &status) == 0 && status.st_nlink > 1;
}
