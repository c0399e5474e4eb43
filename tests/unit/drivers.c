// Every driver gives the same pixels. Drivers read their settings once, so each gets a process.
#include "backend/egl/system.h"
#include "pipeline/self_check.h"
#include "support/files.h"

#include <isa-l/crc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SEEDS = 4096 };

typedef struct {
    DeviceInfo device;
    uint32_t checksums[MAX_SEEDS];
} Results;

static Results *baseline;

static int seed_count(void) {
    return MIN(rounds(30), MAX_SEEDS);
}

static uint32_t checksum_of_seed(int seed) {
    Random random = {seed};
    RefStep steps[5];
    int count = random_steps(&random, steps, COUNT(steps), 11, true);
    Chain chain = chain_of(steps, count);
    MemoryImage input = random_image(&random, 29, 17, random_format(&random), ALPHA_ANY);
    MemoryImage output = filtered(&input, &chain, input.info.format.depth, (Tuning){0}, 1);
    uint32_t checksum = crc32_gzip_refl(0, output.pixels, memory_image_size(&output));
    chain_free(&chain);
    free(input.pixels);
    free(output.pixels);
    return checksum;
}

static void run_child(char *const *settings, Results *results) {
    Error error;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    for (; *settings; settings++)
        putenv(*settings);
    engine_set_up(NULL);
    for (int seed = 0; seed < seed_count(); seed++)
        results->checksums[seed] = checksum_of_seed(seed);
    assert_ok(self_check_run(test_engine, &error));
    EngineUse use = engine_take_use(test_engine);
    assert_true(!use.device != !use.cpu_reason);
    results->device = use.device ? *use.device : (DeviceInfo){.renderer = "cpu"};
    engine_tear_down(NULL);
    scratch_remove();
    _exit(0);
}

static Results *run_driver(char *const *settings) {
    Results *results =
        mmap(NULL, sizeof *results, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(results != MAP_FAILED);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        run_child(settings, results);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    print_message("%s, %s\n", results->device.renderer, results->device.version);
    return results;
}

#define SOFTWARE(...) ((char *[]){"FRAGFX_DEVICE=software", __VA_ARGS__, NULL})

static void expect_same(char *const *settings, const char *renderer, const char *version) {
    const Results *results = run_driver(settings);
    assert_memory_equal(results->device.renderer, renderer, strlen(renderer));
    assert_memory_equal(results->device.version, version, strlen(version));
    for (int seed = 0; seed < seed_count(); seed++)
        if (results->checksums[seed] != baseline->checksums[seed])
            fail_now("seed %d differs from llvmpipe", seed);
}

static int run_baseline(void **state) {
    (void)state;
    baseline = run_driver(SOFTWARE("GALLIUM_DRIVER=llvmpipe", "MESA_GL_VERSION_OVERRIDE=3.3"));
    return strncmp(baseline->device.renderer, "llvmpipe", 8) != 0 || baseline->device.is_gles;
}

// Without a core profile, the program falls back as it would on a Raspberry Pi.
TEST(llvmpipe_as_gles) {
    expect_same(SOFTWARE("MESA_GL_VERSION_OVERRIDE=2.1", "MESA_GLES_VERSION_OVERRIDE=3.0"),
                "llvmpipe", "OpenGL ES 3.0");
}

TEST(llvmpipe_with_threads) {
    expect_same(SOFTWARE("LP_NUM_THREADS=3"), "llvmpipe", "OpenGL");
}

TEST(softpipe) {
    expect_same(SOFTWARE("GALLIUM_DRIVER=softpipe"), "softpipe", "OpenGL");
}

TEST(zink) {
    expect_same(SOFTWARE("LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=zink"), "zink", "OpenGL");
}

TEST(cpu) {
    expect_same((char *[]){"FRAGFX_DEVICE=cpu", NULL}, "cpu", "");
}

// A GPU, where there is one.
TEST(the_first_device) {
    expect_same((char *[]){system_may_have_gpu() ? "FRAGFX_DEVICE=gpu" : "FRAGFX_DEVICE=0", NULL},
                "", "OpenGL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(llvmpipe_as_gles),
        cmocka_unit_test(llvmpipe_with_threads),
        cmocka_unit_test(softpipe),
        cmocka_unit_test(zink),
        cmocka_unit_test(cpu),
        cmocka_unit_test(the_first_device),
    };
    return cmocka_run_group_tests(tests, run_baseline, NULL);
}
