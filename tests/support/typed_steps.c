// The reference's steps, as a user would type them.
#include "pipeline/step_images.h"
#include "support/files.h"

#include <math.h>
#include <stdio.h>

static void write_cube(const char *path, const RefStep *step) {
    const double *v = step->values;
    FILE *file = fopen(path, "w");
    fprintf(file, "LUT_%dD_SIZE %d\nDOMAIN_MIN %.17g %.17g %.17g\nDOMAIN_MAX %.17g %.17g %.17g\n",
            step->height, step->width, v[0], v[1], v[2], v[3], v[4], v[5]);
    for (int i = 0; i < 3 * pow(step->width, step->height); i++)
        fprintf(file, "%.9f%c", v[6 + i], i % 3 == 2 ? '\n' : ' ');
    fclose(file);
}

static void write_overlay(FILE *out, const RefStep *step) {
    static const char *const anchors[] = {"nw", "n", "ne", "w", "center", "e", "sw", "s", "se"};
    static const char *const modes[] = {"normal", "multiply", "screen", "difference"};
    static int count;
    char name[32];
    snprintf(name, sizeof name, "overlay%d.pam", count++ % MAX_STEPS);
    const double *v = step->values;
    FILE *file = fopen(scratch_path(name), "w");
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
            step->width, step->height);
    for (int i = 0; i < 4 * step->width * step->height; i++)
        fputc((int)lround(v[REF_OVERLAY_PIXELS + i] * 255), file);
    fclose(file);
    fprintf(out, "%s,at=%s,x=%.17g,y=%.17g,scale=%.17g,rotate=%.17g,opacity=%.17g,blend=%s",
            scratch_path(name), anchors[(int)v[0]], v[1], v[2], v[3], v[4], v[5], modes[(int)v[6]]);
}

static void write_value(FILE *out, const RefStep *step) {
    static const int counts[REF_KINDS] = {
        [REF_COLOR_MATRIX] = 12, [REF_CHROMA] = 3, [REF_LEVELS] = 2,
        [REF_TRANSLATE] = 2,     [REF_SCALE] = 2,  [REF_MATRIX] = 6};
    const double *v = step->values;
    const char *edge = step->edge == 'r' ? "repeat" : step->edge == 'm' ? "mirror" : "wrap";
    switch (step->kind) {
    case REF_GRAYSCALE:
        fputs((const char *[]){"average", "rec601", "rec709"}[(int)v[0]], out);
        break;
    case REF_FILL:
    case REF_FLATTEN:
        fprintf(out, "#%02lx%02lx%02lx%02lx", lround(v[0] * 255), lround(v[1] * 255),
                lround(v[2] * 255), lround(v[3] * 255));
        break;
    case REF_LUT:
        write_cube(scratch_path("random.cube"), step);
        fputs(scratch_path("random.cube"), out);
        break;
    case REF_EDGES: fprintf(out, "edge=%s", edge); break;
    case REF_BLUR:
    case REF_BOX_BLUR:
    case REF_MEDIAN:
    case REF_ERODE:
    case REF_DILATE: fprintf(out, "%.17g,edge=%s", v[0], edge); break;
    case REF_SHARPEN: fprintf(out, "%.17g,amount=%.17g,edge=%s", v[0], v[1], edge); break;
    case REF_BILATERAL: fprintf(out, "%.17g,range=%.17g,edge=%s", v[0], v[1], edge); break;
    case REF_OVERLAY: write_overlay(out, step); break;
    case REF_FLIP: fputc("hv"[(int)v[0]], out); break;
    case REF_RESIZE:
        fprintf(out, "%.0fx%.0f,fit=%s,filter=%s", v[0], v[1],
                (const char *[]){"inside", "cover", "pad", "fill"}[(int)v[2]],
                (const char *[]){"lanczos3", "mitchell", "bilinear", "box", "nearest"}[(int)v[3]]);
        break;
    case REF_CAMERA:
        fprintf(out, "%.17g,%.17g,%.17g", v[0], v[1], v[2]);
        if (v[3] > 0)
            fprintf(out, ",size=%.0fx%.0f", v[3], v[4]);
        break;
    case REF_INVERT:
    case REF_LINEAR: break;
    case REF_CROP:
    case REF_REGION: fprintf(out, "%.0fx%.0f%+.0f%+.0f", v[0], v[1], v[2], v[3]); break;
    case REF_KERNEL:
        for (int i = 0; i < step->width * step->height; i++)
            fprintf(out, "%.17g%s", v[i], (i + 1) % step->width ? " " : ";");
        fprintf(out, ",step=%d,bias=%.17g,edge=%s", step->step, step->bias, edge);
        if (step->divisor != 0)
            fprintf(out, ",divisor=%.17g", step->divisor);
        break;
    default:
        for (int i = 0; i < MAX(counts[step->kind], 1); i++)
            fprintf(out, "%s%.17g", i ? "," : "", v[i]);
    }
}

Chain chain_of(const RefStep *steps, int count) {
    Error error;
    Chain chain = {0};
    for (int i = 0; i < count; i++) {
        char *value = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&value, &size);
        write_value(out, &steps[i]);
        fclose(out);
        assert_ok(chain_add(&chain, step_kind_find(ref_names[steps[i].kind]), size ? value : NULL,
                            &error));
        free(value);
    }
    assert_ok(step_images_load(&chain, INT_MAX, &error));
    return chain;
}
