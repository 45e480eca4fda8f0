/* Parsing one argument of a script command. */
#pragma once

#include "server/content/script/script.h"

/* The comma-separated words of a command that have not been used yet. */
typedef struct Words {
    char **next;
    size_t left;
} Words;

/* Takes the word or words that fill `placeholder`, such as "<flag>". */
bool argument_parse(const char *placeholder, Words *words, Argument *argument, Error *error);
