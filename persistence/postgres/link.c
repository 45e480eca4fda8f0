#include "persistence/postgres/link.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* libpq's messages take several lines, one or two for each host that it tried. */
static void describe(Link *link, const char *state, const char *message)
{
    TextBuffer line = {0};
    for (const char *at = message; *at; at++) {
        if (!isspace((unsigned char)*at))
            text_append_slice(&line, at, 1);
        else if (at[1] && !isspace((unsigned char)at[1]))
            text_append(&line, " ");
    }
    error_set(&link->problem, "%s", text_of(&line));
    ARRAY_FREE(line);
    snprintf(link->state, sizeof link->state, "%s", state ? state : "");
}

static bool hang_up(Link *link, const char *why)
{
    describe(link, NULL, why);
    pg_link_close(link);
    return false;
}

static bool broke(Link *link)
{
    return hang_up(link, PQerrorMessage(link->connection));
}

static void note_warning(void *context, const PGresult *notice)
{
    Link *link = context;
    if (text_equal(PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED), "WARNING"))
        link->warned = true;
}

bool pg_link_connect(Link *link)
{
    /* The URL overrides what comes before it, and not what comes after. With these, a machine that
     * has vanished is given up within about four seconds. */
    const char *const settings[][2] = {
        {"connect_timeout", "2"},
        {"keepalives_idle", "2"},
        {"keepalives_interval", "1"},
        {"keepalives_count", "2"},
        {"tcp_user_timeout", "4000"},
        {"fallback_application_name", "springberry"},
        {"dbname", link->url},
        {"client_encoding", "UTF8"},
        {"target_session_attrs", link->writes ? "read-write" : ""},
    };
    const char *keys[COUNT_OF(settings) + 1] = {0};
    const char *values[COUNT_OF(settings) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        keys[i] = settings[i][0];
        values[i] = settings[i][1];
    }
    pg_link_close(link);
    link->generation++;
    link->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(link->connection) != CONNECTION_OK)
        return broke(link);
    PQsetNoticeReceiver(link->connection, note_warning, link);
    return (PQsetnonblocking(link->connection, true) == 0 &&
            PQenterPipelineMode(link->connection)) ||
           broke(link);
}

void pg_link_close(Link *link)
{
    PQfinish(link->connection);
    link->connection = NULL;
}

/* A database that is owed nothing speaks only to say goodbye. */
bool pg_link_is_up(Link *link)
{
    if (link->connection && poll(&(struct pollfd){PQsocket(link->connection), POLLIN, 0}, 1, 0) > 0)
        pg_link_close(link);
    return link->connection != NULL;
}

bool pg_link_sent(Link *link, int result)
{
    return result || broke(link);
}

bool pg_link_send(Link *link, const char *command)
{
    return pg_link_sent(link,
                        PQsendQueryParams(link->connection, command, 0, NULL, NULL, NULL, NULL, 0));
}

/* Reads while it writes, or both ends could wait for room in the other's buffer. */
static bool await_answer(Link *link)
{
    PGconn *connection = link->connection;
    for (;;) {
        int unsent = PQflush(connection);
        if (unsent < 0)
            return broke(link);
        if (!PQisBusy(connection))
            return true;
        struct pollfd socket = {PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int ready = poll(&socket, 1, link->answer_ms ? link->answer_ms : -1);
        if (ready == 0)
            return hang_up(link, "no answer in time; the database may be stalled, or waiting for "
                                 "a synchronous standby");
        if (ready < 0 && errno != EINTR)
            return hang_up(link, strerror(errno));
        if (!PQconsumeInput(connection))
            return broke(link);
    }
}

static void describe_result(Link *link, const PGresult *result)
{
    /* Not the detail, which quotes rows, and so the hashes of passwords. */
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    describe(link, PQresultErrorField(result, PG_DIAG_SQLSTATE),
             message ? message : PQresultErrorMessage(result));
}

/* A pipeline's answers end with a mark, and have a NULL between them. A script's end with NULL. */
static bool read_answers(Link *link, bool pipelined, PGresult **last)
{
    bool ok = true;
    while (await_answer(link)) {
        PGresult *result = PQgetResult(link->connection);
        if (!result && PQstatus(link->connection) != CONNECTION_OK)
            return broke(link);
        if (!result && !pipelined)
            return ok;
        if (!result)
            continue;
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_PIPELINE_SYNC) {
            PQclear(result);
            return ok;
        }
        if (ok && status == PGRES_FATAL_ERROR) {
            describe_result(link, result);
            ok = false;
        }
        PQclear(*last);
        *last = result;
    }
    return false;
}

bool pg_link_settle(Link *link, PGresult **last)
{
    PGresult *result = NULL;
    bool ok =
        pg_link_sent(link, PQpipelineSync(link->connection)) && read_answers(link, true, &result);
    if (ok && last)
        *last = result;
    else
        PQclear(result);
    return ok;
}

bool pg_link_script(Link *link, const char *script)
{
    PGresult *result = NULL;
    bool ok = pg_link_sent(link, PQexitPipelineMode(link->connection)) &&
              pg_link_sent(link, PQsendQuery(link->connection, script)) &&
              read_answers(link, false, &result);
    PQclear(result);
    return link->connection && pg_link_sent(link, PQenterPipelineMode(link->connection)) && ok;
}
