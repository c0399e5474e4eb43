// fragfx --help
#include "cli/commands.h"
#include "cli/compare_options.h"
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
         "  fragfx compare GOLDEN ACTUAL           Two images or folders; has its own --help\n"
         "  fragfx info [--json] FILE...           Size, format, profile and frames\n"
         "  fragfx list [NAME]                     Steps and kernels, or one in detail\n"
         "  fragfx devices [--check]               GL devices, and whether they are exact\n"
         "  fragfx warm -- COMMAND...              Start GL once for every fragfx in COMMAND\n"
         "  fragfx --help | --version\n"
         "\n"
         "Steps run from left to right:");
    describe_steps();
    puts("\nOptions:");
    describe_options(filter_options);
    puts("\nExit codes: 0 done, 1 the images differ, 2 bad command or kernel, 3 cannot read\n"
         "or write an image, 4 no usable GL device. The manual is fragfx(1).");
    return 0;
}

int command_help_compare(void) {
    puts("fragfx compare checks images against golden ones. With no option it is exact.\n"
         "\n"
         "  fragfx compare golden.png actual.png --diff diff.png\n"
         "  fragfx compare golden actual --threshold 0.1 --report report.html\n"
         "\n"
         "Usage:\n"
         "  fragfx compare GOLDEN ACTUAL [OPTION...]   Images, of which one may be -; or folders\n"
         "\n"
         "Options:");
    describe_options(compare_options);
    puts("\nExit codes: 0 they match, 1 they differ, 2 bad command, 3 cannot read or write a\n"
         "file. The manual is fragfx-compare(1).");
    return 0;
}
