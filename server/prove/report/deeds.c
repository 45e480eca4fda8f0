#include "server/prove/report/deeds.h"

#include <string.h>

#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/entities/reader.h"

/* By the ledger's reason. A side that is NULL only repeats another row. */
typedef struct Verbs {
    const char *reason, *gain, *loss;
} Verbs;

static const Verbs VERBS[] = {
    {"pickup", "pick up", NULL}, {"gather", "gather", NULL},   {"craft", "craft", "use up"},
    {"consume", NULL, "use"},    {"equip", "equip", NULL},     {"unequip", NULL, "take off"},
    {"drop", NULL, "drop"},      {"toss", NULL, "throw away"}, {"fuel", NULL, "feed the fire with"},
    {"shoot", NULL, "shoot"},    {"broke", NULL, "wear out"},  {"unlock", NULL, "turn"},
    {"stock", NULL, NULL},       {"burnt", NULL, NULL},        {"split", NULL, NULL},
    {"merge", NULL, NULL},       {NULL, "get", "hand over"},
};

static const char *verb_of(const LedgerEntry *entry)
{
    const Verbs *verbs = VERBS;
    while (verbs->reason && !text_equal(verbs->reason, entry->reason))
        verbs++;
    return entry->change > 0 ? verbs->gain : verbs->loss;
}

static const char *money_verb(const LedgerEntry *entry)
{
    return entry->change < 0 ? "pay" : text_equal(entry->reason, "pickup") ? "pick up" : "get";
}

static const char *amount_of(const World *world, const LedgerEntry *entry, Arena *arena)
{
    const ItemDef *item = world_item(world, entry->item);
    const char *name = item ? item->info.name : entry->item;
    int32_t count = abs(entry->change);
    return count == 1 ? name : arena_format(arena, "%s (%d)", name, count);
}

const char *deed_of_ledger(const World *world, const LedgerEntry *entry, Arena *arena)
{
    if (entry->change == 0)
        return NULL;
    if (text_equal(entry->kind, "money"))
        return arena_format(arena, "%s %d money", money_verb(entry), abs(entry->change));
    if (text_equal(entry->kind, "berry"))
        return entry->change > 0 ? "get a crystal berry" : NULL;
    if (!text_equal(entry->kind, "item") || !entry->item)
        return NULL;
    const char *what = amount_of(world, entry, arena);
    if (text_equal(entry->reason, "move"))
        return entry->change > 0 ? arena_format(arena, "move %s to %s", what, entry->container)
                                 : NULL;
    const char *verb = verb_of(entry);
    return verb ? arena_format(arena, "%s %s", verb, what) : NULL;
}

static const char *deed_of_name(const NamedRecord *named, Arena *arena)
{
    /* A name with a slash is that of a `once`, whose taking is told already. */
    if (named->numbered || named->kind == SLOT_BERRY || strchr(named->name, '/'))
        return NULL;
    if (named->kind == SLOT_VARIABLE)
        return arena_format(arena, "variable %s is now %d", named->name, named->value);
    return arena_format(arena, "flag %s is %s", named->name, named->value ? "set" : "cleared");
}

static const char *deed_of_latch(const LatchRecord *latch, Arena *arena)
{
    if (text_equal(latch->kind, "switch"))
        return arena_format(arena, "switch %s goes %s", latch->name, latch->on ? "on" : "off");
    if (text_equal(latch->kind, "lock") && latch->on)
        return arena_format(arena, "the lock %s opens", latch->name);
    return NULL;
}

/* Whether the flag only notes that something was picked up, which is told already. */
static bool is_bookkeeping(const World *world, const MapDef *map, int32_t flag)
{
    for (size_t i = 0; map && i < map->entities.count; i++)
        if (as_pickup(&map->entities.items[i]) && map->entities.items[i].activation_flag == flag)
            return true;
    return flag == world->slots.medal_tutorial || flag == world->slots.berry_tutorial;
}

const char *deed_of_record(const World *world, const MapDef *map, const SaveRecord *record,
                           Arena *arena)
{
    switch (record->type) {
    case RECORD_FLAG: {
        if (record->flag.on && is_bookkeeping(world, map, record->flag.slot))
            return NULL;
        const char *name = slot_name(&world->names, SLOT_FLAG, record->flag.slot);
        return arena_format(arena, "flag %s is %s",
                            name ? name : arena_format(arena, "%d", record->flag.slot),
                            record->flag.on ? "set" : "cleared");
    }
    case RECORD_NAMED:
        return deed_of_name(&record->named, arena);
    case RECORD_LATCH:
        return deed_of_latch(&record->latch, arena);
    case RECORD_BLACKOUT:
        return record->blackout ? "the lights go out" : "the lights come on";
    default:
        return NULL;
    }
}

const char *entity_title(const EntityDef *def, Arena *arena)
{
    const PickupDef *pickup = def->type == &BERRY_READER ? def->own : as_pickup(def);
    const ObjectDef *object = as_object(def);
    if (pickup)
        return pickup->item->info.name;
    if (def->name)
        return def->name;
    return object ? object->item->info.name : arena_format(arena, "the %s", def->type->name);
}
