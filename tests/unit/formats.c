// Formats that are read-only, that seek in their input, or that load their library on demand.
#include "job/job.h"
#include "support/files.h"

#include <sys/wait.h>
#include <unistd.h>

static const ReadOptions read_options = {.max_pixels = DEFAULT_MAX_PIXELS};

// This test is linked with --wrap=reader_open, so that a job can be given a format of its own.
static const Format *input_format;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
Reader *__wrap_reader_open(Source *source, const ReadOptions *options, Error *error);
Reader *__wrap_reader_open(Source *source, const ReadOptions *options, Error *error) {
    return reader_open_as(input_format, source, options, error);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static Format like_png(void) {
    return *format_named("png", &(Error){0});
}

static void write_png(const char *name, char path[PATH_MAX]) {
    MemoryImage image = blank_image(4, 3, (PixelFormat){3, false, 8});
    snprintf(path, PATH_MAX, "%s", scratch_path(name));
    encode_file(path, &image, (EncodeOptions){0}, 1);
    free(image.pixels);
}

TEST(a_read_only_format_needs_another_for_the_output) {
    Error error;
    Format format = {"heic", .open_reader = like_png().open_reader};
    input_format = &format;
    char input[PATH_MAX];
    write_png("in.png", input);
    const char *output = scratch_path("out");
    const char *message = "heic files can be read but not written; give -o with the extension";
    Settings settings = {.max_pixels = 100, .workers = 1};
    Job job = {.settings = &settings, .input = input, .output = output};
    assert_refused(job_run(&job, NULL, &error), ERROR_USAGE, message);

    Settings in_place = settings;
    in_place.in_place = true;
    Job in_batch = {.settings = &in_place, .input = input, .output = input, .is_in_batch = true};
    assert_refused(job_run(&in_batch, NULL, &error), ERROR_IMAGE, message);

    const Format *chosen = NULL;
    Destination folder = {DESTINATION_FOLDER, "out/", &format};
    assert_refused(destination_format(&folder, &chosen, &error), ERROR_USAGE, message);
    assert_refused(writer_open(&format, NULL, &(ImageInfo){0}, NULL, &error), ERROR_USAGE, message);
    assert_int_not_equal(access(output, F_OK), 0);

    settings.format = format_named("ppm", &error);
    assert_ok(job_run(&job, NULL, &error));
    assert_int_equal(access(output, F_OK), 0);
}

enum { PIPED_WORDS = 200000, PIPED_BYTES = 4 * PIPED_WORDS };

// A pipe that gives the numbers from 0 up, four bytes each. Call close_pipe() afterwards.
static Source *open_pipe(void) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    if (fork() == 0) {
        close(ends[0]);
        FILE *file = fdopen(ends[1], "w");
        for (uint32_t i = 0; i < PIPED_WORDS; i++)
            fwrite(&i, sizeof i, 1, file);
        fclose(file);
        _exit(0);
    }
    close(ends[1]);
    Error error;
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    Source *source = source_open(path, &error);
    assert_ok(source);
    close(ends[0]);
    return source;
}

static void close_pipe(Source *source) {
    source_close(source);
    wait(NULL);
}

static void expect_words(Source *source, uint32_t first, uint32_t end) {
    Error error;
    for (uint32_t word = 0; first < end; first++) {
        assert_ok(source_read(source, &word, sizeof word, &error));
        assert_int_equal(word, first);
    }
}

static void expect_ahead(Source *source, uint32_t words) {
    Error error;
    uint32_t word = 0;
    bool found = false;
    assert_ok(source_look_ahead(source, 4ULL * words, &word, sizeof word, &found, &error) && found);
    assert_int_equal(word, source_taken(source) / 4 + words);
}

