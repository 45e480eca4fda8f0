/* How one type of entity is read. A type is a module in this folder and a row in entity.c. */
#pragma once

#include "server/content/loader.h"

/* An entity while it is read. The common keys are already in `def`. */
typedef struct Placing {
    MapLoader *map;
    Node node;
    EntityDef *def;
    int32_t id;
    QueryBuilder *exists; /* a type may add to it while it reads; NULL in `link` */
} Placing;

typedef struct EntityReader {
    const char *name;       /* its "type" */
    const char *objecttype; /* the pages' name for it, or NULL if they have none */
    int32_t objecttype_number;
    const struct EntityReader *same_as; /* the type that this is another spelling of, or NULL */
    Vec3 size;                          /* unless the file gives one */
    void (*read)(Placing placing);
    /* Reads the pages' form instead: `animid`, `data` and `vectordata`. */
    void (*read_raw)(Placing placing);
    /* Resolves references to other entities, once the whole map is read. May be NULL. */
    void (*link)(Placing placing);
    /* Warns of what is wrong with where it is, once the terrain is built. May be NULL. */
    void (*check)(const Ground *ground, Node node, const EntityDef *def);
} EntityReader;

/* The types in turn, and NULL after the last. */
const EntityReader *entity_reader_at(size_t index);

/* The entity's own definition, which starts as zeroes. */
#define PLACING_OWN(placing, Own) ((Own *)placing_own(placing, sizeof(Own)))
void *placing_own(Placing placing, size_t size);

/* A point of the entity's own map, or `fallback`: see places_read. */
Vec3 placing_point(Placing placing, Node node, Vec3 fallback);

/* existence.c: lowers `requires`, `limit`, `regionalflag` and `condition`. */
void placing_read_existence(Placing placing);

/* Has the entity exist only while its `activationflag` is off. */
void placing_until_activated(Placing placing);

/* keyhole.c: reads `key` and `takes_key`. Returns whether the entity is locked. */
bool placing_read_keyhole(Placing placing);

/* Adds a collider of the entity's own box and inside, which the caller may adjust at once. */
Collider *placing_add_collider(Placing placing, ColliderKind kind);

/* data[index] and vectordata[index], which are absent past the end of their lists. */
Node placing_data(Placing placing, size_t index);
Node placing_vectordata(Placing placing, size_t index);

/* For `link`: the id of the entity of `type` that a node names by index or name. 0 if the node is
 * absent or negative, or after an error. */
int32_t placing_find(Placing placing, Node reference, const EntityReader *type);

/* The slot that says the entity is spent: `given` or, if that is NO_SLOT and it is `once`, a new
 * one. `what` stands in for its name if it has none. */
int32_t placing_read_once(Placing placing, SlotKind kind, const char *what, int32_t given);
