/* The subcommands of `springberry save`, and what they share. */
#pragma once

#include "persistence/database.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"

int save_backup(int argc, char **argv);
int save_restore(int argc, char **argv);
int save_copy(int argc, char **argv);
int save_delete(int argc, char **argv);
int save_rename(int argc, char **argv);
int save_rollback(int argc, char **argv);
int save_export(int argc, char **argv);
int save_import(int argc, char **argv);
int save_import_bugfables(int argc, char **argv);

Option save_database_option(const char **path);

/* Opens the save, within a write transaction in which `session` is a free name. */
Database *save_begin_import(const char *path, const char *session, Error *error);

/* Each ends the program with a complaint if the command was called wrongly. A NULL name passes. */
void save_check_name(const char *command, const char *option, const char *name);
void save_check_file(const char *command, const char *path); /* that it is no URL */
void save_take_session(const char *command, Arguments arguments, const char **session);
