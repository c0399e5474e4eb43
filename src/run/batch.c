#include "run/batch.h"

#include "base/paths.h"
#include "base/workers.h"
#include "run/timeline.h"

#include <dirent.h>
#include <errno.h>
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
} Queue;

// Numbered frames are written in order, so an interrupted run lacks the last.
static bool is_done(const Batch *batch, Input input) {
    const Destination *destination = &batch->destination;
    int last = destination_has_frame(destination)
                   ? timeline_count_of_file(batch->settings, input.path)
                   : 1;
    char output[PATH_MAX];
    Error ignored;
    int64_t changed = path_last_change(input.path);
    return changed > 0 && destination_path(destination, input, MAX(last, 1), output, &ignored) &&
           path_last_write(output) > MAX(changed, batch->settings->chain.last_change);
}

static FileStatus fail_folder(const char *path, Error *error) {
    DIR *folder = opendir(path);
    if (folder)
        closedir(folder);
    error_set(error, ERROR_IMAGE, "%s: cannot list: %s", path,
              folder ? "it changed meanwhile" : strerror(errno));
    return FILE_FAILED;
}

static FileStatus process(Queue *queue, size_t index, char output[PATH_MAX], Timings *timings,
                          Error *error) {
    const Batch *batch = queue->batch;
    Input input = inputs_get(batch->inputs, index);
    if (input.is_folder)
        return fail_folder(input.path, error);
    if (!destination_path(&batch->destination, input, 1, output, error)) {
        output[0] = '\0';
        return FILE_FAILED;
    }
    if (batch->skips_done && is_done(batch, input))
        return FILE_SKIPPED;
    if (batch->is_dry_run) {
        errno = path_is_folder(input.path) ? EISDIR : access(input.path, R_OK) == 0 ? 0 : errno;
        return errno == 0 || FAIL_ERRNO(error, "cannot open") || FAIL_IN(error, "%s", input.path)
                   ? FILE_PLANNED
                   : FILE_FAILED;
    }
    size_t count = inputs_count(batch->inputs);
    int workers = batch->settings->workers;
    Job job = {
        .settings = batch->settings,
        .engine = batch->engine,
        .input = input.path,
        .output = output,
        .makes_folders = batch->destination.kind != DESTINATION_FILE,
        .numbered = destination_has_frame(&batch->destination) ? &batch->destination : NULL,
        .relative = input.relative,
        // The last files share out the cores that the others leave.
        .workers = divide_up(workers, (int)MIN(count - index, (size_t)workers)),
        .memory = count > 1 ? &queue->memory : NULL,
        .rivals = queue->threads,
        .images = count,
        .is_in_batch = true,
    };
    return job_run(&job, timings, error) ? FILE_DONE : FILE_FAILED;
}

static void *work(void *shared) {
    Queue *queue = shared;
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
    Queue queue = {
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
