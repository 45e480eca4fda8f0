/* The server's list of art. All zeroes is an empty one. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Gallery {
    LIST(SbArt) files; /* in order of kind, and then of name in any letter case */
    LIST(MapArt) maps;
    Arena arena;
} Gallery;

/* Whether its hash and size are ones that a file may have. */
bool art_can_be_fetched(const ArtInfo *info);

/* Takes in an `art` event, leaving out what could not safely be used, and ignores any other. */
void gallery_apply_event(Gallery *gallery, const Event *event);

const SbArt *gallery_find(const Gallery *gallery, SbArtKind kind, const char *name);
MapArt gallery_map(const Gallery *gallery, const char *map);

void gallery_free(Gallery *gallery);
