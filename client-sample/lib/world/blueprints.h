/* The blueprints that a client holds, and the `map` events that they complete. */
#pragma once

#include "protocol/model/blueprint.h"
#include "protocol/secure/keys.h"
#include "protocol/wire/message.h"

typedef struct BlueprintCopy {
    BlueprintHash hash;
    char *data;
} BlueprintCopy;

/* All zeroes holds none. */
typedef struct BlueprintShelf {
    HeldBlueprints held;
    ARRAY(BlueprintCopy) copies; /* of those that are held */
    const char *folder;          /* which keeps them between runs, or NULL */
    PublicKey server;            /* whose they are: no other is told of them */
    bool pending;                /* the next map is that of the first one held, less `omitted` */
    ARRAY(int32_t) omitted;
} BlueprintShelf;

/* Gets ready for a new link to that server. */
void blueprint_shelf_open(BlueprintShelf *shelf, const char *folder, const PublicKey *server);

/* Takes a message that is of no type in EVENT_SHAPE. False if it is a malformed `blueprint`. */
bool blueprint_shelf_take(BlueprintShelf *shelf, Slice message, Error *error);

/* While one is pending: unpacks it, without the entities that are omitted. */
bool blueprint_shelf_unpack(BlueprintShelf *shelf, Blueprint *blueprint, Arena *arena,
                            Error *error);

void blueprint_shelf_free(BlueprintShelf *shelf);
