/* Companion files outside a world, for `springberry inspect`. */
#pragma once

#include "server/content/json/node.h"
#include "server/content/script/language.h"

/* Whether this is a Content Patcher file or a plain file of companions. Reports nothing. */
bool companions_file_is(Json *root);

/* Appends {"companions": {id: {...}}}, with every default filled in. Tokens are
 * replaced if the file lies in a pack. Returns false, having appended nothing, after an error. */
bool companions_inspect(const Source *source, Vocabulary vocabulary, TextBuffer *out);
