#include <inttypes.h>

#include "server/host/monitor/report.h"

static void write_number(TextBuffer *out, const char *key, uint64_t value)
{
    text_append_format(out, ",\"%s\":%" PRIu64, key, value);
}

/* Oldest first, with null for a second that had no ticks. */
static void write_recent_ticks(TextBuffer *out, const TickFigures *ticks, uint64_t now_second)
{
    text_append(out, ",\"tick_ms\":[");
    for (uint64_t ago = PLOTTED_SECONDS; ago-- > 0;) {
        const TickSecond *recent = &ticks->recent[(now_second - ago) % PLOTTED_SECONDS];
        if (recent->count > 0 && recent->second == now_second - ago)
            text_append_format(out, "{\"mean\":%.3f,\"longest\":%.3f}",
                               (double)recent->sum_ns / (double)recent->count / MILLISECOND_NS,
                               (double)recent->longest_ns / MILLISECOND_NS);
        else
            text_append(out, "null");
        text_append(out, ago > 0 ? "," : "]");
    }
}

static void write_session(TextBuffer *out, const ListedSession *session)
{
    text_append(out, "{\"name\":");
    text_append_json(out, session->name);
    text_append_format(out, ",\"money\":%d,\"berries\":%d,\"flags\":%d,\"players\":[",
                       session->progress.money, session->progress.berries, session->progress.flags);
    for (int i = 0; i < session->player_count; i++) {
        text_append(out, i > 0 ? "," : "");
        text_append_json(out, session->players[i]);
    }
    text_append(out, "]}");
}

/* Not the cause of a failure, which names the server's files. */
static void write_backups(TextBuffer *out, const BackupFigures *backups)
{
    if (!backups->scheduled) {
        text_append(out, ",\"backups\":null");
        return;
    }
    text_append_format(out, ",\"backups\":{\"failing\":%s", backups->failing ? "true" : "false");
    write_number(out, "last_good", (uint64_t)backups->good_at);
    write_number(out, "last_failed", (uint64_t)backups->failed_at);
    text_append(out, "}");
}

void report_status(TextBuffer *out, const Report *report)
{
    const Figures *figures = &report->figures;
    text_append_format(out,
                       "{\"version\":\"%s\",\"condition\":\"%s\",\"world\":", SPRINGBERRY_VERSION,
                       AVAILABILITY_NAMES[report->availability]);
    text_append_json(out, figures->world);
    if (*report->link) {
        text_append(out, ",\"link\":");
        text_append_json(out, report->link);
    }
    write_number(out, "uptime_seconds", (report->now_ns - report->started_ns) / SECOND_NS);
    write_number(out, "player_count", figures->transport.players);
    write_number(out, "session_count", figures->sessions);
    write_number(out, "late_ticks", figures->ticks.late);
    write_number(out, "store_backlog", figures->store.backlog);
    write_number(out, "resident_bytes", report->footprint.resident_bytes);
    write_backups(out, &report->backups);
    write_recent_ticks(out, &figures->ticks, report->now_ns / SECOND_NS);
    text_append(out, ",\"sessions\":[");
    for (size_t i = 0; i < figures->listed_count; i++) {
        text_append(out, i > 0 ? "," : "");
        write_session(out, &figures->listed[i]);
    }
    text_append(out, "]}\n");
}
