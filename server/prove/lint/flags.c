/* A flag that remembers one pickup, and is set by something else too. */
#include "server/content/entities/coil.h"
#include "server/content/entities/item.h"
#include "server/prove/lint/linter.h"

static const char *flag_words(Linter *linter, SlotKind kind, int32_t slot)
{
    const char *name = slot_name(&linter->world->names, kind, slot);
    return name ? arena_format(&linter->arena, "%s \"%s\"", SLOT_NOUNS[kind], name)
                : arena_format(&linter->arena, "%s %d", SLOT_NOUNS[kind], slot);
}

/* One key in two places is a way to let players find it in either. */
static bool are_one_key(const PickupDef *a, const PickupDef *b)
{
    return a && b && a->item == b->item && a->type != ITEM_STANDARD && !a->item->info.money;
}

static void note_use(Linter *linter, NameTable *users, const MapDef *map, const EntityDef *def,
                     SlotKind kind, int32_t slot)
{
    if (slot == NO_SLOT)
        return;
    const char *key = kind == SLOT_FLAG ? arena_format(&linter->arena, "%d", slot)
                                        : arena_format(&linter->arena, "%d/%d", map->area, slot);
    const EntityDef *first = name_table_get(users, key);
    if (!first || (as_pickup(def) && !as_pickup(first)))
        name_table_put(users, key, (void *)def);
    const EntityDef *item = as_pickup(def) ? def : first;
    if (!first || !as_pickup(item) || are_one_key(as_pickup(first), as_pickup(def)))
        return;
    Origin here = entity_origin(linter, item);
    Origin other = entity_origin(linter, item == def ? first : def);
    if (!finding_is_allowed(other, FINDING_SHARED_FLAG))
        report_finding(here, FINDING_SHARED_FLAG,
                       "%s is also set by %s, and this \"%s\" is then gone without being "
                       "collected; give it a flag of its own, or \"once\": true instead",
                       flag_words(linter, kind, slot), place_from(linter, here, other),
                       as_pickup(item)->item->info.id);
}

/* A flag with a name was chosen on purpose, and a script that gives the item stands in for it. */
static void check_script(Linter *linter, const NameTable *users, const Site *site)
{
    ARRAY_EACH (const Op, op, site->script) {
        int32_t slot = op_flag_set(op);
        if (slot == NO_SLOT || slot_name(&linter->world->names, SLOT_FLAG, slot))
            continue;
        const EntityDef *def = name_table_get(users, arena_format(&linter->arena, "%d", slot));
        const PickupDef *pickup = as_pickup(def);
        if (!pickup || script_gives(linter, site->script, pickup->item) ||
            site == site_given(linter, NULL, &(Argument){ARG_EVENT, .number = pickup->event}) ||
            finding_is_allowed(site->origin, FINDING_SHARED_FLAG))
            continue;
        Origin here = entity_origin(linter, def);
        report_finding(
            here, FINDING_SHARED_FLAG,
            "flag %d is also set by the script at %s, and this \"%s\" is then gone "
            "without being collected; give it a flag of its own, or \"once\": true instead",
            slot, place_from(linter, here, site->origin), pickup->item->info.id);
    }
}

void lint_flags(Linter *linter)
{
    NameTable users = {0}; /* of EntityDef: a pickup, if any uses the flag */
    ARRAY_EACH (const MapDef, map, linter->world->maps) {
        ARRAY_EACH (const EntityDef, def, map->entities) {
            note_use(linter, &users, map, def, SLOT_FLAG, def->activation_flag);
            if (as_coil(def))
                note_use(linter, &users, map, def, SLOT_FLAG, as_coil(def)->flag);
            if (as_pickup(def))
                note_use(linter, &users, map, def, SLOT_REGIONAL_FLAG, def->regional_flag);
        }
    }
    ARRAY_EACH (const Site, site, linter->sites)
        check_script(linter, &users, site);
    name_table_free(&users);
}
