#include "pipeline/self_check.h"

#include "pipeline/step_images.h"
#include "steps/steps.h"

#include <isa-l/crc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

const char check_cube[] =
    "LUT_3D_SIZE 2\nDOMAIN_MIN 0.1 0 0\n"
    "0 0.1 0\n0.9 0 0.2\n0.1 1.2 0\n1 0.8 0\n-0.1 0 1\n1 0.3 0.7\n0 1 0.9\n1 1 0.6\n";

static const char check_overlay[] =
    "P7\nWIDTH 3\nHEIGHT 2\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
    "\xf0 !\xff"
    "0\xe0@\x80"
    "\x10 \xff\xff"
    "abc\x01"
    "\xff\xff\xff\xc0"
    "\x01\x01\x01\xff";

#define OVERLAY(options)                                                                           \
    { "overlay", options, check_overlay }
#define LINEAR                                                                                     \
    { "linear", NULL }

// Together these cases reach every branch of every shader, which tests/unit/released_pixels.c
// checks.
static const CheckCase chains[] = {
    {{{"chroma", "1.2,1,0.8"}, {"luminance", "0.05"}}, .channels = 3, 8, 0xed0b5b25},
    {{{"grayscale", "rec709"}}, .channels = 4, 16, 0x57f36df0},
    {{{"kernel", "gaussian-blur"}}, .channels = 3, 8, 0xe3c5d809},
    {{{"kernel", "box-blur,step=7,edge=mirror"}, {"chroma", "1.2,1,0.8"}},
     .channels = 4,
     8,
     0x47e5db36},
    {{{"kernel", "emboss,bias=0.1,edge=wrap"}, {"grayscale", NULL}}, .channels = 4, 8, 0x029b1e39},
    {{{"kernel", "0.001 1 3,divisor=5"}}, .channels = 2, 16, 0x18d07583},
    {{{"kernel", "edge-detect-6"}, {"chroma", "0.02,-0.01,0.5"}, {"luminance", "0.4"}},
     .channels = 3,
     16,
     0x2948bc68},
    {{{"chroma", "1.5"}, {"kernel", "sharpen"}, {"kernel", "triangle-blur"}},
     .channels = 1,
     8,
     0xbb4543de},
    {{{"kernel", "1 2 3 4 5 6 7 8 9 8 7 6 5 4 3 2 1 0 1 2 3 4 5 6 7 8 9 8 7;"
                 "9 8 7 6 5 4 3 2 1 0 1 2 3 4 -5 6 7 8 9 8 7 6 5 4 3 2 1 0 1;"
                 "5 4 3 2 1 0 1 2 3 4 5 6 7 8 9 8 7 6 5 4 3 2 1 0 1 2 3 4 5"}},
     .channels = 3,
     16,
     0x75991755},
    {{{"hue", "75"}, {"sepia", "0.4"}, {"contrast", "1.3"}, {"levels", "0.1,0.8"}},
     .channels = 3,
     16,
     0x79565361},
    {{{"gamma", "2.2"}, {"saturation", "1.5"}, {"invert", NULL}, {"vignette", "0.9"}},
     .channels = 4,
     16,
     0x23c2a4d9},
    {{{"posterize", "5"}, {"color-matrix", "0,1,0,0.1,0,0,1,0,1,0,0,0"}, {"flatten", "teal"}},
     .channels = 4,
     8,
     0x3b7be4c6},
    {{{"region", "9x30+3-2"}, {"threshold", "0.45"}, {"region", "20x5+9+9"}, {"fill", "#12345678"}},
     .channels = 3,
     8,
     0xe10cb579},
    {{{"region", "30x9+1+1"}, {"region", "5x30+30+0"}, {"edges", "edge=mirror"}},
     .channels = 4,
     16,
     0xf56dd0be},
    {{{"lut", "", check_cube}}, .channels = 3, 16, 0xdbdf5f7e},
    {{{"blur", "1.3,edge=mirror"}, {"pixelate", "3"}}, .channels = 4, 8, 0xe30f85fb},
    {{{"region", "20x9+5+5"}, {"blur", "6"}, {"sharpen", "1,amount=2"}},
     .channels = 3,
     8,
     0x023d4e9d},
    {{{"linear", NULL}, {"box-blur", "17,edge=wrap"}}, .channels = 2, 16, 0x24233e6a},
    {{{"median", "1"}, {"median", "2"}, {"dilate", "3"}}, .channels = 3, 8, 0xe52583bc},
    {{{"median", "6"}, {"erode", "2"}}, .channels = 2, 16, 0x21a1d9b4},
    {{{"bilateral", "1.5,range=0.3"}}, .channels = 4, 16, 0x4873d34b},
    {{{"flip", "h"}, {"crop", "30x20+3+2"}, {"resize", "17x40,fit=pad"}},
     .channels = 3,
     16,
     0xbfe3385b},
    {{{"rotate", "30"}, {"translate", "1.5,-2"}}, .channels = 4, 8, 0x27f1412a},
    {{{"scale", "0.4,-0.7"}, {"matrix", "1,0.1,0.2,1,0,0"}, {"camera", "3,2,1.1"}},
     .channels = 3,
     16,
     0xb3a5927e},
    {{OVERLAY(",at=se,scale=5,rotate=20,opacity=0.8,blend=multiply")},
     .channels = 4,
     8,
     0x728577e7},
    {{OVERLAY(",x=3,y=2,scale=4")}, .channels = 3, 8, 0x24ffe13d},
    {{OVERLAY(",at=center,scale=6,blend=screen"), LINEAR}, .channels = 1, 16, 0x2552e311},
    {{OVERLAY(",scale=7,blend=difference")}, .channels = 2, 8, 0x5352a879},
    {{{"overlay", ",x=9,y=4,scale=8", "P2 2 2 255 0 90 200 255\n"}}, .channels = 4, 8, 0x7eff0ab5},
    {{{"resize", "20x20"}, {"edges", NULL}, {"erode", "1"}}, .channels = 3, 8, 0x8f44de02},
    {{{"resize", "20x20"}, {"resize", "50x50,filter=nearest"}}, .channels = 4, 8, 0x61f7bbeb},
    {{{"bilateral", "1,range=0.3"}, {"pixelate", "4"}}, .channels = 3, 8, 0x04c027c3},
    {{{"median", "1"}, {"dilate", "1"}}, .channels = 4, 8, 0xe6fe2a26},
    {{{"blur", "5"}}, .channels = 4, 16, 0x1fb2dcbf},
    {{{"blur", "5"}}, .channels = 4, 8, 0x913d0341, .is_opaque = true},
    {{{"box-blur", "16"}}, .channels = 3, 16, 0x97139f02},
    {{LINEAR, {"blur", "5"}, {"resize", "37x9,fit=fill"}}, .channels = 3, 8, 0x04adc3f2},
    {{LINEAR, {"resize", "37x9,fit=fill"}}, .channels = 4, 8, 0xbfd2bfb6},
    {{{"resize", "37x9,fit=fill"}}, .channels = 2, 8, 0x8a089830},
    {{{"rotate", "10"}}, .channels = 3, 8, 0xcb239344, {0, 0, 32896, 65535}},
    {{LINEAR, {"rotate", "10"}}, .channels = 3, 8, 0xb651fb3b, {65535, 0, 0, 32896}},
    {{{"scale", "0.6"}}, .channels = 4, 8, 0x0f1e7480, {65535, 65535, 65535, 65535}},
    {{LINEAR, {"scale", "0.6"}}, .channels = 4, 16, 0x519306c0},
    {{LINEAR, {"scale", "0.6"}}, .channels = 1, 8, 0x622fd530},
    {{{"translate", "90.5,0"}}, .channels = 3, 8, 0x1a4ef8ea, {0, 32896, 0, 65535}},
};

