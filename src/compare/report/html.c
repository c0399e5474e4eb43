// The list and the viewer come first and the images after them, worst first, so that a large page
// can be used while it is still loading. Images are inert text until they are looked at.
#include "compare/report/html.h"

#include "base/embedded.h"
#include "compare/report/json.h"
#include "compare/report/preview.h"
#include "pipeline/scheduler.h"

#include <stdatomic.h>
#include <stdlib.h>

// The limit on embedded goldens and actuals. A browser holds all of the page in memory, several
// times over.
#define MOST_IMAGE_BYTES (320 * MIB)

typedef struct {
    FILE *out;
    Suite *suite;
    const ImagePair **order;
    size_t failures;    // how many pairs get previews, from the start of `order`
    atomic_size_t room; // the bytes that are left for goldens and actuals
} Page;

typedef struct {
    Preview images[SIDES];
    Preview differences;
} PairPreviews;

static int worst_first(const void *left, const void *right) {
    const ImagePair *a = *(const ImagePair *const *)left;
    const ImagePair *b = *(const ImagePair *const *)right;
    if (a->status != b->status)
        return a->status > b->status ? -1 : 1;
    if (a->findings.percent != b->findings.percent)
        return a->findings.percent > b->findings.percent ? -1 : 1;
    if (a->findings.max_error != b->findings.max_error)
        return b->findings.max_error - a->findings.max_error;
    return a < b ? -1 : 1;
}

static const char *page_part(const char *name) {
    const EmbeddedFile *file = embedded_page;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

// The array is written an element at a time, so that a large suite is never all in memory as JSON.
static bool write_results(const Page *page, Error *error) {
    const Suite *suite = page->suite;
    fputs("<script type=\"application/json\" id=\"results\">[", page->out);
    for (size_t i = 0; i < suite->count; i++) {
        const ImagePair *pair = page->order[i];
        json_t *entry = json_pack("{s:o, s:o, s:o}", "name", json_output_text(pair->name),
                                  "percent", json_output_number(pair->findings.percent), "result",
                                  pair_as_json(suite, pair));
        fputs(i ? ",\n" : "\n", page->out);
        if (!json_output_write(page->out, entry, error))
            return false;
    }
    fputs("\n]</script>\n", page->out);
    return true;
}

static void write_base64(FILE *out, Bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { GROUPS = 4096 };
    while (bytes.size > 0) {
        uint8_t plain[3 * GROUPS] = {0};
        char text[4 * GROUPS];
        size_t size = MIN(bytes.size, sizeof plain);
        size_t groups = (size + 2) / 3;
        memcpy(plain, bytes.data, size);
        for (size_t i = 0; i < groups; i++) {
            uint32_t group = plain[3 * i] << 16 | plain[3 * i + 1] << 8 | plain[3 * i + 2];
            for (size_t j = 0; j < 4; j++)
                text[4 * i + j] = digits[group >> (18 - 6 * j) & 63];
        }
        size_t padding = 3 * groups - size;
        memset(text + 4 * groups - padding, '=', padding);
        fwrite(text, 4, groups, out);
        bytes = bytes_after(bytes, size);
    }
}

static void write_image(FILE *out, const char *role, size_t index, const Preview *preview) {
    if (!preview->type)
        return;
    fprintf(out, "<script type=\"text/plain\" id=\"%s-%zu\">data:image/%s;base64,", role, index,
            preview->type);
    write_base64(out, blob_bytes(&preview->file));
    fputs("</script>\n", out);
}

static bool make_previews(void *self, const Strip *strip, Error *error) {
    (void)error;
    const Page *page = self;
    size_t index = strip->rows.first;
    const ImagePair *pair = page->order[index];
    PairPreviews previews = {0};
    for (Side side = GOLDEN; side < SIDES; side++)
        if (pair->is_present[side] && pair->status != STATUS_ERROR)
            previews.images[side] = preview_of_image(page->suite, pair, side, page->room);
    if (pair_has_both(pair) && pair->status != STATUS_ERROR)
        previews.differences = preview_of_differences(
            page->suite, pair, suite_workers_for(page->suite, index, page->failures));
    memcpy(strip->output, &previews, sizeof previews);
    return true;
}

static bool write_previews(void *self, const Strip *strip, Error *error) {
    (void)error;
    Page *page = self;
    size_t index = strip->rows.first;
    PairPreviews previews;
    memcpy(&previews, row_at(strip->input, strip->rows.first), sizeof previews);
    Preview *images = previews.images;
    write_image(page->out, "difference", index, &previews.differences);
    size_t size = images[GOLDEN].file.size + images[ACTUAL].file.size;
    if (size <= page->room) {
        page->room -= size;
        write_image(page->out, "golden", index, &images[GOLDEN]);
        write_image(page->out, "actual", index, &images[ACTUAL]);
    }
    blob_free(&images[GOLDEN].file);
    blob_free(&images[ACTUAL].file);
    blob_free(&previews.differences.file);
    return true;
}

// Previews are made in parallel and written in order. To the scheduler, each pair is one row.
static bool embed_previews(Page *page, Error *error) {
    int workers = page->suite->request->workers;
    Stage stages[2] = {
        {.name = "preview",
         .concurrency = STAGE_PARALLEL,
         .height = (int)page->failures,
         .strip_rows = 1,
         .row_bytes = sizeof(PairPreviews),
         .self = page,
         .has_fixed_lead = true,
         .fixed_lead_rows = workers - 1,
         .run = make_previews},
        {.name = "embed",
         .height = (int)page->failures,
         .strip_rows = 1,
         .self = page,
         .inputs = {&stages[0]},
         .run = write_previews},
    };
    return page->failures == 0 || scheduler_run(stages, COUNT(stages), workers, error);
}

bool html_write(FILE *out, Suite *suite, Error *error) {
    Page page = {.out = out, .suite = suite, .room = MOST_IMAGE_BYTES};
    page.order = allocate(suite->count, sizeof *page.order, error);
    if (!page.order)
        return false;
    for (size_t i = 0; i < suite->count; i++) {
        page.order[i] = &suite->pairs[i];
        page.failures += pair_fails(&suite->pairs[i]);
    }
    qsort(page.order, suite->count, sizeof *page.order, worst_first);
    fprintf(out, "%s<style>\n%s</style>\n%s", page_part("head"), page_part("style"),
            page_part("body"));
    bool ok = write_results(&page, error);
    fprintf(out, "<script>\n%s\n%s</script>\n", page_part("viewer"), page_part("list"));
    ok = ok && embed_previews(&page, error);
    fputs("</body>\n</html>\n", out);
    free(page.order);
    return ok;
}
