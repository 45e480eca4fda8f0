/* What to write instead of the AND, OR and NOT of other languages. */
#pragma once

#include "server/content/script/argument.h"

/* Whether the words of one term hold such a word, in which case `error` says what to write. If the
 * term `fits` as it is, only capitals count, since a map or plate may be called "or". */
bool query_advise(const Vocabulary *vocabulary, Words words, bool fits, Error *error);
