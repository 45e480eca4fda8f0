/* A server's place in a fleet, which it keeps by a heartbeat on a connection and a thread of its
 * own. The others remove a server that has been silent for LEASE_MS, and that frees its sessions.
 */
#pragma once

#include "persistence/fleet/servers.h"

typedef struct Lease Lease;

typedef struct LeaseOptions {
    const char *database;
    FleetServer self;
    /* Called on the lease's thread after each beat. The heart stops unless lease_poll follows, so
     * that a server whose loop is stuck loses its sessions. */
    void (*wake)(void *context);
    void *context;
    ServerRemoved *removed; /* called on that thread for each lapsed server that this one removes */
} LeaseOptions;

typedef struct LeaseState {
    bool held;        /* no other server can have taken a session of this term yet */
    uint64_t term;    /* rises when the server finds that it was removed, and has lost them all */
    uint64_t surveys; /* how often the heirs have been listed */
    bool drain_told;  /* the fleet knows of lease_drain, and the heirs are from since then */
} LeaseState;

/* Joins the fleet, unless its servers have another key. The options' texts must outlive it. */
Lease *lease_open(const LeaseOptions *options, Error *error);

LeaseState lease_poll(Lease *lease);

/* Why the last beat failed. */
void lease_problem(Lease *lease, Error *problem);

/* Copies the other servers that could take a session, as of the last beat. */
ServerList lease_heirs(Lease *lease, Arena *arena);

/* Tells the fleet at once to send nobody here any more. */
void lease_drain(Lease *lease);

/* Leaves the fleet, which frees whatever the server still owns. Accepts NULL. */
void lease_close(Lease *lease);
