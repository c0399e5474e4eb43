// record-pixels FRAGFX < LINES: writes the lines of tests/data/released-pixels.txt again, with the
// checksums of what that program makes. Run it in tests/data, with a release's program.
#include "support/files.h"
#include "support/recorded.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void swap_if_wide(MemoryImage *image) {
    if (image->info.format.depth == 16)
        swap_sample_bytes(image->pixels, image->pixels, memory_image_size(image));
}

static void write_pam(MemoryImage *image, const char *path) {
    static const char *const types[] = {"GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"};
    PixelFormat format = image->info.format;
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL %d\nTUPLTYPE %s\nENDHDR\n",
            image->info.width, image->info.height, pixel_channels(format), (1 << format.depth) - 1,
            types[pixel_channels(format) - 1]);
    swap_if_wide(image);
    fwrite(image->pixels, 1, memory_image_size(image), file);
    assert_int_equal(fclose(file), 0);
}

static MemoryImage read_pam(const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[64];
    int numbers[4] = {0}; // width, height, channels and maxval
    for (int i = -1; fgets(line, sizeof line, file) && strcmp(line, "ENDHDR\n") != 0; i++)
        if (i >= 0 && i < COUNT(numbers))
            numbers[i] = (int)strtol(strchr(line, ' '), NULL, 10);
    MemoryImage image = blank_image(numbers[0], numbers[1],
                                    format_of_channels(numbers[2], numbers[3] == 255 ? 8 : 16));
    assert_int_equal(fread(image.pixels, memory_image_size(&image), 1, file), 1);
    fclose(file);
    swap_if_wide(&image);
    return image;
}

static bool run(char *program, Recorded *recorded, char *input, char *output) {
    char *words[MAX_RECORDED_WORDS + 9] = {
        program,        input,
        "-o",           output,
        "--background", recorded->background,
        "--depth",      recorded->output_depth == 8 ? "8" : "16"};
    memcpy(words + 8, recorded->words, sizeof recorded->words);
    pid_t child = 0;
    int status = -1;
    return posix_spawnp(&child, program, NULL, NULL, words, environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

int main(int count, char **words) {
    if (count != 2)
        return 2;
    char input[PATH_MAX], output[PATH_MAX];
    snprintf(input, sizeof input, "%s", scratch_path("in.pam"));
    snprintf(output, sizeof output, "%s", scratch_path("out.pam"));
    int status = 0;
    Recorded recorded;
    for (char line[sizeof recorded.text]; fgets(line, sizeof line, stdin);) {
        if (!recorded_parse(line, &recorded)) {
            fputs(line, stdout);
            continue;
        }
        write_pam(&recorded.input, input);
        free(recorded.input.pixels);
        if (!run(words[1], &recorded, input, output)) {
            status = 1;
            continue;
        }
        MemoryImage result = read_pam(output);
        printf("%08x %s", visible_checksum(&result), recorded.job);
        free(result.pixels);
    }
    scratch_remove();
    return status;
}
