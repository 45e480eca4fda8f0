/* Command-line parsing from tables, which also give every command its --help and --version. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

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
} Option;

typedef struct Usage {
    const char *command;   /* "springberry save show" */
    const char *arguments; /* what follows the options in the help, such as "DIR"; or NULL */
    const char *summary;
    const Option *options; /* or NULL */
    int min_arguments, max_arguments;
} Usage;

typedef struct Parsed {
    bool done; /* help, the version or a complaint has been printed: return `status` */
    int status;
    char **arguments; /* what was not an option */
    int argument_count;
} Parsed;

Parsed options_parse(const Usage *usage, int argc, char **argv);

typedef struct Subcommand {
    const char *name; /* NULL ends a table */
    const char *summary;
    int (*run)(int argc, char **argv);
} Subcommand;

/* Runs the subcommand that argv[1] names, and returns its status. */
int options_dispatch(const char *command, const char *summary, const Subcommand *subcommands,
                     int argc, char **argv);
