/* Health checks, metrics and a status page over HTTP.
 *
 * The loop's thread makes every call here. It publishes figures, and the monitor's thread answers
 * from a copy of them, so neither ever waits for the other's work. */
#pragma once

#include "server/host/host.h"
#include "server/host/metronome.h"

typedef struct Monitor Monitor;

/* Binds `options->monitor`. Requests call `nudge` on another thread while the loop sleeps, and the
 * loop shows that it is alive by calling monitor_publish. */
Monitor *monitor_open(const HostOptions *options, void (*nudge)(void *context), void *context,
                      Error *error);

/* Begins to answer. */
bool monitor_start(Monitor *monitor, const Host *host, Error *error);

const char *monitor_address(const Monitor *monitor); /* HOST:PORT as bound */

/* At most once. */
void monitor_show_link(Monitor *monitor, const char *link);

/* Times are those of uv_hrtime. */
void monitor_count_tick(Monitor *monitor, uint64_t began_ns, uint64_t ended_ns);
void monitor_count_lag(Monitor *monitor, DueTicks due);

/* Call it whenever the loop is about to wait. `ticking` promises another call within a tick. */
void monitor_publish(Monitor *monitor, const Host *host, bool ticking);

/* Accepts NULL. */
void monitor_close(Monitor *monitor);
