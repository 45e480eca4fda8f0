/* The art to draw and play: the server's, or the built-in pack if it lists none. */
#pragma once

#include <springberry.h>

typedef struct Shelf {
    SbClient *client; /* may be NULL */
} Shelf;

/* These last until the client's next ART event. Letter case does not matter in a name. */
const SbArt *shelf_at(const Shelf *shelf, size_t index);
const SbArt *shelf_find(const Shelf *shelf, SbArtKind kind, const char *name);

/* Finds "NAME.VARIANT". */
const SbArt *shelf_find_variant(const Shelf *shelf, SbArtKind kind, const char *name,
                                const char *variant);

/* Its bytes and a NUL, which last as long as the client. NULL while they are on their way, or if
 * `art` is NULL. */
const void *shelf_file(const Shelf *shelf, const SbArt *art);
