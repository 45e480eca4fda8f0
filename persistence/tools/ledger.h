/* A session's ledger, a row at a time, since it has no limit. */
#pragma once

#include "persistence/sessions.h"

typedef struct LedgerRow {
    int64_t frame, time;
    const char *player, *kind, *item, *container;
    int64_t change; /* wider than a LedgerEntry's, since it may be a total */
    const char *reason;
} LedgerRow;

extern const Shape LEDGER_ROW_SHAPE;

/* Where the rows lie. All zeroes is a ledger that has none and takes none. */
typedef struct Ledger {
    Database *database;
    int64_t session;
} Ledger;

/* The row lasts only for the call. False, with the error set, ends the walk. */
typedef bool LedgerVisit(void *context, const LedgerRow *row, Error *error);

/* Oldest first. */
bool ledger_each(Ledger ledger, LedgerVisit *visit, void *context, Error *error);

bool ledger_append(Ledger ledger, const LedgerRow *row, Error *error);

/* A ledger of no save, which spills into a nameless file once it is long. Close it even if it
 * could not be opened. */
bool ledger_open_temporary(Ledger *ledger, Error *error);
void ledger_close_temporary(Ledger ledger);
