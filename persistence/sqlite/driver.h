/* What only an SQLite save can do. The `handle` of such a Database is its sqlite3. */
#pragma once

#include <sqlite3.h>

#include "persistence/sql.h"

/* The driver's `open`. */
bool sqlite_open(Database *database, const DatabaseOptions *options, Error *error);

/* A private database that is gone once it is closed; or NULL. Errors call it `shown_name`. */
Database *sqlite_open_temporary(const char *shown_name, Error *error);

/* Whether closing leaves the write-ahead log as it is, rather than folding it into the file. */
void sqlite_keep_log_on_close(Database *database, bool keep);

/* Describes the connection's last failure and returns false. */
bool sqlite_fail(Database *database, Error *error);

/* Reports what looks like damage, which is also what SQLite makes of EIO from a read. */
bool sqlite_damaged(const Database *database, const char *cause, Error *error);
