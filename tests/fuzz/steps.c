// A preset; and a command line, a word to a line, as far as the shader source of its passes.
#include "backend/egl/pass_source.h"
#include "backend/tiling.h"
#include "chain/preset.h"
#include "cli/filter/filter_options.h"
#include "fuzz/fuzz.h"
#include "plan/plan.h"

static void assemble(const Chain *chain, PixelFormat format) {
    Error error;
    Plan plan;
    PlanRequest request = {chain, {500, 300, format}, .max_pixels = 1000000, .output_depth = 8};
    bool ok = plan_build(&plan, &request, &error);
    for (const Pass *pass = plan.passes; ok && pass < plan.passes + plan.pass_count; pass++) {
        if (!effect_is_tiled(pass->effects[0]))
            continue;
        Tiling tiling;
        tiling_make(&tiling, pass, &error);
        tiling_free(&tiling);
        free(pass_source(pass, pass_variant(pass, true), &error));
    }
    plan_free(&plan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    // A kernel may be a file, and none outside the working folder should be opened.
    if (!strstr(text, "\n/") && !strstr(text, "=/") && !strstr(text, "../")) {
        Error error;
        Chain chain = {0};
        char *preset = text_of(data, size);
        if (!strchr(preset, '/'))
            preset_parse(&chain, "preset", preset, &error);
        chain_free(&chain);
        free(preset);

        char *words[32] = {0};
        char *rest = text;
        for (int i = 0; i < COUNT(words) - 1 && rest; i++)
            words[i] = strsep(&rest, "\n");
        FilterCommand command;
        Chain evaluated = {0};
        if (filter_options_parse(words, &command, &error) &&
            chain_evaluate(&command.settings.chain, (FrameTime){1, 3}, &evaluated, &error))
            assemble(&evaluated, format_of_channels((int)(size % 4) + 1, size % 3 ? 8 : 16));
        chain_free_evaluated(&evaluated);
        filter_options_free(&command);
    }
    free(text);
    return 0;
}
