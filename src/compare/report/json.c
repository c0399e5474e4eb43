#include "compare/report/json.h"

// Takes ownership of `value`. jansson prints the members in the order in which they were added.
static bool add(json_t *object, const char *name, json_t *value) {
    return json_object_set_new(object, name, value) == 0;
}

static json_t *number_if(bool is_known, double value) {
    return is_known ? json_output_number(value) : json_null();
}

static json_t *bounds_as_json(const ImagePair *pair) {
    Rectangle box = pair->findings.bounds;
    if (!pair->is_measured || rectangle_is_empty(box))
        return json_null();
    return json_pack("{s:i, s:i, s:i, s:i}", "x", box.left, "y", box.top, "width",
                     box.right - box.left, "height", box.bottom - box.top);
}

static bool add_findings(json_t *object, const ImagePair *pair, const Rules *rules) {
    const Findings *findings = &pair->findings;
    bool has_psnr = pair->is_measured && rules_need_psnr(rules);
    bool has_ssim = pair->is_measured && rules_need_ssim(rules);
    return add(object, "different_pixels",
               number_if(pair->is_measured, (double)findings->different)) &&
           add(object, "max_error", number_if(pair->is_measured, findings->max_error / 257.0)) &&
           add(object, "bounds", bounds_as_json(pair)) &&
           (!has_psnr || add(object, "psnr", json_output_number(findings->psnr))) &&
           (!has_ssim || add(object, "ssim", json_output_number(findings->ssim)));
}

json_t *pair_as_json(const Suite *suite, const ImagePair *pair) {
    char diff[PATH_MAX];
    Error ignored;
    bool has_diff = pair->has_picture && suite_picture_path(suite, pair, diff, &ignored);
    json_t *object = json_object();
    if (add(object, "golden", json_output_text(pair->paths[GOLDEN])) &&
        add(object, "actual", json_output_text(pair->paths[ACTUAL])) &&
        add(object, "status", json_string(status_name(pair->status))) &&
        add(object, "width", number_if(pair->width > 0, pair->width)) &&
        add(object, "height", number_if(pair->height > 0, pair->height)) &&
        add_findings(object, pair, &suite->request->rules) &&
        (pair->status == STATUS_SAME ||
         add(object, "reason", json_output_text(pair_reason(pair)))) &&
        (!has_diff || add(object, "diff", json_output_text(diff))) &&
        (!pair->is_updated || add(object, "updated", json_true())))
        return object;
    json_decref(object);
    return NULL;
}
