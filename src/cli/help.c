// fragfx --help
#include "cli/commands.h"
#include "cli/compare_options.h"
#include "cli/describe.h"
#include "cli/filter/filter_options.h"
#include "steps/steps.h"

#include <stdio.h>

static void describe_options(const Option *options) {
    for (const Option *option = options; option->name; option++) {
        char letter[8] = "";
        char usage[64];
        if (option->letter)
            snprintf(letter, sizeof letter, "-%c, ", option->letter);
        snprintf(usage, sizeof usage, "%s--%s %s", letter, option->name,
                 option->value ? option->value : "");
        describe_row(usage, option->help);
    }
}

static void describe_commands(void) {
    for (const NamedCommand *command = named_commands; command->name; command++) {
        char flag[16] = "";
        char usage[64];
        if (command->flag)
            snprintf(flag, sizeof flag, " [%s]", command->flag);
        snprintf(usage, sizeof usage, "%s%s %s", command->name, flag, command->operands);
        describe_row(usage, command->summary);
    }
}

static void name_steps(void) {
    enum { COLUMNS = 80 };
    int column = printf(" ");
    for (const StepKind *const *kind = step_kinds; *kind; kind++) {
        if (column + snprintf(NULL, 0, " --%s", (*kind)->name) > COLUMNS)
            column = printf("\n ") - 1;
        column += printf(" --%s", (*kind)->name);
    }
    putchar('\n');
}

int command_help(void) {
    puts("fragfx filters images with fragment shaders, on a GPU or without one.\n"
         "\n"
         "  fragfx photo.jpg --kernel box-blur,step=7 --chroma 1.2,1,0.8 -o out.png\n"
         "  fragfx --grayscale < in.png | fragfx --blur 3 -f jpeg > out.jpg\n"
         "  fragfx -r photos --resize 1600x1600 --sharpen 1 -o 'web/{dir}/{stem}.webp'\n"
         "\n"
         "Usage: fragfx [INPUT...] [STEP...] [-o OUTPUT], or fragfx and one of these:");
    describe_commands();
    puts("\nSteps run from left to right. 'fragfx list blur' explains one.");
    name_steps();
    puts("\nOptions:");
    describe_options(filter_options);
    puts("\nExit codes: 0 done, 1 the images differ, 2 bad command or step, 3 cannot read or\n"
         "write an image, 4 no usable device. See also --version and 'man fragfx'.");
    return 0;
}

int command_help_compare(void) {
    puts("fragfx compare checks images against golden ones. With no option it is exact.\n"
         "\n"
         "  fragfx compare golden.png actual.png --diff diff.png\n"
         "  fragfx compare golden actual --threshold 0.1 --report report.html\n"
         "\n"
         "Usage: fragfx compare GOLDEN ACTUAL [OPTION...]\n"
         "They are two folders, or two images, of which one may be - for standard input.\n"
         "\n"
         "Options:");
    describe_options(compare_options);
    puts("\nExit codes: 0 they match, 1 they differ, 2 bad command, 3 cannot read or write a\n"
         "file. The manual is fragfx-compare(1).");
    return 0;
}
