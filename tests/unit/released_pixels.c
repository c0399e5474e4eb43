// Users' golden images depend on the pixels of the exact steps. These tests hold them to release
// 0.1.0, and fail when a variant of a shader has no case here or in `fragfx devices --check`.
#include "backend/tile_input.h"
#include "pipeline/self_check.h"
#include "pipeline/step_images.h"
#include "support/files.h"
#include "support/recorded.h"

#include <stdio.h>

enum { MAX_VARIANTS = 2048, MAX_NAME = 160 };

typedef struct {
    char names[MAX_VARIANTS][MAX_NAME];
    int count;
} Variants;

// Where the tiles that are drawn get noted, or NULL. A variant is all that decides a tile's code
// together. Branches are its parts that the shaders choose independently of each other.
static Variants *variants_noted, *branches_noted;

static bool has_variant(const Variants *variants, const char *name) {
    for (int i = 0; i < variants->count; i++)
        if (strcmp(variants->names[i], name) == 0)
            return true;
    return false;
}

static void note(Variants *variants, const char *first, const char *second, const char *third,
                 int depth) {
    if (!variants)
        return;
    assert_true(variants->count < MAX_VARIANTS);
    char *next = variants->names[variants->count];
    snprintf(next, MAX_NAME, depth ? "%s%s%s, %d bits" : "%s%s%s", first, second, third, depth);
    variants->count += !has_variant(variants, next);
}

static const char *geometry_of(const Tile *tile) {
    const Effect *first = tile->pass->effects[0];
    if (first->kind == EFFECT_SEPARABLE)
        return first->separable.of_columns ? ", columns" : ", rows";
    if (first->kind == EFFECT_WARP)
        return tile->input.width == 0       ? ", out of sight"
               : warp_shrinks(&first->warp) ? ", tents"
                                            : "";
    return "";
}

static void note_tile(const Tile *tile) {
    const Pass *pass = tile->pass;
    const Effect *first = pass->effects[0];
    int depth = pass->input.format.depth;
    const char *shader = shader_infos[tile->variant.shader].name;
    const char *alpha = tile->variant.is_translucent ? ", translucent" : "";
    char arithmetic[64];
    snprintf(arithmetic, sizeof arithmetic, "%s%s%s%s%s", alpha,
             first->light && tile->input.width   ? ", linear"
             : first->blending == BLEND_STRAIGHT ? ", straight"
                                                 : "",
             first->headroom ? ", headroom" : "", depth == 32 ? ", from extended" : "",
             pass->output.format.depth == 32 ? ", to extended" : "");
    if (first->kind != EFFECT_PIXEL) {
        note(variants_noted, shader, geometry_of(tile), arithmetic, depth);
        note(branches_noted, shader, alpha, "", 0);
        if (first->kind == EFFECT_WARP)
            note(branches_noted, "warp", geometry_of(tile), arithmetic, 0);
        if (first->shader == SHADER_mean) {
            note(branches_noted, shader, geometry_of(tile), "", 0);
            note(branches_noted, shader, arithmetic, "", 0);
        }
    }
    for (int i = 0; i < pass->effect_count; i++) {
        const char *name = shader_infos[pass->effects[i]->shader].name;
        if (pass->effects[i]->kind == EFFECT_PIXEL && name) {
            note(variants_noted, name, "", "", pass->output.format.depth);
            note(branches_noted, name, "", "", 0);
        }
    }
}

// The linker puts this in the place of tile_collect_input(), which every tile goes through.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(tile_collect_input) __real_tile_collect_input, __wrap_tile_collect_input;

