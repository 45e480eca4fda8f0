/* A save, opened and checked. Calls wait for the disk: a server goes through store.h, and
 * tools use this and sessions.h directly. One thread at a time may use a Database. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct Database Database;

typedef enum DatabaseAccess {
    DATABASE_READ,  /* never creates or changes the file, and works beside a running server */
    DATABASE_COPY,  /* the same, but leaves an older save at its version: only for backup.h */
    DATABASE_OWN,   /* creates, locks and migrates it; one owner at a time */
    DATABASE_SHARE, /* writes beside a running server; owns the file only to create or migrate it */
} DatabaseAccess;

typedef struct DatabaseOptions {
    const char *path; /* a file, or a URL of PostgreSQL */
    DatabaseAccess access;
    const char *vfs;             /* an SQLite VFS by name, or NULL for the default */
    const struct Schema *schema; /* or NULL for SAVE_SCHEMA */
} DatabaseOptions;

static inline bool database_access_writes(DatabaseAccess access)
{
    return access == DATABASE_OWN || access == DATABASE_SHARE;
}

/* Whether it starts with postgresql:// or postgres://. Accepts NULL. */
bool database_is_url(const char *path);

/* What errors, logs and metrics may call it: a URL loses its user, password and query. */
const char *database_shown_name(const char *path, Arena *arena);

/* A file that cannot be used is left untouched, and a new one is for its owner only. Every error of
 * a Database names its file. A process that has a file open may open it again only to read. */
Database *database_open(const DatabaseOptions *options, Error *error);

/* Drops any open transaction. Accepts NULL. */
void database_close(Database *database);

/* How long a call waits for another program's lock before it fails. */
void database_set_patience(Database *database, int milliseconds);

/* Starts a transaction that sees one state of the file throughout. End it with a rollback. */
bool database_begin_read(Database *database, Error *error);

/* After any failure within a write transaction, its commit included, roll it back. */
bool database_begin_write(Database *database, Error *error);
bool database_commit(Database *database, Error *error);
void database_rollback(Database *database);

/* Whether the last failure lay in the data, so that trying again cannot help. */
bool database_failure_is_permanent(const Database *database);
