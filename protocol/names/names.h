/* When two spellings are one player's or session's name, and which names may be taken.
 *
 * A name is kept as it was first spelled, and folded only to be compared. Saves from before names
 * were folded may hold twins, so whoever looks a name up prefers its exact spelling. */
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/shape.h"

/* Unicode's NFKC_Casefold, then with each run of blanks as one space and none at the ends. Text
 * that is not UTF-8 folds to itself. The result is to be freed. */
char *name_fold(const char *name) __attribute__((returns_nonnull));

/* Whether both fold alike. NULL matches only NULL. */
bool names_match(const char *a, const char *b);

typedef LIST(const char *) Names;

typedef struct NameChoice {
    const char *name; /* the exact spelling, or else the first that matches; or NULL */
    bool ambiguous;   /* twins match, and none exactly */
} NameChoice;

/* Which of the names is meant by `typed`. */
NameChoice name_choose(Names names, const char *typed);

/* Whether a new player or session may take this name, if nobody has it: it is valid and shows.
 * `whose` is "player" or "session". */
bool name_check_new(const char *name, const char *whose, Error *error);
