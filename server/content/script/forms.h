/* The spelling of every script command. */
#pragma once

#include "server/content/script/script.h"

/* One way to write a command. In the pattern, a <placeholder> is an argument and any other word
 * stands for itself. An argument marked ? may be left out, and one marked * may be left out or
 * repeated. The first form that fits wins. */
typedef struct Form {
    const char *name; /* NULL ends the table */
    const char *pattern;
    Opcode code;
} Form;

extern const Form SCRIPT_FORMS[];
