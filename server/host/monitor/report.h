/* The monitor's figures as text for programs. */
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
    uint64_t started_ns, now_ns; /* on the ticks' clock */
    int64_t started_at;          /* Unix time */
} Report;

/* In Prometheus's text format. */
void report_metrics(TextBuffer *out, const Report *report);

/* As the JSON that feeds the status page. */
void report_status(TextBuffer *out, const Report *report);