// Reads the last word and then the first, as a TIFF's reader goes to its directory and back.
static Reader *open_seeking(Source *source, const ReadOptions *options, Error *error) {
    uint64_t start = source_taken(source);
    assert_int_equal(source_left(source), PIPED_BYTES - start);
    if (!source_seek(source, PIPED_BYTES - 4, error))
        return NULL;
    expect_words(source, PIPED_WORDS - 1, PIPED_WORDS);
    if (!source_seek(source, start, error))
        return NULL;
    expect_words(source, (uint32_t)start / 4, PIPED_WORDS);
    return reader_open_blank(1, 1, options, error);
}

TEST(a_reader_can_seek_in_a_pipe_whatever_was_read_before) {
    Error error;
    Format format = {"tiff", .open_reader = open_seeking, .reader_seeks = true};
    const uint32_t cases[][2] = {{0, 0},          {3, 0},           {50000, 0},      {3, 100000},
                                 {50000, 100000}, {150000, 100000}, {199999, 199999}};
    for (int i = 0; i < COUNT(cases); i++) {
        Source *source = open_pipe();
        expect_ahead(source, cases[i][1]);
        expect_words(source, 0, cases[i][0]);
        source_peek(source, 4);
        Reader *reader = reader_open_as(&format, source, &read_options, &error);
        assert_ok(reader);
        reader_close(reader);
        close_pipe(source);
    }
}

TEST(a_kept_pipe_can_be_read_ahead_and_rewound) {
    Error error;
    Source *source = open_pipe();
    assert_ok(source_keep(source, &error));
    expect_words(source, 0, 10);
    expect_ahead(source, 70000);
    expect_words(source, 10, 120000);
    assert_ok(source_rewind(source, &error));
    expect_words(source, 0, PIPED_WORDS);
    assert_int_equal(source_left(source), 0);
    close_pipe(source);
}

static struct {
    unsigned long (*adler32)(unsigned long sum, const uint8_t *data, unsigned size);
    void (*no_such_function)(void);
} zlib;

static const LibraryFunction zlib_functions[] = {LIBRARY_FUNCTION(zlib, adler32), {0}};

static void *load_and_call(void *library) {
    Error error;
    return library_load(library, &error) && zlib.adler32(1, (const uint8_t *)"a", 1) == 0x620062
               ? library
               : NULL;
}

TEST(threads_load_a_library_once) {
    static Library library = {"libz.so.1", "zlib1g", .functions = zlib_functions};
    pthread_t threads[4];
    for (int i = 0; i < COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, load_and_call, &library), 0);
    for (int i = 0; i < COUNT(threads); i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    Error error;
    zlib.adler32 = NULL;
    assert_ok(library_load(&library, &error));
    assert_true(zlib.adler32 == NULL);
}

TEST(a_missing_library_or_function_names_the_package) {
    static const LibraryFunction newer[] = {LIBRARY_FUNCTION(zlib, no_such_function), {0}};
    static Library absent = {"libabsent.so.1", "libabsent1", .functions = zlib_functions};
    static Library too_old = {"libz.so.1", "zlib1g", .functions = newer};
    Error error;
    Format format = like_png();
    format.reader_library = &absent;
    format.writer_library = &too_old;
    ImageInfo info = {1, 1, .format = {3, false, 8}};
    assert_refused(reader_open_as(&format, NULL, &read_options, &error), ERROR_IMAGE,
                   "install the Debian package libabsent1");
    assert_refused(writer_open(&format, NULL, &info, NULL, &error), ERROR_IMAGE, "package zlib1g");
    assert_refused(animation_writer_open(&format, NULL, &info, NULL, 1, &error), ERROR_IMAGE,
                   "no_such_function");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_read_only_format_needs_another_for_the_output),
        cmocka_unit_test(a_reader_can_seek_in_a_pipe_whatever_was_read_before),
        cmocka_unit_test(a_kept_pipe_can_be_read_ahead_and_rewound),
        cmocka_unit_test(threads_load_a_library_once),
        cmocka_unit_test(a_missing_library_or_function_names_the_package),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
