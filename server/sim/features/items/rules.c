#include "server/sim/features/items/rules.h"

#include "server/sim/core/map.h"

#define ITEM_CLASS(name, data, worn, rules, ...) extern const ItemRules rules;
#include "server/content/item_classes.def"
#undef ITEM_CLASS

const ItemRules SIMPLE_RULES = {0};

const ItemRules *rules_of(const ItemDef *item)
{
    static const ItemRules *const RULES[CLASS_COUNT] = {
#define ITEM_CLASS(name, data, worn, rules, ...) &rules,
#include "server/content/item_classes.def"
#undef ITEM_CLASS
    };
    return RULES[item->item_class];
}

void item_cue_asset(Map *map, int32_t entity, const ItemDef *item, const char *role)
{
    const char *chosen = NULL;
    uint32_t seen = 0;
    ARRAY_EACH (const Asset, asset, item->info.assets)
        if (text_equal(asset->role, role) &&
            (++seen == 1 || random_below(&map->session->random, seen) == 0))
            chosen = asset->name;
    if (chosen)
        map_announce(map, &(Event){EVENT_CUE, .cue = {role, entity, .text = chosen}});
}
