/* Rewards that can be had again and again, for nothing. */
#include "server/content/entities/item.h"
#include "server/content/entities/speaker.h"
#include "server/prove/lint/linter.h"

/* For each speaker, which keeps the whole linear. Past these it is given the benefit of the doubt.
 */
enum { MAX_FOLLOWED_OPS = 500, MAX_FOLLOWED_DEPTH = 16 };

/* All that one speaker's script may go through. */
typedef struct Visit {
    const Linter *linter;
    const MapDef *map;
    int budget;
    unsigned writes;
    const Op *gift; /* the first that nothing stands in the way of */
} Visit;

typedef struct Way {
    bool guarded; /* by a test or a payment */
    bool asked;   /* the player chose it */
    int depth;
} Way;

/* Handing out ordinary things on request is what a well or a free stall is for. */
static bool looks_one_time(const Visit *visit, const Op *op, Way way)
{
    const ItemDef *item = op->form->does & DOES_GIVE ? item_of_op(visit->linter, op) : NULL;
    return op_gives_money(op) ||
           (item && (!way.asked || item->info.type != ITEM_STANDARD || item->essential));
}

/* Looking for room does not stop a gift from being given again. */
static bool is_guard(const Op *op)
{
    return op_takes_payment(op) ||
           ((op->form->does & DOES_TEST) && !op_argument(op, ARG_CONTAINER));
}

static bool pays_anywhere(Script script)
{
    ARRAY_EACH (const Op, op, script)
        if (op_takes_payment(op))
            return true;
    return false;
}

static void follow(Visit *visit, Script script, Way way)
{
    if (++way.depth > MAX_FOLLOWED_DEPTH || script.count > (size_t)visit->budget) {
        visit->budget = 0;
        visit->writes = ~0U;
        return;
    }
    visit->budget -= (int)script.count;
    way.guarded |= pays_anywhere(script);
    ARRAY_EACH (const Op, op, script) {
        way.guarded |= is_guard(op);
        way.asked |= (op->form->does & DOES_WAIT) && (op->form->does & DOES_JUMP);
        visit->writes |= op->form->writes;
        if (!visit->gift && !way.guarded && looks_one_time(visit, op, way))
            visit->gift = op;
        for (size_t i = 0; i < op->argument_count; i++) {
            const Site *site = site_given(visit->linter, visit->map, &op->arguments[i]);
            if (site)
                follow(visit, site->script, way);
            /* A called line may test, and never come back. */
            for (size_t j = 0; site && visit->budget && j < site->script.count; j++)
                way.guarded |= (op->form->does & DOES_CALL) && is_guard(&site->script.items[j]);
        }
        if (op->form->does & DOES_JUMP)
            return;
    }
}

/* `conditional` says that something decides whether this script runs. Whatever the script changes
 * may then stop it, if only by way of a rule. */
static void check_speech(const Linter *linter, const MapDef *map, const EntityDef *def,
                         Script script, bool conditional)
{
    Visit visit = {linter, map, .budget = MAX_FOLLOWED_OPS};
    follow(&visit, script, (Way){0});
    unsigned stopping = ~(unsigned)(FACT_ITEM | FACT_MONEY) | query_kinds(&def->exists);
    if (!visit.gift || (conditional && (visit.writes & stopping)) ||
        (visit.budget && (visit.writes & FACT_MAP_STATE)))
        return;
    report_finding(entity_origin(linter, def), FINDING_REPEATABLE_REWARD,
                   as_trigger(def)
                       ? "%s gives its reward each time that a player walks in; add \"once\": true"
                       : "%s gives its reward each time that a player asks; set a flag with it, "
                         "and begin with |checktrue,FLAG,LINE|",
                   visit.gift->source);
}

static void check_pickup(const Linter *linter, const EntityDef *def, const PickupDef *pickup)
{
    const ItemDef *item = pickup->item;
    bool unique = pickup->type == ITEM_KEY || pickup->type == ITEM_MEDAL;
    if (unique && !item->info.money && !def->exists.count)
        report_finding(entity_origin(linter, def), FINDING_REPEATABLE_REWARD,
                       "\"%s\" is back each time that the map is loaded, so a party can collect "
                       "any number; add \"once\": true",
                       item->info.id);
}

static void check_entity(const Linter *linter, const MapDef *map, const EntityDef *def)
{
    const Trigger *trigger = as_trigger(def);
    const NpcDef *npc = as_npc(def);
    if (as_pickup(def))
        check_pickup(linter, def, as_pickup(def));
    if (trigger && !trigger->effects.count)
        check_speech(linter, map, def, trigger->scene, def->exists.count > 0);
    for (size_t i = 0; npc && i < npc->greetings.count; i++)
        check_speech(linter, map, def, npc->greetings.items[i].script,
                     def->exists.count || npc->greetings.count > 1 ||
                         npc->greetings.items[i].when.count);
}

void lint_rewards(Linter *linter)
{
    ARRAY_EACH (const MapDef, map, linter->world->maps)
        ARRAY_EACH (const EntityDef, def, map->entities)
            check_entity(linter, map, def);
}
