#include "compare/report/junit.h"

#include "base/escape.h"

typedef enum { PASSED, FAILED, ERRED, SKIPPED, TEST_RESULTS } TestResult;

static TestResult test_result_of(const ImagePair *pair) {
    if (pair->status == STATUS_ERROR)
        return ERRED;
    return pair->is_updated ? SKIPPED : pair_fails(pair) ? FAILED : PASSED;
}

static void write_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    escape_for_markup(out, value);
    fputc('"', out);
}

static void write_case(FILE *out, const Suite *suite, const ImagePair *pair) {
    static const char *const elements[] = {
        [FAILED] = "failure", [ERRED] = "error", [SKIPPED] = "skipped"};
    TestResult test_result = test_result_of(pair);
    fputs("    <testcase", out);
    write_attribute(out, "classname", suite->request->operands[GOLDEN]);
    write_attribute(out, "name", pair->name);
    if (test_result == PASSED) {
        fputs("/>\n", out);
        return;
    }
    fprintf(out, ">\n      <%s", elements[test_result]);
    if (test_result != SKIPPED)
        write_attribute(out, "type", status_name(pair->status));
    write_attribute(out, "message", test_result == SKIPPED ? "updated" : pair_reason(pair));
    fputc('>', out);
    escape_for_markup(out, pair_reason(pair)); // some servers show only this
    fprintf(out, "</%s>\n", elements[test_result]);
    char path[PATH_MAX];
    Error ignored;
    if (pair->has_picture && suite_picture_path(suite, pair, path, &ignored)) {
        fputs("      <system-out>[[ATTACHMENT|", out);
        escape_for_markup(out, path);
        fputs("]]</system-out>\n", out);
    }
    fputs("    </testcase>\n", out);
}

void junit_write(FILE *out, const Suite *suite) {
    size_t counts[TEST_RESULTS] = {0};
    for (size_t i = 0; i < suite->count; i++)
        counts[test_result_of(&suite->pairs[i])]++;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"fragfx compare\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\""
            " skipped=\"%zu\">\n",
            suite->count, counts[FAILED], counts[ERRED], counts[SKIPPED]);
    for (size_t i = 0; i < suite->count; i++)
        write_case(out, suite, &suite->pairs[i]);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
