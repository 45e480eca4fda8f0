/* Items that something needs, that cannot be had again, and that a player can part with. */
#include "server/content/entities/door.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/prove/lint/linter.h"

/* What is known of one item. An origin without a file is none. */
typedef struct Supply {
    bool renewable;
    Origin source; /* the first that gives it once */
    Origin need;   /* the first that cannot do without it */
    Origin sale;
} Supply;

typedef struct Stock {
    Linter *linter;
    Supply *supplies; /* in the order of the world's items */
} Stock;

static Supply *supply_of(const Stock *stock, const ItemDef *item)
{
    return &stock->supplies[item - stock->linter->world->items.items];
}

static void keep_first(Origin *kept, Origin origin)
{
    if (!kept->file)
        *kept = origin;
}

static void note_source(const Stock *stock, const ItemDef *item, Origin origin, bool once)
{
    if (item && once)
        keep_first(&supply_of(stock, item)->source, origin);
    else if (item)
        supply_of(stock, item)->renewable = true;
}

static const ItemDef *item_of_term(const Linter *linter, const Term *term)
{
    for (size_t i = 0; term->form->means == MEANS_WITHIN && i < term->argument_count; i++) {
        const Argument *argument = &term->arguments[i];
        if (argument->type == ARG_ITEM_ID ||
            (argument->type == ARG_ITEM && argument->source == FROM_NAME))
            return loose_table_get(&linter->items, argument->text);
        if (argument->type == ARG_ITEM && argument->source == FROM_NUMBER)
            return world_item_numbered(linter->world, ITEM_STANDARD, argument->number);
    }
    return NULL;
}

/* Notes each item that must be held for the query to be `wanted`. */
static void note_needs(const Stock *stock, Query query, bool wanted, Origin origin)
{
    ARRAY_EACH (const Term, term, query) {
        const ItemDef *item = item_of_term(stock->linter, term);
        if (item && term->negated != wanted && (wanted || query.count == 1))
            keep_first(&supply_of(stock, item)->need, origin);
    }
}

static bool sets_a_flag(Script script)
{
    ARRAY_EACH (const Op, op, script)
        if (op_flag_set(op) != NO_SLOT)
            return true;
    return false;
}

static void study_script(const Stock *stock, const Site *site, const bool *flagging)
{
    const Linter *linter = stock->linter;
    bool flags = flagging[site - linter->sites.items];
    bool pays = false;
    bool counts = false;
    ARRAY_EACH (const Op, op, site->script) {
        pays |= op_gives_money(op);
        counts |= (op->form->does & DOES_ADD) != 0;
    }
    ARRAY_EACH (const Op, op, site->script) {
        const ItemDef *item = item_of_op(linter, op);
        if (op->form->does & DOES_GIVE)
            note_source(stock, item, site->origin, flags || counts);
        if ((op->form->does & DOES_TAKE) && item && pays && !flags)
            keep_first(&supply_of(stock, item)->sale, site->origin);
        if (!(op->form->does & DOES_TEST))
            continue;
        const Site *target = site_given(linter, site->map, op_argument(op, ARG_LINE));
        if (flags)
            note_needs(stock, op->test, false, site->origin);
        else if (target && flagging[target - linter->sites.items])
            note_needs(stock, op->test, true, site->origin);
    }
}

static bool blocks(const EntityDef *def)
{
    return def->type == &GATE_READER;
}

static void study_entity(const Stock *stock, const EntityDef *def)
{
    Origin origin = entity_origin(stock->linter, def);
    const ObjectDef *object = as_object(def);
    if (as_pickup(def))
        note_source(stock, as_pickup(def)->item, origin, def->activation_flag != NO_SLOT);
    if (def->key)
        keep_first(&supply_of(stock, def->key)->need, origin);
    if (blocks(def) || as_exit(def))
        note_needs(stock, def->exists, !blocks(def), origin);
    if (!object)
        return;
    if (object->locked && object->key)
        keep_first(&supply_of(stock, object->key)->need, origin);
    ARRAY_EACH (const ItemAmount, content, object->contents)
        note_source(stock, content->item, origin, true);
}

/* Whatever is made, gathered or dropped by an enemy is taken to be plentiful. */
static void study_making(const Stock *stock)
{
    const World *world = stock->linter->world;
    ARRAY_EACH (const ItemDef, item, world->items) {
        if (item->data == DATA_DESK)
            ARRAY_EACH (const Recipe, recipe, item->desk.recipes)
                note_source(stock, recipe->product.item, (Origin){0}, false);
        if (item->data != DATA_RESOURCE)
            continue;
        note_source(stock, item->resource.yield, (Origin){0}, false);
        ARRAY_EACH (const ItemAmount, amount, item->resource.on_destroy)
            note_source(stock, amount->item, (Origin){0}, false);
    }
    ARRAY_EACH (const MapDef, map, world->maps)
        ARRAY_EACH (const EntityDef, def, map->entities)
            for (size_t i = 0; as_actor(def) && as_actor(def)->drops && i < DROP_COLUMNS; i++)
                note_source(stock, as_actor(def)->drops->items[i], (Origin){0}, false);
}

static void judge(Linter *linter, const ItemDef *item, const Supply *supply)
{
    if (supply->renewable || !supply->source.file || !supply->need.file || item->info.money ||
        finding_is_allowed(supply->source, FINDING_LOSABLE_ITEM))
        return;
    bool sold = supply->sale.file && supply->sale.place != supply->need.place;
    Origin here = sold ? supply->sale : supply->source;
    const char *need = *supply->need.place ? place_from(linter, here, supply->need) : "the goal";
    if (sold)
        report_finding(
            here, FINDING_LOSABLE_ITEM,
            "\"%s\" can be sold here, but %s needs it, and %s gives it only once; do not "
            "buy it until then, or sell it back",
            item->info.id, need, place_from(linter, here, supply->source));
    else if (item->info.type == ITEM_STANDARD && !item->essential)
        report_finding(here, FINDING_LOSABLE_ITEM,
                       "\"%s\" is given only once and can be %s, but %s needs it; make the item "
                       "\"essential\": true, or of \"type\": \"key\"",
                       item->info.id,
                       item->data == DATA_CONSUMABLE ? "eaten or dropped"
                       : item->data == DATA_FUEL     ? "burnt or dropped"
                                                     : "dropped",
                       need);
}

void lint_losable_items(Linter *linter)
{
    const World *world = linter->world;
    Stock stock = {linter, ARENA_ARRAY(&linter->arena, Supply, world->items.count)};
    bool *flagging = ARENA_ARRAY(&linter->arena, bool, linter->sites.count);
    for (size_t i = 0; i < linter->sites.count; i++)
        flagging[i] = sets_a_flag(linter->sites.items[i].script);
    note_needs(&stock, world->goal, true, (Origin){linter->diagnostics, "", ""});
    ARRAY_EACH (const Site, site, linter->sites)
        study_script(&stock, site, flagging);
    ARRAY_EACH (const MapDef, map, world->maps)
        ARRAY_EACH (const EntityDef, def, map->entities)
            study_entity(&stock, def);
    study_making(&stock);
    for (size_t i = 0; i < world->items.count; i++)
        judge(linter, &world->items.items[i], &stock.supplies[i]);
}
