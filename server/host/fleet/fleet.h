/* A host as one of many on a database: it announces nothing without its lease, and sends players
 * to whichever server has their session. A host that saves to a file has no Fleet. */
#pragma once

#include "persistence/fleet/lease.h"
#include "server/host/fleet/figures.h"
#include "server/host/instance.h"

typedef struct Fleet Fleet;

/* A new id for a server, or NO_SERVER if its save is a file. */
int64_t fleet_choose_id(const char *database);

/* Copies the server's addresses and key. The links must outlast every fleet_tick.
 * `web` may be NULL. */
Fleet *fleet_join(const LeaseOptions *options, Link *enet, Link *web, const Log *log, Error *error);

/* Call it after the store has closed. Accepts NULL. */
void fleet_leave(Fleet *fleet);

/* Looks at the lease, and drops the sessions that went with an earlier one. Call it after taking
 * the store's replies, and before telling anyone. Returns whether the lease is held. */
bool fleet_tick(Fleet *fleet, bool draining, Instance *const *instances, size_t count);

/* Whether the others have said that they removed this server, which cannot reach the database. */
bool fleet_has_ousted(const Fleet *fleet);

/* Why the lease is not held. */
void fleet_problem(Fleet *fleet, Error *problem);

/* The other servers that take players, as of the last tick. */
ServerList fleet_heirs(const Fleet *fleet);

/* Whether another server is known to be ready for the sessions of this draining one. */
bool fleet_can_hand_over(const Fleet *fleet);

/* Sends on a client that a stopping host cannot take. False if there is nowhere to go. */
bool fleet_turn_away(Fleet *fleet, Connection *connection, const char *session);

/* Sees each reply to an instance first. True if there is no more to do about it. */
bool fleet_take_reply(Fleet *fleet, Instance *instance, const StoreReply *reply);

/* Frees the session of an instance that is stopping or finished, and sends its players on if the
 * server stops. Call it before instance_release, which must wait if this is false. */
bool fleet_tend(Fleet *fleet, Instance *instance);

FleetFigures fleet_figures(const Fleet *fleet);
