/* A connection to PostgreSQL that sends many commands before it reads their answers, and that is
 * made again after it breaks. It never cancels anything: it only stops waiting, and hangs up. */
#pragma once

#include <libpq-fe.h>
#include <stdint.h>

#include "base/error.h"

typedef struct Link {
    const char *url;
    bool writes;   /* so only a primary will do */
    int answer_ms; /* how long the database may be silent when it owes an answer; 0 for ever */

    PGconn *connection;  /* NULL while there is none */
    uint64_t generation; /* counts connections, since each has its own prepared statements */
    bool warned;         /* whether a warning has come since this was last cleared */
    Error problem;       /* the last failure */
    char state[6];       /* its SQLSTATE, or "" if it was the connection's */
} Link;

/* Whether there is a connection, and the other end has not closed it. Nothing may be in flight. */
bool pg_link_is_up(Link *link);

bool pg_link_connect(Link *link);
void pg_link_close(Link *link);

/* Takes what a PQsend function returned, and hangs up if that is a failure. */
bool pg_link_sent(Link *link, int result);

/* Queues one command that has no parameters. */
bool pg_link_send(Link *link, const char *command);

/* Waits for the answers to all that is queued, and fails if any of it did. `last`, unless NULL,
 * gets the last answer, which the caller must clear. */
bool pg_link_settle(Link *link, PGresult **last);

/* Runs any number of commands in one text. Nothing may be in flight. */
bool pg_link_script(Link *link, const char *script);
