#include "cli/filter/filter_options.h"

#include "base/names.h"
#include "base/number.h"
#include "base/workers.h"
#include "chain/preset.h"
#include "cli/report.h"
#include "pipeline/step_images.h"
#include "steps/region.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const subsamplings[] = {"444", "422", "420", NULL};
static const char *const metadata_policies[] = {"safe", "all", "none", NULL};
static const char *const compressions[] = {"fast", "small", NULL};
static const char *const depths[] = {"8", "16", NULL};

static Settings *settings_of(void *command) {
    return &((FilterCommand *)command)->settings;
}

static bool set_output(void *command, const char *value, Error *error) {
    const char **output = &((FilterCommand *)command)->output;
    if (*output || !*value)
        return FAIL(error, ERROR_USAGE, *output ? "is given twice" : "the name is empty");
    *output = value;
    return true;
}

static bool set_format(void *command, const char *value, Error *error) {
    settings_of(command)->format = format_named(value, error);
    return settings_of(command)->format != NULL;
}

static bool set_quality(void *command, const char *value, Error *error) {
    EncodeOptions *encode = &settings_of(command)->encode;
    settings_of(command)->format_options |= OPTION_QUALITY;
    encode->quality = 0;
    encode->keeps_quality = strcasecmp(value, "keep") == 0;
    return encode->keeps_quality || arguments_parse_int(value, 1, 100, &encode->quality, error) ||
           REFUSE(error, "'%s' is not keep, or a whole number from 1 to 100", value);
}

static bool set_subsampling(void *command, const char *value, Error *error) {
    static const Subsampling choices[] = {{1, 1}, {2, 1}, {2, 2}};
    int index = 0;
    bool ok = names_choose(subsamplings, value, &index, error);
    settings_of(command)->encode.subsampling = choices[index];
    return ok;
}

static bool set_background(void *command, const char *value, Error *error) {
    return color_parse(value, &settings_of(command)->background, error);
}

static bool set_metadata(void *command, const char *value, Error *error) {
    Settings *settings = settings_of(command);
    int index = 0;
    settings->has_metadata = names_choose(metadata_policies, value, &index, error);
    settings->metadata = (MetadataPolicy)index;
    return settings->has_metadata;
}

static bool set_compression(void *command, const char *value, Error *error) {
    int index = 0;
    bool ok = names_choose(compressions, value, &index, error);
    settings_of(command)->encode.compression = (Compression)index;
    settings_of(command)->format_options |= OPTION_COMPRESSION;
    return ok;
}

static bool set_depth(void *command, const char *value, Error *error) {
    int index = 0;
    bool ok = names_choose(depths, value, &index, error);
    settings_of(command)->depth = 8 << index;
    return ok;
}

static bool set_max_pixels(void *command, const char *value, Error *error) {
    return arguments_parse_max_pixels(value, &settings_of(command)->max_pixels, error);
}

static bool set_frames(void *command, const char *value, Error *error) {
    return arguments_parse_int(value, 1, MAX_FRAMES, &settings_of(command)->frames, error);
}

// A WebP counts whole milliseconds.
static bool set_fps(void *command, const char *value, Error *error) {
    return number_parse(value, 0.001, 1000, &settings_of(command)->fps, error);
}

static bool set_time(void *command, const char *value, Error *error) {
    return number_parse(value, -1e9, 1e9, &settings_of(command)->time, error);
}

static bool set_size(void *command, const char *value, Error *error) {
    return size_parse(value, settings_of(command)->size, error);
}

static bool set_jobs(void *command, const char *value, Error *error) {
    return arguments_parse_int(value, 1, MAX_WORKERS, &settings_of(command)->workers, error);
}

static bool set_device(void *self, const char *value, Error *error) {
    FilterCommand *command = self;
    command->has_device = true;
    return device_choice_parse(value, &command->device, error);
}

static bool add_list(void *command, const char *value, Error *error) {
    return BLOB_PUSH(&((FilterCommand *)command)->lists, value, error);
}

static bool add_preset(void *command, const char *value, Error *error) {
    return preset_load(&settings_of(command)->chain, value, error);
}

static bool set_shard(void *self, const char *value, Error *error) {
    FilterCommand *command = self;
    const char *slash = strchr(value, '/');
    char shard[16];
    snprintf(shard, sizeof shard, "%.*s", (int)strcspn(value, "/"), value);
    return (slash && !strchr(slash + 1, '/') &&
            arguments_parse_int(slash + 1, 1, INT_MAX, &command->shards, error) &&
            arguments_parse_int(shard, 1, command->shards, &command->shard, error)) ||
           FAIL(error, ERROR_USAGE, "'%s' is not K/N, with K from 1 to N", value);
}

#define FLAG(member) .flag = offsetof(FilterCommand, member)

