#include "support/recorded.h"

#include <isa-l/crc.h>
#include <stdio.h>

// The checksums depend on these pixels, so they share nothing with random_image().
static int next_sample(uint32_t *state, int full) {
    *state = *state * 1664525 + 1013904223;
    int value = (int)((*state >> 15) * (uint64_t)(full + 1) >> 16) - (full + 1) / 2;
    return CLAMP(value, 0, full);
}

static int next_alpha(uint32_t *state, int full, char style, int x, int y) {
    int noise = next_sample(state, full);
    switch (style) {
    case 'n': return noise;
    case 'o': return full;
    case 'h': return full / 2;
    default: return x >= 12 || y >= 12 ? full : x < 6 ? 0 : noise;
    }
}

static void fill_input(MemoryImage *image, char alpha_style) {
    PixelFormat format = image->info.format;
    int full = (1 << format.depth) - 1;
    int width = image->info.width;
    uint32_t state = 1;
    size_t index = 0;
    for (int i = 0; i < width * image->info.height; i++) {
        for (int c = 0; c < format.colors; c++)
            sample_set(image, index++, next_sample(&state, full));
        if (format.alpha)
            sample_set(image, index++, next_alpha(&state, full, alpha_style, i % width, i / width));
    }
}

static char *next_word(char **rest) {
    char *word = strtok_r(NULL, " \n", rest);
    if (!word)
        fail_now("a recorded line is too short");
    return word;
}

static int next_number(char **rest) {
    return (int)strtol(next_word(rest), NULL, 10);
}

bool recorded_parse(const char *line, Recorded *recorded) {
    if (line[0] == '#')
        return false;
    *recorded = (Recorded){.job = strchr(line, ' ') + 1};
    snprintf(recorded->text, sizeof recorded->text, "%s", line);
    char *rest = NULL;
    recorded->checksum = strtoul(strtok_r(recorded->text, " ", &rest), NULL, 16);
    int width = next_number(&rest);
    int height = next_number(&rest);
    int channels = next_number(&rest);
    recorded->input = blank_image(width, height, format_of_channels(channels, next_number(&rest)));
    fill_input(&recorded->input, next_word(&rest)[0]);
    recorded->output_depth = next_number(&rest);
    snprintf(recorded->background, sizeof recorded->background, "%s", next_word(&rest));
    for (int i = 0; i < MAX_RECORDED_WORDS; i++)
        recorded->words[i] = strtok_r(NULL, " \n", &rest);
    return true;
}

uint32_t visible_checksum(MemoryImage *image) {
    PixelFormat format = image->info.format;
    size_t count = (size_t)image->info.width * image->info.height * pixel_channels(format);
    for (size_t i = 0; format.alpha && i < count; i += pixel_channels(format))
        for (int c = 0; c < format.colors && sample_get(image, i + format.colors) == 0; c++)
            sample_set(image, i + c, 0);
    return crc32_gzip_refl(0, image->pixels, memory_image_size(image));
}
