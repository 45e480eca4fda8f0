/* What every entity placed on a map has. Each type's header in entities/ declares the rest. */
#pragma once

#include "server/content/diagnostics.h"
#include "server/content/item_def.h"
#include "server/content/script/script.h"

enum {
    NO_SLOT = -1,
    NO_EVENT = -1,
    NO_TIMER = -1,
    MAX_REACH = 10 * UNIT, /* from which anything can be interacted with */
    MAX_PLACED_ENTITIES = 50000,
    FIRST_PLACED_ID = MAX_SEATS + 1, /* entity i of a map has the id FIRST_PLACED_ID + i */
};

typedef struct EntityDef {
    const struct EntityReader *type;
    void *own;                       /* the definition that its type adds, or NULL */
    const char *name, *look, *color; /* each may be NULL */
    Vec3 position;
    Vec3 size;
    Box box; /* of that size, standing on `position` unless `boxcol` moves it */
    int32_t facing;
    int32_t inside;
    int32_t activation_flag; /* NO_SLOT if the file gives none, or one that is not above 0 */
    int32_t regional_flag;   /* or NO_SLOT */
    Query exists;            /* every spelling of a condition for it to be there */
    const ItemDef *key;      /* that unlocks a gate, door or exit; or NULL */
    bool takes_key;
    Written written;
} EntityDef;

/* Declares a type's reader, and a function that gives the type's own definition of an entity. That
 * returns NULL for another type, and for a NULL `def`. */
#define ENTITY_TYPE(READER, Own, accessor)                      \
    extern const struct EntityReader READER;                    \
    static inline const Own *accessor(const EntityDef *def)     \
    {                                                           \
        return def && def->type == &(READER) ? def->own : NULL; \
    }
