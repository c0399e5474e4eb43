// fragfx --complete WORD...
// Answers the scripts in completions/, so that no shell keeps a list of its own. The last word is
// the one being typed. Each line is a whole word that it may become, a tab and a description. A
// last line ":files" says that it may also be a file's name.
#include "base/embedded.h"
#include "cli/commands.h"
#include "cli/compare_options.h"
#include "cli/filter/filter_options.h"
#include "steps/steps.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *word;
    const char *part; // the end of the word, which offers replace
} PartialWord;

static void offer(PartialWord typed, const char *before, const char *name, const char *after,
                  const char *description) {
    char text[128];
    snprintf(text, sizeof text, "%s%s%s", before, name, after);
    if (strncmp(text, typed.part, strlen(typed.part)) == 0)
        printf("%.*s%s\t%s\n", (int)(typed.part - typed.word), typed.word, text, description);
}

static void offer_files(void) {
    puts(":files");
}

static void offer_steps(PartialWord typed, const char *dashes) {
    for (const StepKind *const *kind = step_kinds; *kind; kind++)
        offer(typed, dashes, (*kind)->name, "", (*kind)->summary);
}

static void offer_kernels(PartialWord typed) {
    for (const EmbeddedFile *kernel = embedded_kernels; kernel->name; kernel++)
        offer(typed, "", kernel->name, "", "A kernel");
}

static void offer_choices(PartialWord typed, const Parameter *parameter) {
    for (const char *const *choice = parameter->choices; choice && *choice; choice++)
        offer(typed, "", *choice, "", parameter->help);
}

static void offer_step_value(PartialWord typed, const StepKind *kind) {
    const char *comma = strrchr(typed.part, ',');
    if (!comma && kind->positional > 0) {
        offer_choices(typed, kind->parameters);
        if (kind->parameters[0].type == PARAMETER_KERNEL)
            offer_kernels(typed);
        if (parameter_may_be_file(kind->parameters))
            offer_files();
        return;
    }
    typed.part = comma ? comma + 1 : typed.part;
    for (int i = kind->positional; i < step_kind_parameter_count(kind); i++) {
        const Parameter *parameter = &kind->parameters[i];
        size_t length = strlen(parameter->name);
        if (strncmp(typed.part, parameter->name, length) == 0 && typed.part[length] == '=')
            offer_choices((PartialWord){typed.word, typed.part + length + 1}, parameter);
        else
            offer(typed, "", parameter->name, "=", parameter->help);
    }
}

static void offer_option_value(PartialWord typed, const Option *option) {
    if (option->type == VALUE_FILE)
        offer_files();
    for (int i = 0; option->type == VALUE_FORMAT && format_at(i); i++)
        offer(typed, "", format_at(i)->name, "", "");
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        offer(typed, "", *choice, "", "");
}

// Whether `word`, up to any "=", is an option or a step that `typed` is the value of.
static bool offer_value(PartialWord typed, const Option *options, const char *word) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    bool is_long = strncmp(name, "--", 2) == 0;
    const Option *option = option_find(options, word);
    if (option && option->value) {
        offer_option_value(typed, option);
        return true;
    }
    const StepKind *kind = is_long && options == filter_options ? step_kind_find(name + 2) : NULL;
    if (!kind || (word != typed.word && !step_kind_needs_value(kind)))
        return false;
    offer_step_value(typed, kind);
    return true;
}

static void offer_arguments(PartialWord typed, const Option *options, const char *previous) {
    if (!strchr(previous, '=') && offer_value(typed, options, previous))
        return;
    const char *equals = strchr(typed.word, '=');
    if (equals && offer_value((PartialWord){typed.word, equals + 1}, options, typed.word))
        return;
    if (typed.word[0] != '-') {
        offer_files();
        return;
    }
    for (const Option *option = options; option->name; option++)
        offer(typed, "--", option->name, "", option->help);
    if (options == filter_options)
        offer_steps(typed, "--");
    offer(typed, "--", "help", "", "Show examples and options");
    offer(typed, "--", "version", "", "Show the version");
}

int command_complete(char *const *words) {
    int before = 0;
    bool options_ended = false;
    for (; words[before] && words[before + 1]; before++)
        options_ended |= strcmp(words[before], "--") == 0;
    const char *word = words[before] ? words[before] : "";
    PartialWord typed = {word, word};
    for (const NamedCommand *command = named_commands; before == 0 && command->name; command++)
        offer(typed, "", command->name, "", command->summary);

    const NamedCommand *command = before > 0 ? named_command_find(words[0]) : NULL;
    if (!options_ended && (!command || command->run == command_compare)) {
        offer_arguments(typed, command ? compare_options : filter_options,
                        before > 0 ? words[before - 1] : "");
        return 0;
    }
    if (!options_ended && command->flag && (word[0] == '-' || !*command->operands))
        offer(typed, "", command->flag, "", "");
    if (command && command->run == command_list) {
        offer_steps(typed, "");
        offer_kernels(typed);
    }
    if (!command || *command->operands)
        offer_files();
    return 0;
}
