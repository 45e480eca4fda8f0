/* The subcommands of `springberry`. Each takes the arguments from its own name onwards and returns
 * the exit status: 0, 1 if it failed, or EXIT_USAGE if it was called wrongly. */
#pragma once

enum { EXIT_USAGE = 2 };

int command_serve(int argc, char **argv);
int command_hash_password(int argc, char **argv);
int command_admin(int argc, char **argv);
int command_new(int argc, char **argv);
int command_check(int argc, char **argv);
int command_prove(int argc, char **argv);
int command_schemas(int argc, char **argv);
int command_inspect(int argc, char **argv);
int command_texts(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_save(int argc, char **argv);
