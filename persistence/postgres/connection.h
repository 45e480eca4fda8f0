/* The `handle` of a Database in PostgreSQL, and its transactions. Private to the driver. */
#pragma once

#include "base/text.h"
#include "persistence/driver.h"
#include "persistence/postgres/link.h"

typedef struct Connection {
    Link link;
    DatabaseAccess access;
    int patience_ms;
    bool configured; /* whether the link has had its settings */
    /* From begin to commit or rollback. A link that breaks meanwhile is not made again, since the
     * rest of the transaction would then be committed without its start. */
    bool in_transaction;
    bool unsettled;      /* whether answers are owed */
    uint64_t prepared;   /* how many statements have been given a name */
    TextBuffer disposal; /* a script that drops those no longer wanted */
} Connection;

/* Describes the link's last failure and returns false. */
bool pg_fail(Database *database, Error *error);

/* Makes sure that there is a link to send on, and counts on an answer. */
bool pg_expect(Database *database, Error *error);

/* Waits for every answer. `last` is as for pg_link_settle. */
bool pg_collect(Database *database, PGresult **last, Error *error);

/* As in Driver. */
bool pg_open(Database *database, const DatabaseOptions *options, Error *error);
void pg_close(Database *database);
void pg_set_patience(Database *database, int milliseconds);
bool pg_begin(Database *database, bool writes, Error *error);
bool pg_commit(Database *database, Error *error);
void pg_rollback(Database *database);
bool pg_script(Database *database, const char *script, Error *error);
bool pg_settle(Database *database, Error *error);
