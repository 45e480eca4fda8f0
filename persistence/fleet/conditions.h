/* The pieces of SQL that the statements about a fleet share. */
#pragma once

#include "persistence/fleet/servers.h"
#include "persistence/sql.h"

/* Of a row of fleet_server. */
#define SILENT_FOR(ms) "(heartbeat < now() - CAST(" ms " AS integer) * interval '1 millisecond')"
#define LAPSED SILENT_FOR(":lease_ms")
#define RECEPTIVE "(NOT draining AND NOT " SILENT_FOR(":overdue_ms") ")"

static inline void conditions_bind(Statement *statement)
{
    sql_bind_integer(statement, ":lease_ms", LEASE_MS);
    sql_bind_integer(statement, ":overdue_ms", OVERDUE_MS);
}

/* The first halves of the keys of advisory locks. */
#define SIGNATURE_LOCKS "1396835001"
#define ENTRY_LOCK "1396835002"
#define SESSION_LOCKS "1396835003"
