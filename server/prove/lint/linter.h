/* What the checks share. Private to lint/. */
#pragma once

#include "server/content/findings.h"
#include "server/content/script/facts.h"
#include "server/content/world.h"

/* A script of the world's files. */
typedef struct Site {
    Script script;
    const MapDef *map; /* NULL if it can run on any */
    Origin origin;
} Site;

typedef struct Linter {
    const World *world;
    Diagnostics *diagnostics;
    ARRAY(Site) sites;    /* those that are not empty */
    NameTable by_address; /* of their first commands */
    LooseTable items;
    Arena arena;
} Linter;

Origin entity_origin(const Linter *linter, const EntityDef *def);

/* "PLACE", or "FILE at PLACE" if that is not the file of `from`. */
const char *place_from(Linter *linter, Origin from, Origin other);

/* These return NULL if there is none, or if it is known only while playing. */
const Site *site_of(const Linter *linter, const Script *script);
const Site *site_given(const Linter *linter, const MapDef *map, const Argument *line_or_event);
const ItemDef *item_of_op(const Linter *linter, const Op *op);

bool op_gives_money(const Op *op);
bool op_takes_payment(const Op *op);

/* The flag that it sets, or NO_SLOT. */
int32_t op_flag_set(const Op *op);

bool script_gives(const Linter *linter, Script script, const ItemDef *item);

void lint_flags(Linter *linter);
void lint_redirects(Linter *linter);
void lint_bars(Linter *linter);
void lint_rewards(Linter *linter);
void lint_losable_items(Linter *linter);
