#include "steps/color/cube.h"

#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#define BLANKS " \t"

static size_t entries_of(const Cube *cube) {
    size_t side = cube->lattice.size;
    return cube->curve.size + side * side * side;
}

static bool read_numbers(const char *text, int count, double *values, Error *error) {
    for (int i = 0; i < count; i++) {
        text += strspn(text, BLANKS);
        const char *end = number_scan(text, &values[i]);
        if (*text && (!end || (*end && !strchr(BLANKS, *end))))
            return REFUSE(error, "'%.*s' is not a number", (int)MIN(strcspn(text, BLANKS), 40),
                          text);
        if (!end)
            return REFUSE(error, "this line needs %d number%s", count, count == 1 ? "" : "s");
        text = end;
    }
    return !text[strspn(text, BLANKS)] ||
           REFUSE(error, "this line may have only %d number%s", count, count == 1 ? "" : "s");
}

static bool read_size(const char *text, int most, CubePart *part, Error *error) {
    double size = 0;
    if (!read_numbers(text, 1, &size, error))
        return false;
    if (size != floor(size) || size < 2 || size > most)
        return REFUSE(error, "the size must be a whole number from 2 to %d", most);
    part->size = (int)size;
    return true;
}

static bool read_range(const char *text, CubePart *part, Error *error) {
    double range[2] = {0};
    bool ok = read_numbers(text, 2, range, error);
    for (int c = 0; c < 3; c++) {
        part->low[c] = range[0];
        part->high[c] = range[1];
    }
    return ok;
}

// Adobe's DOMAIN is that of the first table, which is not known yet.
static bool read_keyword(char *line, Cube *cube, CubePart *domain, Error *error) {
    const char *keyword = strsep(&line, BLANKS);
    const char *rest = line ? line : "";
    if (strcasecmp(keyword, "TITLE") == 0)
        return true;
    if (cube->storage.size > 0)
        return REFUSE(error, "'%.40s' is not a number", keyword);
    if (strcasecmp(keyword, "LUT_1D_SIZE") == 0)
        return read_size(rest, MAX_CURVE_POINTS, &cube->curve, error);
    if (strcasecmp(keyword, "LUT_3D_SIZE") == 0)
        return read_size(rest, MAX_LATTICE_SIDE, &cube->lattice, error);
    if (strcasecmp(keyword, "LUT_1D_INPUT_RANGE") == 0)
        return read_range(rest, &cube->curve, error);
    if (strcasecmp(keyword, "LUT_3D_INPUT_RANGE") == 0)
        return read_range(rest, &cube->lattice, error);
    domain->size = 1;
    if (strcasecmp(keyword, "DOMAIN_MIN") == 0)
        return read_numbers(rest, 3, domain->low, error);
    if (strcasecmp(keyword, "DOMAIN_MAX") == 0)
        return read_numbers(rest, 3, domain->high, error);
    return REFUSE(error, "the keyword '%.40s' is not supported", keyword);
}

static bool read_entry(const char *line, Cube *cube, Error *error) {
    double values[3];
    if (entries_of(cube) == 0)
        return REFUSE(error, "LUT_3D_SIZE or LUT_1D_SIZE must come before the numbers");
    if (BLOB_COUNT(&cube->storage, float) == 3 * entries_of(cube))
        return REFUSE(error, "there are more than the %zu entries that the size calls for",
                      entries_of(cube));
    if (!read_numbers(line, 3, values, error))
        return false;
    float entry[3];
    for (int c = 0; c < 3; c++) {
        if (fabs(values[c]) > MAX_LUT_VALUE)
            return REFUSE(error, "%g is not from -%d to %d; white is 1", values[c], MAX_LUT_VALUE,
                          MAX_LUT_VALUE);
        entry[c] = (float)values[c];
    }
    return BLOB_PUSH(&cube->storage, entry, error);
}

static bool finish(Cube *cube, const CubePart *domain, Error *error) {
    size_t count = BLOB_COUNT(&cube->storage, float) / 3;
    if (count == 0 || count < entries_of(cube))
        return count ? REFUSE(error, "it ends after %zu of %zu entries", count, entries_of(cube))
                     : REFUSE(error, "there is no table in it");
    CubePart *first = cube->curve.size ? &cube->curve : &cube->lattice;
    if (domain->size) {
        memcpy(first->low, domain->low, sizeof first->low);
        memcpy(first->high, domain->high, sizeof first->high);
    }
    for (const CubePart *part = &cube->curve; part;
         part = part == &cube->curve ? &cube->lattice : NULL)
        for (int c = 0; c < 3; c++)
            if (part->high[c] - part->low[c] < 0.01 ||
                fmax(fabs(part->low[c]), fabs(part->high[c])) > 100)
                return REFUSE(error,
                              "its input range must rise by at least 0.01, within -100 to 100");
    cube->curve.entries = BLOB_ITEMS(&cube->storage, float);
    cube->lattice.entries = cube->curve.entries + (size_t)3 * cube->curve.size;
    return true;
}

bool cube_parse(char *text, const char *file, Cube *cube, Error *error) {
    CubePart domain = {.high = {1, 1, 1}};
    cube->curve = cube->lattice = domain;
    for (long number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        line[strcspn(line, "#")] = '\0';
        line += strspn(line, BLANKS);
        if (*line && !(isalpha((unsigned char)*line) ? read_keyword(line, cube, &domain, error)
                                                     : read_entry(line, cube, error)))
            return FAIL_IN(error, "%s:%ld", file, number);
    }
    return finish(cube, &domain, error) || FAIL_IN(error, "%s", file);
}
