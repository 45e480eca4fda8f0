#include "persistence/tables/postgres.h"

#include "persistence/tables/tables.h"

/* The functions of SQLite that views and statements use, so that those are written once. */
static const char FUNCTIONS[] =
    "CREATE FUNCTION max(BIGINT, BIGINT) RETURNS BIGINT LANGUAGE sql IMMUTABLE PARALLEL SAFE\n"
    "    AS 'SELECT CASE WHEN $1 >= $2 THEN $1 WHEN $1 < $2 THEN $2 END';\n"
    "CREATE FUNCTION datetime(seconds BIGINT, unixepoch TEXT) RETURNS TIMESTAMP\n"
    "    LANGUAGE sql IMMUTABLE PARALLEL SAFE\n"
    "    AS $$SELECT to_timestamp(seconds) AT TIME ZONE 'UTC'$$;\n"
    "CREATE FUNCTION datetime(only_now TEXT) RETURNS TIMESTAMP LANGUAGE sql STABLE PARALLEL SAFE\n"
    "    AS $$SELECT now() AT TIME ZONE 'UTC'$$;\n";

/* As in sqlite/schema.c. */
static const char TRIGGERS[] =
    "CREATE FUNCTION saved_session_deleted() RETURNS trigger LANGUAGE plpgsql\n"
    "    SET search_path FROM CURRENT\n"
    "    AS 'BEGIN DELETE FROM saved_ban WHERE session = old.name; RETURN NULL; END';\n"
    "CREATE TRIGGER saved_session_deleted AFTER DELETE ON saved_session\n"
    "    FOR EACH ROW EXECUTE FUNCTION saved_session_deleted();\n"
    "CREATE FUNCTION saved_session_respelled() RETURNS trigger LANGUAGE plpgsql\n"
    "    AS 'BEGIN new.folded := NULL; RETURN new; END';\n"
    "CREATE TRIGGER saved_session_respelled BEFORE UPDATE OF name ON saved_session\n"
    "    FOR EACH ROW EXECUTE FUNCTION saved_session_respelled();\n";

const char *tables_postgres_script(Arena *arena)
{
    TextBuffer script = {0};
    text_append(&script, FUNCTIONS);
    tables_append_changes(&script, DIALECT_POSTGRES, 0, SAVE_VERSION);
    text_append(&script, TRIGGERS);
    const char *result = arena_text(arena, text_of(&script));
    ARRAY_FREE(script);
    return result;
}
