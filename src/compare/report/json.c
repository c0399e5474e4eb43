#include "compare/report/json.h"

#include "base/escape.h"

#include <math.h>

// JSON has no infinity.
static void write_number(FILE *out, const char *name, bool is_known, double value) {
    if (is_known && isfinite(value))
        fprintf(out, ",\"%s\":%.15g", name, value);
    else
        escape_json_member(out, ",", name, NULL);
}

static void write_findings(FILE *out, const ImagePair *pair, const Rules *rules) {
    const Findings *findings = &pair->findings;
    Rectangle box = findings->bounds;
    write_number(out, "different_pixels", pair->is_measured, (double)findings->different);
    write_number(out, "max_error", pair->is_measured, findings->max_error / 257.0);
    if (pair->is_measured && !rectangle_is_empty(box))
        fprintf(out, ",\"bounds\":{\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d}", box.left,
                box.top, box.right - box.left, box.bottom - box.top);
    else
        escape_json_member(out, ",", "bounds", NULL);
    if (pair->is_measured && rules_need_psnr(rules))
        write_number(out, "psnr", true, findings->psnr);
    if (pair->is_measured && rules_need_ssim(rules))
        write_number(out, "ssim", true, findings->ssim);
}

void json_write_pair(FILE *out, const Suite *suite, const ImagePair *pair) {
    escape_json_member(out, "{", "golden", pair->paths[GOLDEN]);
    escape_json_member(out, ",", "actual", pair->paths[ACTUAL]);
    escape_json_member(out, ",", "status", status_name(pair->status));
    write_number(out, "width", pair->width > 0, pair->width);
    write_number(out, "height", pair->height > 0, pair->height);
    write_findings(out, pair, &suite->request->rules);
    if (pair->status != STATUS_SAME)
        escape_json_member(out, ",", "reason", pair_reason(pair));
    char path[PATH_MAX];
    Error ignored;
    if (pair->has_picture && suite_picture_path(suite, pair, path, &ignored))
        escape_json_member(out, ",", "diff", path);
    fputs(pair->is_updated ? ",\"updated\":true}" : "}", out);
}
