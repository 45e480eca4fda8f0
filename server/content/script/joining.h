#pragma once

#include "base/text.h"
#include "server/content/script/language.h"

/* Joins the texts of a script that is given as a list, putting a space where one's words would run
 * into the last one's. It starts as zeroes. */
typedef struct Joiner {
    TextBuffer source;
    size_t command;   /* where the name of an unfinished command starts in `source`, or 0 */
    bool after_word;  /* what was last shown needs a space before more */
    bool after_break; /* nothing has been shown since a text ended */
} Joiner;

void joiner_add(Joiner *joiner, const Vocabulary *vocabulary, const char *text);
