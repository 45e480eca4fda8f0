/* The list of a fleet's servers. Every age is by the database's clock. Each call is a transaction
 * of its own, unless it says otherwise. */
#pragma once

#include "base/shape.h"
#include "persistence/ownership.h"

enum {
    BEAT_MS = 1000,
    OVERDUE_MS = 2500, /* nobody is sent to a server that has been silent for so long */
    LEASE_MS = 6000,
};

typedef struct FleetServer {
    int64_t id; /* random, positive, and new at each start */
    ServerAddresses addresses;
    const char *key; /* the public one */
    bool draining;
} FleetServer;

typedef LIST(ServerAddresses) ServerList;

typedef struct Census {
    ServerList heirs; /* the others that are neither overdue nor draining */
    bool any_lapsed;
} Census;

/* Lists a server, unless the others have another key. If it is `starting`, those that have lapsed
 * are removed first. */
bool servers_enter(Database *database, const FleetServer *self, bool starting, Error *error);

/* Renews a server's lease, if it is still `listed`. */
bool servers_beat(Database *database, const FleetServer *self, bool *listed, Error *error);

bool servers_count(Database *database, int64_t self, Arena *arena, Census *census, Error *error);

typedef void ServerRemoved(const char *address, uint64_t id);

/* Frees their sessions too, even if they froze in the middle of a transaction. */
bool servers_remove_lapsed(Database *database, int64_t self, ServerRemoved *removed, Error *error);

bool servers_leave(Database *database, int64_t self, Error *error);

/* Begins a write transaction that the others can end if this server lapses. */
bool servers_begin(Database *database, int64_t self, Error *error);

/* Does the same for one that is open. */
bool servers_sign(Database *database, int64_t self, Error *error);
