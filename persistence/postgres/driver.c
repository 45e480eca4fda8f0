/* Statements on PostgreSQL. Within a transaction, those whose answer nobody reads travel together
 * with the next one whose answer is needed. */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "persistence/postgres/connection.h"
#include "persistence/postgres/migrate.h"

/* From PostgreSQL's pg_type, where they never change. */
enum { INFERRED = 0, BOOL = 16, BYTEA = 17, INT8 = 20, INT2 = 21, INT4 = 23, NUMERIC = 1700 };

enum { DIGITS_BYTES = 24 };

typedef struct Query {
    /* One of each for every parameter. */
    Oid *types;
    const char **values;
    int *sizes, *binary;
    char (*digits)[DIGITS_BYTES];

    bool used;
    char name[32];       /* under which it is prepared, on the link of this generation */
    uint64_t generation; /* 0 if it is not prepared */

    PGresult *result;
    int row;
    bool failed;
    Error problem;
} Query;

static bool prepare(Statement *statement, Error *error)
{
    (void)error;
    Arena *arena = &statement->arena;
    size_t count = statement->parameters.count;
    Query *query = statement->handle = ARENA_NEW(arena, Query);
    query->types = ARENA_ARRAY(arena, Oid, count);
    query->values = ARENA_ARRAY(arena, const char *, count);
    query->sizes = ARENA_ARRAY(arena, int, count);
    query->binary = ARENA_ARRAY(arena, int, count);
    query->digits = arena_alloc(arena, count, DIGITS_BYTES);
    return true;
}

static void unprepare(Statement *statement)
{
    Connection *connection = statement->database->handle;
    Query *query = statement->handle;
    if (query->generation == connection->link.generation)
        text_append_format(&connection->disposal, "DEALLOCATE %s;", query->name);
    query->generation = 0;
}

static void release(Statement *statement)
{
    unprepare(statement);
    PQclear(((Query *)statement->handle)->result);
}

/* Text is left for PostgreSQL to read as its place requires, like a quoted constant. */
static void encode_parameters(Statement *statement)
{
    Query *query = statement->handle;
    for (size_t i = 0; i < statement->parameters.count; i++) {
        SqlValue value = statement->parameters.items[i].value;
        Oid type = value.type == SQL_INTEGER ? INT8 : value.type == SQL_BLOB ? BYTEA : INFERRED;
        if (value.type != SQL_NULL && type != query->types[i]) {
            query->types[i] = type;
            unprepare(statement);
        }
        query->values[i] = value.bytes;
        query->binary[i] = value.type == SQL_BLOB;
        query->sizes[i] = value.size < INT_MAX ? (int)value.size : INT_MAX;
        if (value.type == SQL_INTEGER) {
            snprintf(query->digits[i], DIGITS_BYTES, "%" PRId64, value.integer);
            query->values[i] = query->digits[i];
        }
    }
}

/* It waits, because an earlier statement's failure would leave it unknown whether this was done. */
static bool prepare_on_link(Statement *statement, Error *error)
{
    Database *database = statement->database;
    Connection *connection = database->handle;
    Link *link = &connection->link;
    Query *query = statement->handle;
    snprintf(query->name, sizeof query->name, "s%" PRIu64, ++connection->prepared);
    if (!pg_link_sent(link, PQsendPrepare(link->connection, query->name, statement->text,
                                          (int)statement->parameters.count, query->types)))
        return pg_fail(database, error);
    if (!pg_collect(database, NULL, error))
        return false;
    query->generation = link->generation;
    connection->unsettled = true;
    return true;
}

/* A statement is worth preparing from its second use. */
static bool enqueue(Statement *statement, Error *error)
{
    Database *database = statement->database;
    Link *link = &((Connection *)database->handle)->link;
    Query *query = statement->handle;
    encode_parameters(statement);
    if (!pg_expect(database, error) || (query->used && query->generation != link->generation &&
                                        !prepare_on_link(statement, error)))
        return false;
    int count = (int)statement->parameters.count;
    int sent = query->used
                   ? PQsendQueryPrepared(link->connection, query->name, count, query->values,
                                         query->sizes, query->binary, 0)
                   : PQsendQueryParams(link->connection, statement->text, count, query->types,
                                       query->values, query->sizes, query->binary, 0);
    query->used = true;
    return pg_link_sent(link, sent) || pg_fail(database, error);
}

static bool send_statement(Statement *statement, Error *error)
{
    const Connection *connection = statement->database->handle;
    return enqueue(statement, error) &&
           (connection->in_transaction || pg_settle(statement->database, error));
}

static bool step(Statement *statement)
{
    Query *query = statement->handle;
    if (!statement->running) {
        query->row = -1;
        query->failed = !enqueue(statement, &query->problem) ||
                        !pg_collect(statement->database, &query->result, &query->problem);
    }
    return !query->failed && ++query->row < PQntuples(query->result);
}

static bool finish(Statement *statement, Error *error)
{
    Query *query = statement->handle;
    bool failed = query->failed;
    PQclear(query->result);
    query->result = NULL;
    query->failed = false;
    return !failed || error_set(error, "%s", query->problem.message);
}

static PGresult *result_of(const Statement *statement)
{
    return ((const Query *)statement->handle)->result;
}

static int64_t changes(Statement *statement)
{
    return strtoll(PQcmdTuples(result_of(statement)), NULL, 10);
}

static int column_count(Statement *statement)
{
    return PQnfields(result_of(statement));
}

static const char *column_name(Statement *statement, int index)
{
    return PQfname(result_of(statement), index);
}

static SqlValue decode_blob(const char *text, Arena *arena)
{
    size_t size = 0;
    unsigned char *bytes = PQunescapeBytea((const unsigned char *)text, &size);
    char *copy = arena_alloc(arena, size + 1, 1);
    if (bytes)
        memcpy(copy, bytes, size);
    PQfreemem(bytes);
    return (SqlValue){SQL_BLOB, .bytes = copy, .size = size};
}

static SqlValue column(Statement *statement, int index)
{
    const Query *query = statement->handle;
    if (PQgetisnull(query->result, query->row, index))
        return (SqlValue){0};
    const char *text = PQgetvalue(query->result, query->row, index);
    Oid type = PQftype(query->result, index);
    if (type == BYTEA)
        return decode_blob(text, &statement->row);
    if (type == BOOL)
        return (SqlValue){SQL_INTEGER, .integer = *text == 't'};
    int64_t integer = 0;
    /* A sum of integers is a NUMERIC. */
    if ((type == INT8 || type == INT4 || type == INT2 || type == NUMERIC) &&
        text_to_integer(text, INT64_MIN, INT64_MAX, &integer))
        return (SqlValue){SQL_INTEGER, .integer = integer};
    return (SqlValue){SQL_TEXT, .bytes = text, .size = strlen(text)};
}

static bool open_save(Database *database, const DatabaseOptions *options, Error *error)
{
    return pg_open(database, options, error) && postgres_migrate(database, options, error);
}

const Driver POSTGRES_DRIVER = {
    .dialect = DIALECT_POSTGRES,
    .open = open_save,
    .close = pg_close,
    .set_patience = pg_set_patience,
    .begin = pg_begin,
    .commit = pg_commit,
    .rollback = pg_rollback,
    .script = pg_script,
    .prepare = prepare,
    .release = release,
    .step = step,
    .finish = finish,
    .changes = changes,
    .send = send_statement,
    .settle = pg_settle,
    .column_count = column_count,
    .column_name = column_name,
    .column = column,
};
