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
} Option;

size_t options_count(const Option *options);

/* The option with that name, whatever its case and separators. */
const Option *option_named(const Option *options, const char *name, Error *error);

/* `label` is what an error calls the option. `value` is borrowed, and NULL turns a flag on. */
bool option_set(const Option *option, const char *label, const char *value, Error *error);

typedef struct Usage {
    const char *command;   /* "springberry save show" */
    const char *arguments; /* what follows the options in the help, such as "DIR"; or NULL */
    const char *summary;
    const Option *options; /* or NULL */
    int min_arguments, max_arguments;
    /* With these, options are also read as settings.h says, from the file that `*config` names. */
    const char *const *config;
    Arena *settings;
} Usage;

typedef struct Parsed {
    bool done; /* help, the version or a complaint has been printed: return `status` */
    int status;
    char **arguments; /* what was not an option */
    int argument_count;
} Parsed;

Parsed options_parse(const Usage *usage, int argc, char **argv);

/* Prints what is wrong with a command's options, and returns the exit status for that. */
int options_complain(const char *command, const Error *error);

typedef struct Subcommand {
    const char *name; /* NULL ends a table */
    const char *summary;
    int (*run)(int argc, char **argv);
} Subcommand;

/* Runs the subcommand that argv[1] names, and returns its status. */
int options_dispatch(const char *command, const char *summary, const Subcommand *subcommands,
                     int argc, char **argv);
