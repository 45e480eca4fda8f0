#include "server/cli/prove/progress.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.1
#define WIPE "\r\033[K"

static atomic_bool stopping;

static void stop(int signal)
{
    (void)signal;
    atomic_store(&stopping, true);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A line that wrapped could not be drawn over. */
static int columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void draw(void *context, const ProveStatus *status)
{
    static const char *const DOING[] = {[PHASE_SEARCH] = "Seeking the goal",
                                        [PHASE_SHORTEN] = "Shortening the route",
                                        [PHASE_EXPLORE] = "Exploring the rest",
                                        [PHASE_TRAPS] = "Seeking traps"};
    ProgressLine *line = context;
    double now = seconds_now();
    if (now - line->drawn < REDRAW_SECONDS)
        return;
    line->drawn = now;
    char text[160];
    snprintf(text, sizeof text, "%s: %.0f s, %.1f million frames, %zu of %zu maps, %d player%s",
             DOING[status->phase], now - line->began, (double)status->search.frames / 1e6,
             status->search.maps, line->maps, status->players, status->players == 1 ? "" : "s");
    fprintf(stderr, WIPE "%.*s", columns() - 1, text);
}

void progress_line_begin(ProgressLine *line, const World *world, ProveOptions *options)
{
    *line = (ProgressLine){.maps = world->maps.count, .began = seconds_now()};
    /* The handler goes after one signal, so that a second ends the program at once. */
    struct sigaction action = {.sa_handler = stop, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    options->stop = &stopping;
    if (isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb")) {
        options->progress = draw;
        options->context = line;
    }
}

double progress_line_end(const ProgressLine *line)
{
    if (line->drawn > 0)
        fputs(WIPE, stderr);
    return seconds_now() - line->began;
}
