/* What the monitor knows of a server. It is plain data, so that it can be copied between threads.
 */
#pragma once

#include "base/histogram.h"
#include "persistence/store.h"
#include "protocol/model/limits.h"
#include "server/host/fleet/figures.h"
#include "server/host/host.h"
#include "server/host/metronome.h"
#include "server/net/transport.h"
#include "server/net/web/link.h"
#include "server/sim/session.h"

enum { MAX_LISTED_SESSIONS = 100, PLOTTED_SECONDS = 120, STUCK_SECONDS = 5 };

/* The ticks that ended in one second of the clock. */
typedef struct TickSecond {
    uint64_t second;
    uint64_t count, sum_ns, longest_ns;
} TickSecond;

/* All zeroes is a server that has not ticked. */
typedef struct TickFigures {
    Histogram durations;
    uint64_t late, skipped;
    TickSecond recent[PLOTTED_SECONDS]; /* by second, modulo their number */
} TickFigures;

typedef struct ListedSession {
    char name[MAX_NAME_BYTES + 1];
    SessionTotals progress;
    int player_count;
    char players[MAX_SEATS][MAX_NAME_BYTES + 1];
} ListedSession;

typedef enum Availability {
    AVAILABILITY_READY,
    AVAILABILITY_DRAINING,
    AVAILABILITY_STOPPING,
    AVAILABILITY_CANNOT_SAVE,
    AVAILABILITY_STUCK,
} Availability;
extern const char *const AVAILABILITY_NAMES[];

typedef struct Figures {
    TickFigures ticks;
    TransportStatistics transport;
    WebStatistics web;
    StoreStatistics store;
    FleetFigures fleet;
    size_t sessions;
    uint64_t saved_sessions, max_sessions;
    uint64_t memory_budget, memory_reserved;
    char world[128];
    size_t listed_count;
    ListedSession listed[MAX_LISTED_SESSIONS]; /* those that have been open longest */
} Figures;

void figures_count_tick(TickFigures *ticks, uint64_t began_ns, uint64_t ended_ns);

/* Fills in everything but the ticks. */
void figures_survey(Figures *figures, const Host *host);

/* Never AVAILABILITY_STUCK, which only another thread can notice. */
Availability figures_availability(const Host *host);
