/* Telling binary tables from text, and the older encodings of both. */
#pragma once

#include "server/content/source.h"

bool encoding_is_binary(FileBytes file);

/* `bytes` in UTF-8, or no bytes at all if they are not valid in the iconv encoding `from`. */
FileBytes encoding_convert(FileBytes bytes, const char *from, Arena *arena);

/* The encoding that encoding_decode takes a file to be in. NULL if it is UTF-8 or says what it is.
 */
const char *encoding_assumed(FileBytes file);

/* Like source_decode, but it also reads Windows-1252, and UTF-16 that has no byte order mark. */
bool encoding_decode(Source *source, FileBytes file, Origin origin, Arena *arena);
