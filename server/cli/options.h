/* Command-line parsing from tables, which also give every command its --help and --version. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/error.h"

/* One `--name`. Exactly one of `text`, `number` and `flag` points at where its value goes, which
 * holds the default beforehand. */
typedef struct Option {
    const char *name;  /* without the dashes; NULL ends a table */
    const char *value; /* the value's name in the help, such as "FILE" */
    const char *help;
    const char **text;
    int *number;
    int min, max; /* of a number */
    bool *flag;
    bool required;
    const char *const *choices; /* NULL-terminated; `number` gets the index of the one named */
    bool path;                  /* in a config file, it is relative to that file */
    bool not_a_setting;         /* neither the environment nor a config file can give it */
} Option;

size_t options_count(const Option *options);

/* The option with that name, whatever its case and separators. */
const Option *option_named(const Option *options, const char *name, Error *error);

/* `label` is what an error calls the option. `value` is borrowed, and NULL turns a flag on. */
bool option_set(const Option *option, const char *label, const char *value, Error *error);

typedef struct Usage {
    const char *command; /* "springberry save show" */
    /* What follows the options, or NULL. "SESSION [PLAYER]" takes one argument or two. */
    const char *arguments;
    const char *summary;
    const Option *options; /* or NULL */
    bool arguments_taken;  /* by the caller, so they are only for the help */
    /* With these, options are also read as settings.h says, from the file that `*config` names. */
    const char *const *config;
    Arena *settings;
    const char *const *shown; /* if it names an option, that one's value is all that is wanted */
} Usage;

/* The words that were not options. */
typedef struct Arguments {
    char **items;
    int count;
} Arguments;

/* Ends the program if it has printed the help, the version, a setting or a complaint. */
Arguments options_parse(const Usage *usage, int argc, char **argv);

/* Prints what is wrong with a command's options, and returns the exit status for that. */
int options_complain(const char *command, const Error *error);

/* Prints why a command failed, escaped, and returns the exit status for that. */
int command_fail(const char *command, const Error *error);

typedef struct Subcommand {
    const char *name; /* NULL ends a table */
    const char *summary;
    int (*run)(int argc, char **argv);
} Subcommand;

/* Runs the subcommand that argv[1] names, and returns its status. */
int options_dispatch(const char *command, const char *summary, const Subcommand *subcommands,
                     int argc, char **argv);

/* A complaint quotes the word that was out of place. This cuts it short if that is the URL of a
 * database, which may hold a password. */
Error options_hide_url(const Error *error);
