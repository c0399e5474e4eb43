#include "job/batch.h"

#include "base/attributes.h"
#include "base/fingerprint.h"
#include "base/paths.h"
#include "base/workers.h"
#include "job/frame_sink.h"
#include "job/timeline.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    const Batch *batch;
    int threads;
    Budget memory;
    pthread_mutex_t lock;
    size_t next;
    Timings *timings;
    bool failed;
    Error *error;
    atomic_bool has_warned; // that the outputs cannot be stamped
} BatchQueue;

static bool is_done(BatchQueue *queue, const char *output, uint64_t fingerprint) {
    StampCheck check = attributes_check_stamp(output, fingerprint);
    if (check == STAMP_UNSUPPORTED && !atomic_exchange(&queue->has_warned, true)) {
        Error warning;
        error_set(&warning, ERROR_NONE,
                  "%s: warning: its file system has no extended attributes, so --skip-done does "
                  "every file again; -n skips outputs that exist",
                  output);
        queue->batch->settings->warn(&warning);
    }
    return check == STAMP_MATCHES;
}

// An input is skipped only if every one of its numbered frames can be.
static bool can_skip(BatchQueue *queue, Input input, uint64_t fingerprint) {
    const Batch *batch = queue->batch;
    bool keeps_existing = batch->settings->keeps_existing;
    if (!keeps_existing && !batch->skips_done)
        return false;
    bool is_numbered = destination_has_frame(&batch->destination);
    int frames = is_numbered ? timeline_count_of_file(batch->settings, input.path) : 1;
    for (int frame = 1; frame <= frames; frame++) {
        char output[PATH_MAX];
        Error ignored;
        if (!destination_path(&batch->destination, input, frame, output, &ignored) ||
            !(keeps_existing
                  ? path_is_file(output)
                  : is_done(queue, output,
                            frame_sink_fingerprint(fingerprint, output, is_numbered ? frame : 0))))
            return false;
    }
    return frames > 0;
}

static FileStatus fail_folder(const char *path, Error *error) {
    DIR *folder = opendir(path);
    if (folder)
        closedir(folder);
    error_set(error, ERROR_IMAGE, "%s: cannot list: %s", path,
              folder ? "it changed meanwhile" : strerror(errno));
    return FILE_FAILED;
}

static FileStatus process(BatchQueue *queue, size_t index, char output[PATH_MAX], Timings *timings,
                          Error *error) {
    const Batch *batch = queue->batch;
    Input input = inputs_get(batch->inputs, index);
    if (input.is_folder)
        return fail_folder(input.path, error);
    if (!destination_path(&batch->destination, input, 1, output, error)) {
        output[0] = '\0';
        return FILE_FAILED;
    }
    // The input's fingerprint is taken before it is read, so an edit during the run makes the stamp
    // stale.
    uint64_t fingerprint =
        batch->settings->in_place
            ? 0
            : fingerprint_add_number(batch->fingerprint, fingerprint_of_file(input.path));
    if (can_skip(queue, input, fingerprint))
        return FILE_SKIPPED;
    if (batch->is_dry_run) {
        errno = path_is_folder(input.path) ? EISDIR : access(input.path, R_OK) == 0 ? 0 : errno;
        return errno == 0 || FAIL_ERRNO(error, "cannot open") || FAIL_IN(error, "%s", input.path)
                   ? FILE_PLANNED
                   : FILE_FAILED;
    }
    size_t count = inputs_count(batch->inputs);
    int workers = batch->settings->workers;
    bool has_written = false;
    Job job = {
        .settings = batch->settings,
        .engine = batch->engine,
        .input = input.path,
        .output = output,
        .makes_folders = batch->destination.kind != DESTINATION_FILE,
        .numbered = destination_has_frame(&batch->destination) ? &batch->destination : NULL,
        .relative = input.relative,
        // The last files of a batch get more threads, since fewer jobs remain to use the cores.
        .workers = divide_up(workers, (int)MIN(count - index, (size_t)workers)),
        .memory = count > 1 ? &queue->memory : NULL,
        .is_in_batch = true,
        .fingerprint = fingerprint,
        .has_written = &has_written,
    };
    if (!job_run(&job, timings, error))
        return FILE_FAILED;
    return has_written ? FILE_DONE : FILE_SKIPPED;
}

static void *work(void *shared) {
    BatchQueue *queue = shared;
    const Batch *batch = queue->batch;
    pthread_mutex_lock(&queue->lock);
    while (!queue->failed && queue->next < inputs_count(batch->inputs)) {
        size_t index = queue->next++;
        pthread_mutex_unlock(&queue->lock);
        char output[PATH_MAX];
        output[0] = '\0';
        Error error;
        Timings timings = {0};
        FileStatus status = process(queue, index, output, &timings, &error);
        pthread_mutex_lock(&queue->lock);
        for (int i = 0; i < timings.count; i++)
            timings_add(queue->timings, timings.stages[i].name, timings.stages[i].seconds);
        if (status == FILE_FAILED && error.kind != ERROR_IMAGE) {
            queue->failed = true;
            *queue->error = error;
        } else {
            batch->report(batch->self, &(FileResult){inputs_get(batch->inputs, index).path,
                                                     *output ? output : NULL, status,
                                                     status == FILE_FAILED ? &error : NULL});
        }
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

bool batch_run(const Batch *batch, Timings *timings, Error *error) {
    int workers = batch->settings->workers;
    BatchQueue queue = {
        .batch = batch,
        .threads = (int)MIN(batch->is_dry_run ? 1 : (size_t)workers, inputs_count(batch->inputs)),
        .memory = budget_of(workers * MEMORY_PER_WORKER),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .timings = timings,
        .error = error,
    };
    workers_run(queue.threads, work, &queue);
    return !queue.failed;
}
