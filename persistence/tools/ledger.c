#include "persistence/tools/ledger.h"

#include "persistence/columns.h"
#include "persistence/sqlite/driver.h"

/* clang-format off */
const Shape LEDGER_ROW_SHAPE = {.size = sizeof(LedgerRow), .fields = FIELDS(
    FIELD(LedgerRow, frame, "frame", FIELD_LONG),
    FIELD(LedgerRow, time, "time", FIELD_LONG),
    FIELD(LedgerRow, player, "player", FIELD_TEXT),
    FIELD(LedgerRow, kind, "kind", FIELD_TEXT),
    FIELD(LedgerRow, item, "item", FIELD_TEXT),
    FIELD(LedgerRow, container, "container", FIELD_TEXT),
    FIELD(LedgerRow, change, "change", FIELD_LONG),
    FIELD(LedgerRow, reason, "reason", FIELD_TEXT))};
/* clang-format on */

static const char SELECT_LEDGER[] =
    "SELECT * FROM saved_ledger WHERE session = :session ORDER BY id";
static const char INSERT_LEDGER[] =
    "INSERT INTO saved_ledger (session, frame, time, player, kind, item, container, change, reason)"
    " VALUES (:session, :frame, :time, :player, :kind, :item, :container, :change, :reason)";

/* Its one transaction is never committed. */
static const char CREATE_TEMPORARY[] =
    "BEGIN; CREATE TABLE saved_ledger (id INTEGER PRIMARY KEY, session, frame, time, player, kind,"
    " item, container, change, reason)";

bool ledger_each(Ledger ledger, LedgerVisit *visit, void *context, Error *error)
{
    if (!ledger.database)
        return true;
    Statement *select = sql_prepare(ledger.database, SELECT_LEDGER, error);
    if (!select)
        return false;
    sql_bind_integer(select, ":session", ledger.session);
    Arena arena = {0};
    bool ok = true;
    while (ok && sql_next(select)) {
        LedgerRow row = {0};
        columns_read(select, &LEDGER_ROW_SHAPE, &row, &arena);
        ok = visit(context, &row, error);
        arena_reset(&arena);
    }
    arena_free(&arena);
    return sql_end(ledger.database, select, error) && ok;
}

bool ledger_append(Ledger ledger, const LedgerRow *row, Error *error)
{
    Statement *insert = sql_prepare(ledger.database, INSERT_LEDGER, error);
    if (!insert)
        return false;
    sql_bind_integer(insert, ":session", ledger.session);
    columns_bind(insert, &LEDGER_ROW_SHAPE, row);
    return sql_run(ledger.database, insert, NULL, error);
}

bool ledger_open_temporary(Ledger *ledger, Error *error)
{
    *ledger = (Ledger){
        .database = sqlite_open_temporary("the ledger's temporary file (see TMPDIR)", error)};
    return ledger->database && sql_script(ledger->database, CREATE_TEMPORARY, error);
}

void ledger_close_temporary(Ledger ledger)
{
    database_close(ledger.database);
}