bool check_case_at(int index, CheckCase *check) {
    if (index < COUNT(chains)) {
        *check = chains[index];
        return true;
    }
    index -= COUNT(chains);
    for (const StepKind *const *kind = step_kinds; *kind; kind++) {
        const char *example = (*kind)->example;
        if ((*kind)->checksums[0] && index < 2) {
            *check = (CheckCase){{{(*kind)->name, *example ? example : NULL}},
                                 .channels = 4,
                                 8 << index,
                                 (*kind)->checksums[index]};
            return true;
        }
        index -= (*kind)->checksums[0] ? 2 : 0;
    }
    return false;
}

// Fills the input with noise, in which many bytes are at either end of the range.
static void fill_pattern(uint8_t *bytes, size_t size) {
    uint32_t state = 1;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525 + 1013904223;
        int value = (int)(state >> 23) - 128;
        bytes[i] = (uint8_t)CLAMP(value, 0, 255);
    }
}

// If the step reads a file, this makes that file and stores its descriptor in `fd`.
static bool add_step(Chain *chain, const char *const words[3], int *fd, Error *error) {
    if (!words[2])
        return chain_add(chain, step_kind_find(words[0]), words[1], error);
    char value[128];
    *fd = memfd_create("check", MFD_CLOEXEC);
    snprintf(value, sizeof value, "/proc/self/fd/%d%s", *fd, words[1]);
    return (dprintf(*fd, "%s", words[2]) > 0 || FAIL_ERRNO(error, "cannot make a file")) &&
           chain_add(chain, step_kind_find(words[0]), value, error);
}

bool check_case_prepare(const CheckCase *check, Chain *chain, MemoryImage *input, Error *error) {
    *chain = (Chain){0};
    *input = (MemoryImage){.info = {.width = 37,
                                    .height = 23,
                                    .format = format_of_channels(check->channels, check->depth)}};
    int fd = -1;
    bool ok = true;
    for (int i = 0; ok && i < MAX_CHECK_STEPS && check->steps[i][0]; i++)
        ok = add_step(chain, check->steps[i], &fd, error);
    ok = ok && step_images_load(chain, INT_MAX, error);
    if (fd >= 0)
        close(fd);
    if (!ok || !memory_image_allocate(input, error))
        return false;
    fill_pattern(input->pixels, memory_image_size(input));
    size_t pixel = pixel_bytes(input->info.format), sample = check->depth / 8;
    for (size_t end = pixel; check->is_opaque && end <= memory_image_size(input); end += pixel)
        memset(input->pixels + end - sample, 0xff, sample);
    return true;
}

static bool run_case(Engine *engine, const CheckCase *check, int index, Error *error) {
    Chain chain;
    MemoryImage input;
    MemoryImage output = {0};
    ImagePipeline how = {.chain = &chain,
                         .engine = engine,
                         .output_format.depth = check->depth,
                         .background = check->background,
                         .workers = 1};
    bool ok = check_case_prepare(check, &chain, &input, error) &&
              memory_image_filter(&input, how, &output, error);
    uint32_t checksum = ok ? crc32_gzip_refl(0, output.pixels, memory_image_size(&output)) : 0;
    if (ok && checksum != check->checksum)
        ok = FAIL(error, ERROR_DEVICE, "wrong pixels in check %d, --%s (0x%08x, not 0x%08x)",
                  index + 1, check->steps[0][0], checksum, check->checksum);
    chain_free(&chain);
    free(input.pixels);
    free(output.pixels);
    return ok;
}

bool self_check_run(Engine *engine, Error *error) {
    CheckCase check;
    for (int i = 0; check_case_at(i, &check); i++)
        if (!run_case(engine, &check, i, error))
            return false;
    return true;
}
