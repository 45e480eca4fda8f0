/* The names that a world gives to its flags, variables and events. See docs/make/names.md. */
#pragma once

#include "base/error.h"
#include "protocol/model/save.h"
#include "server/content/loose_table.h"

enum {
    /* A name without a number has a slot from here up. That slot changes with the order of the
     * declarations, so it is never saved or sent, and no written number reaches it. */
    FIRST_UNNUMBERED_SLOT = 1 << 30,
    MAX_SLOT_NAMES = 10000, /* of each kind */
};

typedef struct SlotKindNames {
    LooseTable slots;                /* of int32_t */
    NameTable former;                /* of int32_t: what else a save may call a `once` */
    ARRAY(const char *) of_numbered; /* by slot; NULL where there is none */
    ARRAY(const char *) of_unnumbered;
} SlotKindNames;

/* All zeroes is an empty one. It borrows the names. */
typedef struct SlotNames {
    SlotKindNames kinds[SLOT_KIND_COUNT];
    size_t *suggestions; /* while loading: how many have been looked for */
    Arena arena;
} SlotNames;

/* As an author is told of each kind, and the key of world.json that declares its names. */
extern const char *const SLOT_NOUNS[], *const SLOT_KEYS[];

/* Whether `word` could be declared, which no number and no word of a command can. */
bool slot_name_is_valid(const char *word);

/* Finds a name whatever its case and separators. `names` may be NULL. */
bool slot_find(const SlotNames *names, SlotKind kind, const char *name, int32_t *slot);

/* The same for a name in a save, which may be that of a `once` before its map was edited. */
bool slot_find_saved(const SlotNames *names, SlotKind kind, const char *name, int32_t *slot);

/* Says that there is no such name, and which is nearest. Returns false. */
bool slot_unknown(const SlotNames *names, SlotKind kind, const char *name, Error *error);

/* The slot's name, or NULL. */
const char *slot_name(const SlotNames *names, SlotKind kind, int32_t slot);

/* A new unnumbered slot, which must then be named. */
int32_t slot_add(SlotNames *names, SlotKind kind);
void slot_set_name(SlotNames *names, SlotKind kind, int32_t slot, const char *name);
void slot_add_former_name(SlotNames *names, SlotKind kind, int32_t slot, const char *name);

void slot_names_free(SlotNames *names);
