#include "persistence/tools/ledger.h"

#include "persistence/columns.h"
#include "persistence/sqlite/driver.h"
#include "persistence/tools/scan.h"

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

typedef struct Walk {
    LedgerVisit *visit;
    void *context;
    Arena arena;
} Walk;

static bool visit_row(void *context, Statement *select, Error *error)
{
    Walk *walk = context;
    LedgerRow row = {0};
    arena_reset(&walk->arena);
    columns_read(select, &LEDGER_ROW_SHAPE, &row, &walk->arena);
    return walk->visit(walk->context, &row, error);
}

bool ledger_each(Ledger ledger, LedgerVisit *visit, void *context, Error *error)
{
    Walk walk = {visit, .context = context};
    bool ok = !ledger.database ||
              scan_rows(ledger.database, SELECT_LEDGER, ledger.session, visit_row, &walk, error);
    arena_free(&walk.arena);
    return ok;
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
