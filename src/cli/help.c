// fragfx --help
#include "cli/commands.h"
#include "cli/describe.h"
#include "cli/filter_options.h"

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

int command_help(void) {
    puts("fragfx filters images with fragment shaders, on a GPU or without one.\n"
         "\n"
         "  fragfx photo.jpg --kernel box-blur,step=7 --chroma 1.2,1,0.8 -o out.png\n"
         "  fragfx --grayscale < in.png | fragfx --kernel emboss -f jpeg > out.jpg\n"
         "  fragfx -r photos --kernel sharpen -o 'web/{dir}/{stem}.webp'\n"
         "\n"
         "Usage:\n"
         "  fragfx [INPUT...] [STEP...] [-o OUT]   Filter; standard streams by default\n"
         "  fragfx info [--json] FILE...           Size, format, profile and frames\n"
         "  fragfx list [NAME]                     Steps and kernels, or one in detail\n"
         "  fragfx devices [--check]               GL devices, and whether they are exact\n"
         "  fragfx --help | --version\n"
         "\n"
         "Steps run from left to right:");
    describe_steps();
    puts("\nOptions:");
    describe_options(filter_options);
    puts("\nExit codes: 0 done, 2 bad command or kernel, 3 cannot read or write an image,\n"
         "4 no usable GL device. The manual is fragfx(1).");
    return 0;
}
