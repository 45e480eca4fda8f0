#include "server/sim/features/items/rules.h"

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
