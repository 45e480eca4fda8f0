/* The subcommands of `springberry save`, and what they share. */
#pragma once

#include "persistence/database.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"

int save_backup(int argc, char **argv);
int save_restore(int argc, char **argv);
int save_delete(int argc, char **argv);
int save_rename(int argc, char **argv);
int save_rollback(int argc, char **argv);
int save_export(int argc, char **argv);
int save_import(int argc, char **argv);
int save_import_bugfables(int argc, char **argv);

Option save_database_option(const char **path);

/* Opens the save, within a write transaction in which `session` is a free name. */
Database *save_begin_import(const char *path, const char *session, Error *error);

/* Prints the error, escaped, and returns the exit status. */
int save_fail(const char *command, const Error *error);

/* Each complains and returns false if the command was called wrongly. A NULL name passes. */
bool save_check_name(const char *command, const char *option, const char *name);
bool save_take_session(const char *command, const Parsed *parsed, const char **session);
