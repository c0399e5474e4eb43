#include "cli/filter/ignored_options.h"

#include "cli/report.h"

static void warn(const char *option, const char *reason) {
    Error warning;
    error_set(&warning, ERROR_NONE, "%s: warning: it has no effect, as %s", option, reason);
    report_warning(&warning);
}

void ignored_options_warn(const FilterCommand *command) {
    static const struct {
        FormatOption option;
        const char *name, *reason;
    } options[] = {
        {OPTION_QUALITY, "--quality", "only JPEG and WebP output have a quality"},
        {OPTION_SUBSAMPLING, "--subsampling", "it is only for JPEG output"},
        {OPTION_PROGRESSIVE, "--progressive", "it is only for JPEG output"},
        {OPTION_COMPRESSION, "--compression", "it is only for PNG and WebP output"},
        {OPTION_16_BITS, "--depth 16", "JPEG, WebP and PBM output cannot have 16 bits"},
        {OPTION_ALL_METADATA, "--metadata all", "PNM and PAM output hold no metadata"},
    };
    const Settings *settings = &command->settings;
    unsigned heeded = settings->format ? settings->format->options : command->heeded_options;
    // If the inputs decide the output format, an input that this run skipped may have a format that
    // uses the option.
    if (!settings->format &&
        (heeded == 0 || command->skips_done || command->shards || settings->keeps_existing))
        return;
    for (int i = 0; i < COUNT(options); i++)
        if (settings->format_options & ~heeded & options[i].option)
            warn(options[i].name, options[i].reason);
    // A JPEG refuses --lossless, so no output of this run was lossy.
    if (settings->encode.lossless && (settings->format_options & heeded & OPTION_QUALITY))
        warn("--quality", "the WebP is --lossless");
}
