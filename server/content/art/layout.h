/* Where each kind of file lies, in a world's art/ and in the built-in pack alike. */
#pragma once

#include "protocol/model/art.h"

/* The folders by ArtKind, from ART_LOOK on, NULL-terminated. */
extern const char *const ART_FOLDERS[];

/* The kind of the file at that path within art/, or ART_OTHER if its place gives it no name. */
ArtKind art_kind_at(const char *relative, Arena *arena);

/* The path with `ending` in place of its own. */
const char *art_sibling(const char *path, const char *ending, Arena *arena);
