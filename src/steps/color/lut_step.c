// --lut: prepares the tables for shaders/color/curve.glsl and lut.glsl.
#include "base/memory.h"
#include "base/paths.h"
#include "base/text_file.h"
#include "effect/curve.h"
#include "effect/weights.h"
#include "steps/color/cube.h"
#include "steps/steps.h"

#include <math.h>
#include <stdlib.h>

#include "effect/glsl_in_c.h"
#include "shaders/color/lut.glsl"

#define MAX_CUBE_BYTES (256 * MIB)

enum { SIXTEENTHS = 16 };

typedef struct {
    Table *curve, *lattice; // either may be NULL
    CubePart domain;        // of the lattice, without its entries
    bool keeps_gray;
} Lut;

static void free_lut(void *loaded) {
    Lut *lut = loaded;
    free(lut->curve);
    free(lut->lattice);
}

// Before a lattice, the result is scaled to that one's range, so that clamping loses nothing.
static double apply_curve(const void *self, int channel, double value) {
    const Cube *cube = self;
    const CubePart *curve = &cube->curve;
    double place = (value - curve->low[channel]) / (curve->high[channel] - curve->low[channel]);
    place = fmin(fmax(place, 0), 1) * (curve->size - 1);
    int below = MIN((int)place, curve->size - 2);
    const float *entry = &curve->entries[3 * below + channel];
    double result = entry[0] + (place - below) * ((double)entry[3] - entry[0]);
    const CubePart *next = &cube->lattice;
    return next->size ? (result - next->low[channel]) / (next->high[channel] - next->low[channel])
                      : result;
}

static bool is_gray(const int32_t *entry) {
    return entry[0] == entry[1] && entry[0] == entry[2];
}

// Gray runs along the diagonal, and tetrahedra take it from no other entry.
static void finish_lattice(Lut *lut) {
    const CubePart *domain = &lut->domain;
    size_t side = domain->size;
    for (size_t i = 0; i < side; i++)
        lut->keeps_gray &= is_gray(&lut->lattice->values[4 * i * (1 + side + side * side)]);
    for (int c = 1; c < 3; c++)
        lut->keeps_gray &= domain->low[c] == domain->low[0] && domain->high[c] == domain->high[0];
    table_seal(lut->lattice);
}

static bool take_cube(Lut *lut, const Cube *cube, Error *error) {
    lut->domain = cube->lattice;
    if (cube->curve.size) {
        lut->domain = (CubePart){cube->lattice.size, {0, 0, 0}, {1, 1, 1}, NULL};
        lut->curve = curve_tabulate(apply_curve, cube, 3, error);
        if (!lut->curve)
            return false;
        for (int i = 0; i < lut->curve->count; i += 4)
            lut->keeps_gray &= is_gray(&lut->curve->values[i]);
    }
    int count = cube->lattice.size * cube->lattice.size * cube->lattice.size;
    if (count == 0)
        return true;
    lut->lattice = table_create(4 * count, error);
    if (!lut->lattice)
        return false;
    for (int i = 0; i < 3 * count; i++)
        lut->lattice->values[i / 3 * 4 + i % 3] =
            (int32_t)lround(cube->lattice.entries[i] * (double)(SAMPLE_ONE * SIXTEENTHS));
    finish_lattice(lut);
    return true;
}

// The values are taken as they are stored, whatever the file says of their colour.
static bool take_hald(Step *step, Error *error) {
    Lut *lut = step->loaded;
    const MemoryImage *image = step_image(step, 0);
    PixelFormat format = image->info.format;
    int width = image->info.width;
    int height = image->info.height;
    int level = (int)lround(cbrt(width));
    if (width != height || level * level * level != width || level < 2 ||
        level * level > MAX_LATTICE_SIDE)
        return FAIL(error, ERROR_USAGE,
                    "%dx%d is not a Hald image of level 2 to 12, whose side is its level cubed",
                    width, height);
    lut->domain = (CubePart){level * level, {0, 0, 0}, {1, 1, 1}, NULL};
    lut->lattice = table_create(4 * width * height, error);
    if (!lut->lattice)
        return false;
    for (int i = 0; i < 3 * width * height; i++)
        lut->lattice->values[i / 3 * 4 + i % 3] =
            SIXTEENTHS * (int32_t)sample_load(image->pixels, format.depth,
                                              i / 3 * pixel_channels(format) + i % format.colors);
    finish_lattice(lut);
    return true;
}

static bool load_lut(Step *step, const char *beside, Error *error) {
    char path[PATH_MAX];
    if (!step_find_file(step, beside, step->arguments[0].text, path, error))
        return false;
    Lut *lut = step->loaded = allocate(1, sizeof *lut, error);
    if (!lut)
        return false;
    lut->keeps_gray = true;
    const char *extension = path_extension(path);
    if (extension && strcasecmp(extension, "cube") != 0 && strcasecmp(extension, "txt") != 0)
        return step_add_image(step, "", path, error);
    Cube cube = {0};
    char *text = text_file_read(path, MAX_CUBE_BYTES, error);
    bool ok = text && cube_parse(text, path, &cube, error) && take_cube(lut, &cube, error);
    blob_free(&cube.storage);
    free(text);
    return ok;
}

static bool lut_reshape(const Step *step, EffectInput *image, Error *error) {
    (void)error;
    if (!((const Lut *)step->loaded)->keeps_gray)
        image->format.colors = 3;
    return true;
}

static void lattice_effect(const Lut *lut, Effect *effect) {
    const CubePart *domain = &lut->domain;
    double scales[3];
    double offsets[3];
    double largest = 0;
    for (int c = 0; c < 3; c++) {
        scales[c] = (domain->size - 1) * 65536.0 / SAMPLE_ONE / (domain->high[c] - domain->low[c]);
        offsets[c] = -domain->low[c] * scales[c];
        largest = fmax(largest, fmax(scales[c], fabs(offsets[c])));
    }
    int shift = weights_shift(largest, WIDE_BUDGET);
    int32_t scale[3] = {0};
    int32_t offset[3] = {0};
    for (int c = 0; c < 3; c++) {
        weights_quantize(&scales[c], 1, shift, &scale[c]);
        weights_quantize(&offsets[c], 1, shift, &offset[c]);
    }
    *effect = (Effect){.shader = SHADER_lut, .table = lut->lattice};
    EFFECT_SET_UNIFORMS(effect, (LutUniforms){Pixel(scale[0], scale[1], scale[2], 0),
                                              Pixel(offset[0], offset[1], offset[2], 0), shift,
                                              domain->size});
}

static bool lut_effects(const Step *step, const EffectInput *input, Effect *effects, Error *error) {
    (void)input, (void)error;
    const Lut *lut = step->loaded;
    if (lut->curve)
        *effects++ = curve_effect(lut->curve);
    if (lut->lattice)
        lattice_effect(lut, effects);
    return true;
}

const StepKind step_lut = {
    .name = "lut",
    .usage = "FILE",
    .summary = "Look colours up in a .cube file or a Hald image",
    .family = FAMILY_COLOR,
    .example = "teal.cube",
    .parameters = {{.name = "file",
                    .type = PARAMETER_FILE,
                    .help = "a 1D or 3D .cube, or else an image"}},
    .positional = 1,
    .load = load_lut,
    .take_images = take_hald,
    .unload = free_lut,
    .reshape = lut_reshape,
    .effects = lut_effects,
};
