#include "server/cli/prove/progress.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.1
#define WIPE "\r\033[K"

enum { ECHO_MILLISECONDS = 500 };

static atomic_bool stopping;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A second signal ends the program, unless it is the first one's echo: timeout(1) sends one to the
 * process and another to its group. */
static void stop(int number)
{
    static atomic_llong first_at;
    long long now = (long long)(seconds_now() * 1000), first = 0;
    atomic_store(&stopping, true);
    if (!atomic_compare_exchange_strong(&first_at, &first, now) &&
        now - first > ECHO_MILLISECONDS) {
        signal(number, SIG_DFL);
        raise(number);
    }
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
    struct sigaction action = {.sa_handler = stop, .sa_flags = SA_RESTART};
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
