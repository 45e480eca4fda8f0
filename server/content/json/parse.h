/* Parses JSON as people type it: with comments, trailing commas, single or curly quotes and keys
 * without quotes. Readers of content use node.h instead. */
#pragma once

#include "server/content/source.h"

/* Values cost far more memory than their text, so a limit on bytes is not enough. */
enum { MAX_JSON_DEPTH = 32, MAX_JSON_VALUES = 2000000, MAX_JSON_OBJECTS = 250000 };

struct json_object;

/* Gives the caller a value to json_object_put, or reports the line and column of the first fault
 * and returns false. */
bool json_source_parse(const Source *source, struct json_object **root);

/* Whether a key is a note for people or editors, such as "comment" or "$schema". */
bool json_key_is_note(const char *key);

/* Whether a text starts as an object or a list of objects does, unlike a CSV heading in [ ]. */
bool json_source_is_likely(const Source *source);