bool __wrap_tile_collect_input(Tile *tile, const RowStore *input, const RowStore *centres,
                               TileMemory *memory, Error *error) {
    bool ok = __real_tile_collect_input(tile, input, centres, memory, error);
    note_tile(tile);
    return ok;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static uint32_t checksum_of(const Recorded *recorded) {
    Error error;
    Chain chain = {0};
    for (char *const *word = recorded->words; *word; word++) {
        char *value = strchr(*word, '=');
        if (value)
            *value++ = '\0';
        assert_ok(chain_add_from(&chain, test_data("."), step_kind_find(*word + 2), value, &error));
    }
    assert_ok(step_images_load(&chain, INT_MAX, &error));
    assert_ok(color_parse(recorded->background, &test_background, &error));
    MemoryImage output = filtered(&recorded->input, &chain, recorded->output_depth, (Tuning){0}, 1);
    uint32_t checksum = visible_checksum(&output);
    chain_free(&chain);
    free(output.pixels);
    return checksum;
}

static Variants recorded_variants, recorded_branches;

TEST(visible_pixels_are_those_of_the_release) {
    const char *other = getenv("FRAGFX_TEST_RECORDED");
    FILE *file = fopen(other ? other : test_data("released-pixels.txt"), "r");
    assert_non_null(file);
    variants_noted = &recorded_variants;
    branches_noted = &recorded_branches;
    int count = 0, wrong = 0;
    Recorded recorded;
    for (char line[sizeof recorded.text]; fgets(line, sizeof line, file);) {
        if (!recorded_parse(line, &recorded))
            continue;
        count++;
        if (checksum_of(&recorded) != recorded.checksum && wrong++ < 20)
            print_message("differs: %.300s", line);
        free(recorded.input.pixels);
    }
    fclose(file);
    assert_true(count > 0);
    assert_int_equal(wrong, 0);
}

static void expect_all(const Variants *wanted, const Variants *had, const char *where) {
    int missing = 0;
    for (int i = 0; i < wanted->count; i++) {
        if (has_variant(had, wanted->names[i]))
            continue;
        print_message("%s lacks: %s\n", where, wanted->names[i]);
        missing++;
    }
    assert_true(wanted->count > 0);
    assert_int_equal(missing, 0);
}

// A step that no release has had is held to the checksums of the device check, which count as
// recorded from here on.
TEST(the_device_check_draws_every_branch) {
    static Variants checked;
    branches_noted = &checked;
    Error error;
    assert_ok(self_check_run(test_engine, &error));
    expect_all(&recorded_branches, &checked, "self_check.c");
}

TEST(every_shader_is_recorded) {
    for (ShaderId shader = SHADER_NONE + 1; shader < SHADER_COUNT; shader++) {
        const char *name = shader_infos[shader].name;
        bool is_found = false;
        for (int i = 0; i < recorded_variants.count; i++)
            is_found |= strcspn(recorded_variants.names[i], ",") == strlen(name) &&
                        strncmp(recorded_variants.names[i], name, strlen(name)) == 0;
        if (!is_found)
            fail_now("no recorded job draws %s", name);
    }
}

// The planner alone knows which variants there are, so seeded chains ask it.
TEST(every_variant_that_chains_reach_is_recorded) {
    static Variants reached;
    variants_noted = &reached;
    branches_noted = NULL;
    Error error;
    Engine *usual = test_engine;
    assert_ok(test_engine = engine_create((EngineOptions){.choice.rule = DEVICE_CPU, 1}, &error));
    for (int seed = 0; seed < rounds(3000); seed++) {
        Random random = {seed};
        RefStep steps[3];
        Chain chain = chain_of(steps, random_steps(&random, steps, COUNT(steps), 9, true));
        test_background = (Color){9, 9, 9, (uint16_t[]){0, 30000, 65535}[seed % 3]};
        MemoryImage input = random_image(&random, 19, 13, random_format(&random), ALPHA_ANY);
        free(filtered(&input, &chain, input.info.format.depth, (Tuning){0}, 1).pixels);
        free(input.pixels);
        chain_free(&chain);
    }
    engine_destroy(test_engine);
    test_engine = usual;
    expect_all(&reached, &recorded_variants, "released-pixels.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visible_pixels_are_those_of_the_release),
        cmocka_unit_test(the_device_check_draws_every_branch),
        cmocka_unit_test(every_shader_is_recorded),
        cmocka_unit_test(every_variant_that_chains_reach_is_recorded),
    };
    return cmocka_run_group_tests(tests, engine_set_up, engine_tear_down);
}
