#include "server/host/monitor/monitor.h"

#include <microhttpd.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <uv.h>

#include "server/host/monitor/http.h"
#include "server/host/monitor/report.h"

enum { SURVEYS_PER_SECOND = 4 };

struct Monitor {
    Http *http;
    void (*nudge)(void *context);
    void *context;
    BackupHistory *backups; /* or NULL */

    /* The loop's own. */
    Figures gathered;
    uint64_t next_survey_ns;

    /* Shared, under the mutex, which is held only to copy. */
    pthread_mutex_t mutex;
    Figures published;
    TextBuffer link;
    Availability availability;
    uint64_t awaited_since_ns; /* 0 while the loop sleeps and owes no sign of life */

    /* The HTTP thread's own. */
    Report report;
    TextBuffer wal_path, page_policy;
};

void monitor_show_link(Monitor *monitor, const char *link)
{
    pthread_mutex_lock(&monitor->mutex);
    text_append(&monitor->link, link);
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_count_tick(Monitor *monitor, uint64_t began_ns, uint64_t ended_ns)
{
    figures_count_tick(&monitor->gathered.ticks, began_ns, ended_ns);
}

void monitor_count_lag(Monitor *monitor, DueTicks due)
{
    if (due.run > 1)
        monitor->gathered.ticks.late += due.run - 1;
    monitor->gathered.ticks.skipped += due.skipped;
}

static void copy_figures(Figures *to, const Figures *from)
{
    memcpy(to, from, offsetof(Figures, listed) + from->listed_count * sizeof(ListedSession));
}

void monitor_publish(Monitor *monitor, const Host *host, bool ticking)
{
    uint64_t now = uv_hrtime();
    bool survey = !ticking || now >= monitor->next_survey_ns;
    if (survey) {
        figures_survey(&monitor->gathered, host);
        monitor->next_survey_ns = now + SECOND_NS / SURVEYS_PER_SECOND;
    }
    pthread_mutex_lock(&monitor->mutex);
    if (survey)
        copy_figures(&monitor->published, &monitor->gathered);
    monitor->availability = figures_availability(host);
    monitor->awaited_since_ns = ticking ? now : 0;
    pthread_mutex_unlock(&monitor->mutex);
}

/* A loop that sleeps looks like one that is stuck outside a tick, until it is asked. */
static Availability check_availability(Monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
    uint64_t now = uv_hrtime();
    bool asleep = monitor->awaited_since_ns == 0;
    if (asleep)
        monitor->awaited_since_ns = now;
    bool stuck = now - monitor->awaited_since_ns > STUCK_SECONDS * SECOND_NS;
    Availability availability = stuck ? AVAILABILITY_STUCK : monitor->availability;
    pthread_mutex_unlock(&monitor->mutex);
    if (asleep)
        monitor->nudge(monitor->context);
    return availability;
}

static Footprint measure_footprint(const char *wal_path)
{
    Footprint footprint = {0};
    size_t resident = 0;
    if (uv_resident_set_memory(&resident) == 0)
        footprint.resident_bytes = resident;
    struct timespec cpu;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu) == 0)
        footprint.cpu_seconds = (double)cpu.tv_sec + (double)cpu.tv_nsec / SECOND_NS;
    struct stat wal;
    if (stat(wal_path, &wal) == 0)
        footprint.wal_bytes = (uint64_t)wal.st_size;
    return footprint;
}

static const Report *take_report(Monitor *monitor)
{
    Report *report = &monitor->report;
    pthread_mutex_lock(&monitor->mutex);
    copy_figures(&report->figures, &monitor->published);
    report->link = text_of(&monitor->link);
    pthread_mutex_unlock(&monitor->mutex);
    report->availability = check_availability(monitor);
    report->footprint = measure_footprint(text_of(&monitor->wal_path));
    report->backups = backup_history_read(monitor->backups);
    report->now_ns = uv_hrtime();
    return report;
}

static void say(HttpAnswer *answer, unsigned status, const char *text)
{
    answer->status = status;
    text_append_format(&answer->body, "%s\n", text);
}

static void answer_request(void *context, const HttpRequest *request, HttpAnswer *answer)
{
    Monitor *monitor = context;
    if (text_equal(request->path, "/healthz")) {
        bool stuck = check_availability(monitor) == AVAILABILITY_STUCK;
        say(answer, stuck ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK, stuck ? "stuck" : "ok");
    } else if (text_equal(request->path, "/readyz")) {
        Availability availability = check_availability(monitor);
        say(answer, availability == AVAILABILITY_READY ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE,
            AVAILABILITY_NAMES[availability]);
    } else if (text_equal(request->path, "/metrics")) {
        answer->type = "text/plain; version=0.0.4; charset=utf-8";
        report_metrics(&answer->body, take_report(monitor));
    } else if (request->misdirected) {
        say(answer, MHD_HTTP_FORBIDDEN, "ask for this as localhost or 127.0.0.1");
    } else if (text_equal(request->path, "/status.json")) {
        answer->type = "application/json";
        report_status(&answer->body, take_report(monitor));
    } else if (text_equal(request->path, "/")) {
        answer->type = "text/html; charset=utf-8";
        answer->policy = text_of(&monitor->page_policy);
        text_append(&answer->body, (const char *)STATUS_HTML);
    } else {
        say(answer, MHD_HTTP_NOT_FOUND, "try /, /status.json, /metrics, /healthz or /readyz");
    }
}

Monitor *monitor_open(const HostOptions *options, void (*nudge)(void *context), void *context,
                      Error *error)
{
    Monitor *monitor = NEW(Monitor);
    Error cause;
    monitor->http = http_open(options->monitor, answer_request, monitor, &cause);
    if (!monitor->http) {
        error_set(error, "cannot monitor on %s: %s", options->monitor, cause.message);
        free(monitor);
        return NULL;
    }
    monitor->nudge = nudge;
    monitor->context = context;
    monitor->backups = options->backups;
    pthread_mutex_init(&monitor->mutex, NULL);

    /* SQLite keeps the log beside the file itself, not beside a link to it. */
    char *target = realpath(options->database, NULL);
    text_append_format(&monitor->wal_path, "%s-wal", target ? target : options->database);
    free(target);
    return monitor;
}

bool monitor_start(Monitor *monitor, const Host *host, Error *error)
{
    page_append_policy(&monitor->page_policy);
    monitor->report.started_ns = uv_hrtime();
    monitor->report.started_at = time(NULL);
    monitor_publish(monitor, host, false);
    return http_start(monitor->http, error);
}

const char *monitor_address(const Monitor *monitor)
{
    return http_address(monitor->http);
}

void monitor_close(Monitor *monitor)
{
    if (!monitor)
        return;
    http_close(monitor->http);
    pthread_mutex_destroy(&monitor->mutex);
    ARRAY_FREE(monitor->link);
    ARRAY_FREE(monitor->wal_path);
    ARRAY_FREE(monitor->page_policy);
    free(monitor);
}
