#include <inttypes.h>

#include "server/host/monitor/report.h"

#define PREFIX "springberry_"

static void declare(TextBuffer *out, const char *name, const char *type, const char *help)
{
    text_append_format(out, "# HELP " PREFIX "%s %s\n# TYPE " PREFIX "%s %s\n", name, help, name,
                       type);
}

static void counter(TextBuffer *out, const char *name, uint64_t value, const char *help)
{
    declare(out, name, "counter", help);
    text_append_format(out, PREFIX "%s %" PRIu64 "\n", name, value);
}

static void gauge(TextBuffer *out, const char *name, uint64_t value, const char *help)
{
    declare(out, name, "gauge", help);
    text_append_format(out, PREFIX "%s %" PRIu64 "\n", name, value);
}

static void histogram(TextBuffer *out, const char *name, const Histogram *values, const char *help)
{
    declare(out, name, "histogram", help);
    uint64_t within = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        within += values->buckets[i];
        text_append_format(out, PREFIX "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                           (double)HISTOGRAM_BOUND_NS[i] / SECOND_NS, within);
    }
    text_append_format(out, PREFIX "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, values->count);
    text_append_format(out, PREFIX "%s_sum %.9f\n", name, (double)values->sum_ns / SECOND_NS);
    text_append_format(out, PREFIX "%s_count %" PRIu64 "\n", name, values->count);
}

static void by_reason(TextBuffer *out, const char *name, const uint64_t *counts, const char *help)
{
    declare(out, name, "counter", help);
    for (int reason = REASON_UNKNOWN + 1; REASON_NAMES[reason]; reason++)
        text_append_format(out, PREFIX "%s{reason=\"%s\"} %" PRIu64 "\n", name,
                           REASON_NAMES[reason], counts[reason]);
}

static void write_ticks(TextBuffer *out, const TickFigures *ticks)
{
    histogram(out, "tick_duration_seconds", &ticks->durations, "Time that a tick took.");
    counter(out, "ticks_total", ticks->durations.count, "Ticks run. An idle server runs none.");
    counter(out, "late_ticks_total", ticks->late, "Ticks run once the next was already due.");
    counter(out, "skipped_ticks_total", ticks->skipped, "Ticks given up after falling behind.");
}

static void write_store(TextBuffer *out, const StoreStatistics *store, uint64_t wal_bytes)
{
    histogram(out, "commit_duration_seconds", &store->commits,
              "Time that a transaction took to become durable.");
    histogram(out, "gate_wait_seconds", &store->waits,
              "Time from a step that saved something to the release of its events.");
    gauge(out, "store_backlog_jobs", store->backlog, "Loads and writes not yet answered.");
    counter(out, "store_failures_total", store->failures,
            "Failed attempts to save, rejected writes and failed loads.");
    gauge(out, "wal_size_bytes", wal_bytes, "Size of the database's write-ahead log.");
}

static void write_fleet(TextBuffer *out, const FleetFigures *fleet)
{
    gauge(out, "fleet_lease_held", fleet->lease_held, "1 while it holds its lease in a fleet.");
    gauge(out, "fleet_peers", fleet->heirs, "Other servers that could take its sessions.");
    counter(out, "fleet_redirects_total", fleet->redirects, "Clients sent on to another server.");
    counter(out, "fleet_lost_sessions_total", fleet->losses, "Open sessions taken from it.");
}

static void write_backups(TextBuffer *out, const BackupFigures *backups)
{
    gauge(out, "backups_scheduled", backups->scheduled, "1 if the server makes backups.");
    gauge(out, "backup_last_success_time_seconds", (uint64_t)backups->good_at,
          "Unix time at which a backup was last made or found current; 0 for never.");
    gauge(out, "backup_last_failure_time_seconds", (uint64_t)backups->failed_at,
          "Unix time of the last failed backup; 0 for none since the start.");
    counter(out, "backup_failures_total", backups->failures, "Scheduled backups that failed.");
}

static void write_transport(TextBuffer *out, const TransportStatistics *net)
{
    gauge(out, "players", net->players, "Players in a session.");
    gauge(out, "connections", net->connections, "Clients, including those joining or leaving.");
    counter(out, "snapshots_sent_total", net->snapshots, "Snapshots sent to players.");
    counter(out, "sent_bytes_total", net->sent_bytes, "Payload sent.");
    counter(out, "received_bytes_total", net->received_bytes, "Payload received.");
    counter(out, "sent_datagrams_total", net->sent_datagrams, "Datagrams sent.");
    counter(out, "received_datagrams_total", net->received_datagrams, "Datagrams received.");
    by_reason(out, "refusals_total", net->refusals, "Clients turned away before they joined.");
    by_reason(out, "dismissals_total", net->dismissals, "Players sent away.");
}

static void write_process(TextBuffer *out, const Report *report)
{
    gauge(out, "resident_memory_bytes", report->footprint.resident_bytes, "Memory in use.");
    declare(out, "cpu_seconds_total", "counter", "User and system time of all threads.");
    text_append_format(out, PREFIX "cpu_seconds_total %.6f\n", report->footprint.cpu_seconds);
    gauge(out, "start_time_seconds", (uint64_t)report->started_at, "Unix time of the start.");
    declare(out, "build_info", "gauge", "Always 1; the labels describe the program.");
    text_append_format(out, PREFIX "build_info{version=\"%s\",protocol=\"%d\"} 1\n",
                       SPRINGBERRY_VERSION, PROTOCOL_VERSION);
}

void report_metrics(TextBuffer *out, const Report *report)
{
    const Figures *figures = &report->figures;
    gauge(out, "ready", report->availability == AVAILABILITY_READY, "1 while /readyz answers 200.");
    gauge(out, "sessions", figures->sessions, "Open sessions.");
    gauge(out, "saved_sessions", figures->saved_sessions, "Sessions in the save, open or not.");
    gauge(out, "max_sessions", figures->max_sessions, "Saved sessions at which creation stops.");
    gauge(out, "session_memory_limit_bytes", figures->memory_budget,
          "Memory that loaded sessions may reserve.");
    gauge(out, "session_memory_reserved_bytes", figures->memory_reserved,
          "Memory that loaded sessions have reserved.");
    write_ticks(out, &figures->ticks);
    write_store(out, &figures->store, report->footprint.wal_bytes);
    write_fleet(out, &figures->fleet);
    write_backups(out, &report->backups);
    write_transport(out, &figures->transport);
    gauge(out, "web_players", figures->web.players, "Players who came by WebSocket.");
    gauge(out, "web_connections", figures->web.connections, "TCP connections to the web port.");
    write_process(out, report);
}
