/* A real host on loopback with a real database, ticked by the test.
 *
 * Its world is a plain with one coin to the east (+x) and a long trail of them to the north (+z).
 */
#pragma once

#include <sqlite3.h>

#include "server/host/host.h"
#include "tests/test.h"
#include "tests/unit/host/guest.h"

#define TOKEN "0123456789abcdef0123456789abcdef"

enum { TRAIL_COINS = 900, PATIENCE_TICKS = 3600 };

typedef struct Rig {
    char folder[256];
    World *world;
    Log log;
    HostOptions options;
    Host *host; /* NULL until rig_start */
    uint64_t now_ms;
    ARRAY(Guest *) guests;
    sqlite3 *sql;
    Arena arena;
} Rig;

/* Makes the world and the options. rig_open also starts the host. */
Rig *rig_prepare(void);
Rig *rig_open(void);
void rig_free(Rig *rig);

void rig_start(Rig *rig);

/* Ticks until the host has stopped, and closes it. Returns whether everything was saved. */
bool rig_stop(Rig *rig);

/* Polls the guests and ticks the host, without waiting. */
void rig_run(Rig *rig, int ticks);

/* Ticks at the real pace, which gives the store's thread its time, until `condition` holds. */
#define AWAIT(rig, condition)                               \
    for (int awaited = 0; !(condition); awaited++)          \
        if (awaited == PATIENCE_TICKS)                      \
            fail_msg("gave up waiting for %s", #condition); \
        else                                                \
            rig_run_paced(rig)
void rig_run_paced(Rig *rig);

/* Connects, and runs until the host has received the join. */
Guest *rig_knock(Rig *rig, const char *session, const char *player, const char *token);

/* Connects, and runs until the guest has joined or been refused. */
Guest *rig_join(Rig *rig, const char *session, const char *player, const char *token);

/* These use a connection of the test's own, so "BEGIN IMMEDIATE" makes the host's writes fail. */
void rig_execute(Rig *rig, const char *sql);
int64_t rig_query(Rig *rig, const char *sql);
