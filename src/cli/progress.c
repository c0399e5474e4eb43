#include "cli/progress.h"

#include "base/util.h"
#include "cli/report.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define SECONDS_BETWEEN_DRAWINGS 0.1

enum { LONGEST_BAR = 40 };

static int terminal_columns(void) {
    struct winsize size = {0};
    return ioctl(fileno(report_stream()), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                                     : 80;
}

static void show(Progress *progress) {
    progress->last_shown = clock_seconds();
    char figures[128];
    int length = snprintf(figures, sizeof figures, "%zu/%zu", progress->ended, progress->total);
    if (progress->worked > 0) {
        double rate = (double)progress->worked / (progress->last_shown - progress->began);
        long left = (long)((double)(progress->total - progress->ended) / rate + 0.5);
        length += snprintf(figures + length, sizeof figures - length,
                           "  %.*f files/s  %ld:%02ld:%02ld left", rate < 100, rate, left / 3600,
                           left / 60 % 60, left % 60);
    }
    // A line that wrapped could not be drawn over.
    int room = terminal_columns() - 1;
    int width = CLAMP(room - length - 3, 0, LONGEST_BAR);
    char bar[LONGEST_BAR + 4] = "";
    for (int i = 0; i < width; i++)
        bar[i] = (size_t)i * progress->total < progress->ended * width ? '#' : '-';
    fprintf(report_stream(), "\r%s%s%.*s\033[K", bar, width ? "  " : "", room, figures);
    fflush(report_stream());
    progress->is_visible = true;
}

Progress progress_start(size_t total) {
    Progress progress = {.total = total,
                         .began = clock_seconds(),
                         .is_wanted = total > 1 && isatty(fileno(report_stream()))};
    if (progress.is_wanted)
        show(&progress);
    return progress;
}

void progress_advance(Progress *progress, bool took_work) {
    progress->ended++;
    progress->worked += took_work;
    if (progress->is_wanted && (!progress->is_visible || progress->ended == progress->total ||
                                clock_seconds() - progress->last_shown > SECONDS_BETWEEN_DRAWINGS))
        show(progress);
}

void progress_hide(Progress *progress) {
    if (!progress->is_visible)
        return;
    fputs("\r\033[K", report_stream());
    fflush(report_stream());
    progress->is_visible = false;
}
