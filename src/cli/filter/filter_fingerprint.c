#include "cli/filter/filter_fingerprint.h"

#include "base/fingerprint.h"

// Any option that is not listed counts, so a new one can at worst make a file be done again.
static bool leaves_result_alone(const char *name) {
    static const char *const names[] = {"output", "no-clobber", "recursive", "files-from",
                                        "null",   "shard",      "skip-done", "dry-run",
                                        "json",   "jobs",       "device",    "verbose"};
    for (int i = 0; i < COUNT(names); i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

static void add_option(void *self, const char *name, const char *value) {
    uint64_t *fingerprint = self;
    if (!leaves_result_alone(name))
        *fingerprint =
            fingerprint_add_text(fingerprint_add_text(*fingerprint, name), value ? value : "");
}

uint64_t filter_fingerprint(const FilterCommand *command) {
    uint64_t fingerprint =
        fingerprint_add_text(command->settings.chain.files_fingerprint, FRAGFX_VERSION);
    arguments_visit(command->words, filter_options, add_option, &fingerprint);
    return fingerprint;
}
