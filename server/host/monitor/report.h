/* The monitor's figures as text for programs, and the page that shows them. */
#pragma once

#include "base/text.h"
#include "server/host/backups.h"
#include "server/host/monitor/figures.h"

/* What the operating system says of the server. */
typedef struct Footprint {
    uint64_t resident_bytes, wal_bytes;
    double cpu_seconds;
} Footprint;

typedef struct Report {
    Figures figures;
    Availability availability;
    Footprint footprint;
    BackupFigures backups;
    const char *link;            /* for browsers; empty without a web port */
    uint64_t started_ns, now_ns; /* on the ticks' clock */
    int64_t started_at;          /* Unix time */
} Report;

/* In Prometheus's text format. */
void report_metrics(TextBuffer *out, const Report *report);

/* As the JSON that feeds the status page. */
void report_status(TextBuffer *out, const Report *report);

/* That page, status.html, which the build compiles in. */
extern const unsigned char STATUS_HTML[];

/* Appends a Content-Security-Policy that allows the page's own script and style, by their hashes,
 * and its requests to this server. */
void page_append_policy(TextBuffer *out);