const Option filter_options[] = {
    {'o', "output", "OUTPUT", "A file, DIR/, or a template as in {dir}/{stem}.png",
     .apply = set_output, .type = VALUE_FILE},
    {0, "in-place", NULL, "Replace each input instead", FLAG(settings.in_place)},
    {0, "drop-extras", NULL, "Let that lose videos, gain maps and the like",
     FLAG(settings.drops_extras)},
    {'n', "no-clobber", NULL, "Skip outputs that exist", FLAG(settings.keeps_existing)},
    {'f', "format", "FORMAT", "png, jpeg, webp, ppm, pgm, pbm, pnm or pam", .apply = set_format,
     .type = VALUE_FORMAT},
    {'q', "quality", "N", "JPEG and WebP: 1 to 100 (90), or keep its own", .apply = set_quality},
    {0, "subsampling", "MODE", "444, 422 or 420 (a JPEG input's own, else 420)",
     .apply = set_subsampling, .choices = subsamplings},
    {0, "progressive", NULL, "Write a progressive JPEG", FLAG(settings.encode.progressive)},
    {0, "lossless", NULL, "Write a lossless WebP", FLAG(settings.encode.lossless)},
    {0, "compression", "MODE", "PNG and WebP: fast or small (fast)", .apply = set_compression,
     .choices = compressions},
    {0, "depth", "BITS", "8 or 16 bits a sample (the input's)", .apply = set_depth,
     .choices = depths},
    {0, "background", "COLOR", "Where no image is (transparent, or else white)",
     .apply = set_background},
    {0, "srgb", NULL, "Convert the colours to sRGB first", FLAG(settings.srgb)},
    {0, "metadata", "WHICH", "safe, all or none (safe: no location or serials)",
     .apply = set_metadata, .choices = metadata_policies},
    {0, "frames", "N", "Animate a still; numbers in steps may be FROM..TO", .apply = set_frames},
    {0, "fps", "N", "Frames a second (an animation's own, else 30)", .apply = set_fps},
    {0, "loop", NULL, "Stop one frame short of TO, to repeat smoothly", FLAG(settings.loops)},
    {0, "time", "SECONDS", "Where the clock of shaders starts (0)", .apply = set_time},
    {0, "size", "WxH", "A canvas of --background instead of an input", .apply = set_size},
    {0, "first-frame", NULL, "Take an animation's first frame", FLAG(settings.first_frame)},
    {0, "salvage", NULL, "Read what is left of a damaged file", FLAG(settings.salvages)},
    {0, "max-pixels", "N", "Refuse larger images (1000000000)", .apply = set_max_pixels},
    {0, "preset", "FILE", "Steps from a file, one a line", .apply = add_preset, .type = VALUE_FILE},
    {'r', "recursive", NULL, "Descend into folders", FLAG(descends)},
    {0, "files-from", "FILE", "Inputs from a list, or from - for stdin", .apply = add_list,
     .type = VALUE_FILE},
    {'0', "null", NULL, "That list is parted by NULs", FLAG(nul_separated)},
    {0, "shard", "K/N", "Take only part K of N of the files", .apply = set_shard},
    {0, "skip-done", NULL, "Skip files whose output is up to date", FLAG(skips_done)},
    {0, "dry-run", NULL, "Show what would be written", FLAG(is_dry_run)},
    {0, "json", NULL, "Print a line of JSON for each file", FLAG(as_json)},
    {0, "stream", NULL, "Filter image after image, as for video", FLAG(streams)},
    {'j', "jobs", "N", "Threads (all allowed cores)", .apply = set_jobs},
    {0, "device", "DEVICE", "auto, cpu, gpu, software or an index (auto)", .apply = set_device,
     .choices = device_rule_names},
    {'v', "verbose", NULL, "Name the device and time each stage", FLAG(verbose)},
    {0},
};

static bool add_input(void *command, const char *word, Error *error) {
    return BLOB_PUSH(&((FilterCommand *)command)->inputs, word, error);
}

static bool settle_in_place(Settings *settings, Error *error) {
    if (!settings->in_place)
        return !settings->drops_extras ||
               REFUSE(error, "--drop-extras: it is for --in-place; a new file never has them");
    if (!settings->has_metadata)
        settings->metadata = METADATA_ALL;
    settings->encode.keeps_quality = settings->encode.keeps_coding = true;
    return !settings->salvages ||
           REFUSE(error, "--salvage: with --in-place it would replace the only copy; give -o");
}

static void note_format_options(Settings *settings) {
    settings->format_options |=
        (settings->encode.subsampling.x ? OPTION_SUBSAMPLING : 0) |
        (settings->encode.progressive ? OPTION_PROGRESSIVE : 0) |
        (settings->encode.lossless ? OPTION_LOSSLESS : 0) |
        (settings->depth == 16 ? OPTION_16_BITS : 0) |
        (settings->has_metadata && settings->metadata == METADATA_ALL ? OPTION_ALL_METADATA : 0);
}

bool filter_options_parse(char *const *words, FilterCommand *command, Error *error) {
    *command = (FilterCommand){
        .settings = {.max_pixels = DEFAULT_MAX_PIXELS,
                     .heeded_options = &command->heeded_options,
                     .warn = report_warning},
        .words = words,
    };
    Grammar grammar = {filter_options, add_input, &command->settings.chain, .command = command};
    if (!arguments_parse(words, &grammar, error) || !chain_check_regions(grammar.chain, error) ||
        !step_images_load(grammar.chain, command->settings.max_pixels, error))
        return false;
    if (!settle_in_place(&command->settings, error))
        return false;
    note_format_options(&command->settings);
    if (!command->settings.workers)
        command->settings.workers = workers_allowed();
    command->settings.encode.threads = command->settings.workers;
    return command->has_device || device_choice_from_environment(&command->device, error);
}

void filter_options_free(FilterCommand *command) {
    chain_free(&command->settings.chain);
    blob_free(&command->inputs);
    blob_free(&command->lists);
}
