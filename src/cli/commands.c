#include "cli/commands.h"

#include <string.h>

const NamedCommand named_commands[] = {
    {"compare", NULL, "GOLDEN ACTUAL", "Two images or folders; has its own --help",
     command_compare},
    {"info", "--json", "FILE...", "Size, format, profile and frames", command_info},
    {"list", NULL, "[NAME]", "Steps and kernels, or one in detail", command_list},
    {"devices", "--check", "", "The devices, and whether they are exact", command_devices},
    {"warm", NULL, "-- COMMAND...", "Start EGL once for every fragfx in COMMAND", NULL},
    {0},
};

const NamedCommand *named_command_find(const char *word) {
    for (const NamedCommand *command = named_commands; word && command->name; command++)
        if (strcmp(command->name, word) == 0)
            return command;
    return NULL;
}
