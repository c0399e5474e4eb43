// fragfx info [--json] FILE...
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "codec/codec.h"

typedef struct {
    bool as_json;
    Blob files; // an array of strings
} InfoCommand;

static const char *channels_of(PixelFormat format) {
    static const char *const names[] = {"gray", "gray-alpha", "rgb", "rgba"};
    return format.colors == CMYK ? "cmyk" : names[pixel_channels(format) - 1];
}

// Returns the exit code.
static int print_info(const char *name, const Reader *reader, bool as_json) {
    const ImageInfo *info = &reader->info;
    char profile[256];
    color_space_name(&info->color, info->format.colors, profile, sizeof profile);
    if (as_json)
        return report_json_line(json_pack(
            "{s:o, s:i, s:i, s:s, s:i, s:s, s:i, s:o, s:i, s:i}", "file", json_output_text(name),
            "width", upright_width(info), "height", upright_height(info), "format",
            reader->format->name, "channels", pixel_channels(info->format), "layout",
            channels_of(info->format), "depth", info->format.depth, "profile",
            json_output_text(profile), "orientation", info->orientation, "frames", info->frames));
    report_text(stdout, name);
    printf(": %dx%d %s, %s, %d-bit, profile ", upright_width(info), upright_height(info),
           reader->format->name, channels_of(info->format), info->format.depth);
    report_text(stdout, profile);
    printf(", orientation %d, %d frame%s\n", info->orientation, info->frames,
           info->frames == 1 ? "" : "s");
    return 0;
}

// The header was readable, so damage further on is only a warning here.
static void warn_of_damage(const char *name, Reader *reader) {
    Error damage;
    if ((int64_t)reader->info.width * reader->info.height > DEFAULT_MAX_PIXELS ||
        (reader_verify(reader, &damage) && reader_refuse_warning(reader, &damage)))
        return;
    error_prefix(&damage, "%s: warning", name);
    report_warning(&damage);
}

static int describe_file(const char *name, bool as_json) {
    Error error;
    bool is_stdin = strcmp(name, "-") == 0;
    const char *label = is_stdin ? "standard input" : name;
    Source *source = source_open(is_stdin ? NULL : name, &error);
    Reader *reader =
        source ? reader_open(source, &(ReadOptions){.max_pixels = INT64_MAX}, &error) : NULL;
    if (!reader)
        error_prefix(&error, "%s", label);
    int status = reader ? print_info(name, reader, as_json) : report_error(&error);
    if (reader)
        warn_of_damage(label, reader);
    reader_close(reader);
    source_close(source);
    return status;
}

static bool add_file(void *command, const char *word, Error *error) {
    return BLOB_PUSH(&((InfoCommand *)command)->files, word, error);
}

int command_info(char *const *words) {
    static const Option options[] = {{.name = "json", .flag = offsetof(InfoCommand, as_json)}, {0}};
    InfoCommand command = {0};
    Error error;
    bool ok = arguments_parse(words, &(Grammar){options, add_file, .command = &command}, &error) &&
              (command.files.size > 0 ||
               FAIL(&error, ERROR_USAGE, "info: name a file, or - for standard input"));
    int status = ok ? 0 : report_error(&error);
    for (size_t i = 0; ok && i < BLOB_COUNT(&command.files, char *); i++) {
        int one = describe_file(BLOB_ITEMS(&command.files, const char *)[i], command.as_json);
        status = MAX(status, one);
    }
    blob_free(&command.files);
    return status;
}
