#include "persistence/postgres/connection.h"

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_PATIENCE_MS = 2000,
    SERVER_ANSWER_MS = 4000, /* beyond its patience with locks */
    SERVER_IDLE_MS = 3000,
    TOOL_IDLE_MS = 30000,
};

static bool is_of_class(const Link *link, const char *class)
{
    return strncmp(link->state, class, strlen(class)) == 0;
}

bool pg_fail(Database *database, Error *error)
{
    const Link *link = &((Connection *)database->handle)->link;
    /* A bad value, a broken constraint, or something too large. */
    bool of_data = is_of_class(link, "22") || is_of_class(link, "23") || is_of_class(link, "54");
    database->failure = of_data ? SQL_PERMANENT : SQL_PASSING;
    return error_set(error, "%s: %s", database->path, link->problem.message);
}

static bool fail_for_now(Database *database, const char *why, Error *error)
{
    database->failure = SQL_PASSING;
    return error_set(error, "%s: %s", database->path, why);
}

/* Whatever the database's own settings are, a commit waits for the disk and for any synchronous
 * standby. A writer that is frozen or cut off soon loses its locks. */
static bool configure(Connection *connection)
{
    int idle_ms = connection->access == DATABASE_OWN     ? SERVER_IDLE_MS
                  : connection->access == DATABASE_SHARE ? TOOL_IDLE_MS
                                                         : 0;
    char script[768];
    snprintf(script, sizeof script,
             "SELECT set_config('synchronous_commit', CASE current_setting('synchronous_commit')"
             "    WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false);"
             "SET client_min_messages = warning; SET standard_conforming_strings = on;"
             "SET default_transaction_isolation = 'read committed'; SET jit = off;"
             "SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1;"
             "SET tcp_keepalives_count = 3; SET DateStyle = ISO;"
             "SET idle_in_transaction_session_timeout = %d; SET lock_timeout = %d",
             idle_ms, connection->patience_ms);
    connection->configured = pg_link_script(&connection->link, script);
    return connection->configured;
}

static bool make_ready(Database *database, Error *error)
{
    Connection *connection = database->handle;
    if (connection->in_transaction)
        return connection->link.connection ||
               fail_for_now(database, "the connection was lost", error);
    if (!pg_link_is_up(&connection->link)) {
        connection->configured = false;
        connection->disposal.count = 0;
        if (!pg_link_connect(&connection->link))
            return pg_fail(database, error);
    }
    if (connection->disposal.count) {
        bool dropped = pg_link_script(&connection->link, text_of(&connection->disposal));
        connection->disposal.count = 0;
        if (!dropped)
            return pg_fail(database, error);
    }
    return connection->configured || configure(connection) || pg_fail(database, error);
}

bool pg_expect(Database *database, Error *error)
{
    Connection *connection = database->handle;
    if (!make_ready(database, error))
        return false;
    connection->unsettled = true;
    return true;
}

/* Outside a transaction, a statement is its own commit. When someone cancels the wait of a commit
 * for its standby, PostgreSQL reports success with only a warning. */
static bool check_replicated(Database *database, Error *error)
{
    const Connection *connection = database->handle;
    return connection->in_transaction || !connection->link.warned ||
           fail_for_now(database, "a commit may not have reached the synchronous standby", error);
}

bool pg_collect(Database *database, PGresult **last, Error *error)
{
    Connection *connection = database->handle;
    connection->unsettled = false;
    if (!connection->link.connection)
        return pg_fail(database, error);
    connection->link.warned = false;
    return pg_link_settle(&connection->link, last) ? check_replicated(database, error)
                                                   : pg_fail(database, error);
}

bool pg_settle(Database *database, Error *error)
{
    const Connection *connection = database->handle;
    return !connection->unsettled || pg_collect(database, NULL, error);
}

bool pg_script(Database *database, const char *script, Error *error)
{
    Connection *connection = database->handle;
    if (!pg_settle(database, error) || !make_ready(database, error))
        return false;
    connection->link.warned = false;
    return pg_link_script(&connection->link, script) ? check_replicated(database, error)
                                                     : pg_fail(database, error);
}

static bool send_command(Database *database, const char *command, Error *error)
{
    Connection *connection = database->handle;
    return pg_expect(database, error) &&
           (pg_link_send(&connection->link, command) || pg_fail(database, error));
}

bool pg_begin(Database *database, bool writes, Error *error)
{
    Connection *connection = database->handle;
    bool sent = send_command(
        database, writes ? "BEGIN" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", error);
    connection->in_transaction = true;
    return sent;
}

bool pg_commit(Database *database, Error *error)
{
    Connection *connection = database->handle;
    if (!send_command(database, "COMMIT", error))
        return false;
    PGresult *result = NULL;
    connection->in_transaction = false;
    /* The commit of a transaction that has failed is a rollback, and no error. */
    bool ok = pg_collect(database, &result, error) &&
              (text_equal(PQcmdStatus(result), "COMMIT") ||
               fail_for_now(database, "the transaction was rolled back", error));
    PQclear(result);
    return ok;
}

void pg_rollback(Database *database)
{
    Connection *connection = database->handle;
    Link *link = &connection->link;
    if (connection->unsettled && link->connection)
        pg_link_settle(link, NULL);
    if (link->connection && PQtransactionStatus(link->connection) != PQTRANS_IDLE &&
        !pg_link_script(link, "ROLLBACK"))
        pg_link_close(link);
    connection->unsettled = connection->in_transaction = false;
}

void pg_set_patience(Database *database, int milliseconds)
{
    Connection *connection = database->handle;
    connection->patience_ms = milliseconds > 0 ? milliseconds : 1; /* 0 would mean for ever */
    connection->configured = false;
    /* A tool's statement may take as long as its save is large. */
    if (connection->access == DATABASE_OWN)
        connection->link.answer_ms = milliseconds + SERVER_ANSWER_MS;
}

/* libpq's own errors would quote the URL, or the part of a password that it took for a host. */
static bool check_url(const Database *database, const char *url, Error *error)
{
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool ok = options != NULL;
    for (const PQconninfoOption *option = options; ok && option->keyword; option++)
        if (text_equal(option->keyword, "host") || text_equal(option->keyword, "port") ||
            text_equal(option->keyword, "dbname"))
            ok = !option->val || !strpbrk(option->val, "@= ");
    PQconninfoFree(options);
    return ok || error_set(error,
                           "%s: not a URL that libpq understands; write it as "
                           "postgresql://USER@HOST:PORT/DATABASE?OPTION=VALUE, with any password "
                           "in ~/.pgpass or PGPASSWORD",
                           database->path);
}

bool pg_open(Database *database, const DatabaseOptions *options, Error *error)
{
    Connection *connection = database->handle = NEW(Connection);
    connection->link.url = arena_text(&database->arena, options->path);
    connection->link.writes = database_access_writes(options->access);
    connection->access = options->access;
    pg_set_patience(database, DEFAULT_PATIENCE_MS);
    if (!check_url(database, options->path, error) || !make_ready(database, error))
        return false;
    const char *encoding = PQparameterStatus(connection->link.connection, "server_encoding");
    return text_equal(encoding, "UTF8") ||
           error_set(error,
                     "%s: its encoding is not UTF8, which players' names need; make one with "
                     "`createdb --encoding UTF8 --template template0`",
                     database->path);
}

void pg_close(Database *database)
{
    Connection *connection = database->handle;
    pg_link_close(&connection->link);
    ARRAY_FREE(connection->disposal);
    free(connection);
}
