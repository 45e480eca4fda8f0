/* Says of a claim that it never holds. */
#include <inttypes.h>
#include <string.h>

#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/entities/reader.h"
#include "server/prove/reason/model.h"

static const char *slot_words(const Model *model, SlotKind kind, int32_t slot, Arena *arena)
{
    const char *name = slot_name(&model->world->names, kind, slot);
    return name ? arena_format(arena, "%s \"%s\"", SLOT_NOUNS[kind], name)
                : arena_format(arena, "%s %d", SLOT_NOUNS[kind], slot);
}

static const char *entity_words(const EntityDef *def, Arena *arena)
{
    const char *noun = def->type->name, *name = def->name;
    if (as_object(def)) {
        noun = as_object(def)->item->info.id;
        name = as_object(def)->id;
    } else if (as_pickup(def) && as_pickup(def)->type == ITEM_BERRY) {
        noun = "berry";
    } else if (as_pickup(def)) {
        name = as_pickup(def)->item->info.id;
    } else if (as_exit(def) && !name) {
        return arena_format(arena, "the exit to \"%s\"", as_exit(def)->map->id);
    }
    return name ? arena_format(arena, "the %s \"%s\"", noun, name)
                : arena_format(arena, "the %s", noun);
}

/* The claim about any slot is among the grounds of each, and may itself have none. */
bool claim_has_source(const Model *model, Claim claim)
{
    EACH_GROUND(support, &model->graph, claim)
    {
        const ClaimState *from = graph_at(&model->graph, support->from);
        if (from->holds || from->topic || from->grounds)
            return true;
    }
    return false;
}

static const char *deny_amount(const Model *model, Claim claim, Arena *arena)
{
    Claim tally = model_topic(model, claim)->number;
    const Topic *of = model_topic(model, tally);
    int64_t wanted = graph_at(&model->graph, claim)->amount;
    int64_t most = graph_total(&model->graph, tally);
    if (of->subject == ABOUT_MONEY)
        return arena_format(
            arena, "the party never has %" PRId64 " in money, since %s %" PRId64, wanted,
            wanted > graph_at(&model->graph, tally)->limit ? "the most that it can hold is"
                                                           : "all that it can get comes to",
            wanted > graph_at(&model->graph, tally)->limit ? graph_at(&model->graph, tally)->limit
                                                           : most);
    if (of->subject == ABOUT_ITEM && most == 0)
        return arena_format(arena, "nobody can get \"%s\"%s", of->name,
                            claim_has_source(model, tally) ? "" : ", since nothing gives it");
    if (of->subject == ABOUT_ITEM)
        return arena_format(
            arena, "the party never has %" PRId64 " of \"%s\", since it can get only %" PRId64,
            wanted, of->name, most);
    const char *variable = slot_words(model, SLOT_VARIABLE, of->number, arena);
    return of->subject == ABOUT_HIGHEST
               ? arena_format(arena, "%s never reaches %" PRId64 ", since it stops at %" PRId64,
                              variable, wanted, most)
               : arena_format(arena, "%s never falls below %" PRId64, variable, -most);
}

/* The entity whose `once` the flag is, or NULL. */
static const EntityDef *once_of(const World *world, int32_t flag)
{
    const char *name = slot_name(&world->names, SLOT_FLAG, flag);
    if (!name || !strchr(name, '/'))
        return NULL;
    ARRAY_EACH (const MapDef, map, world->maps)
        ARRAY_EACH (const EntityDef, def, map->entities)
            if (def->activation_flag == flag)
                return def;
    return NULL;
}

static const char *deny_slot(const Model *model, Claim claim, Arena *arena)
{
    const Topic *topic = model_topic(model, claim);
    Subject subject = topic->subject;
    bool is_berry = subject == ABOUT_BERRY || subject == ABOUT_BERRY_LEFT;
    SlotKind kind = is_berry                         ? SLOT_BERRY
                    : subject == ABOUT_REGIONAL_FLAG ? SLOT_REGIONAL_FLAG
                                                     : SLOT_FLAG;
    const char *slot = slot_words(model, kind, topic->number, arena);
    const EntityDef *once = subject == ABOUT_FLAG_OFF ? once_of(model->world, topic->number) : NULL;
    if (once)
        return arena_format(arena, "%s %s", entity_words(once, arena),
                            as_pickup(once) ? "was already picked up"
                                            : "runs once, and already has");
    if (subject == ABOUT_FLAG_OFF || subject == ABOUT_BERRY_LEFT)
        return arena_format(arena, "%s is already %s, for good", slot, is_berry ? "found" : "set");
    if (claim_has_source(model, claim))
        return arena_format(arena, "%s is never %s", slot, is_berry ? "found" : "set");
    return arena_format(arena, "nothing %s %s", is_berry ? "gives" : "sets", slot);
}

static const char *deny_entity(const Topic *topic, Arena *arena)
{
    const char *entity = entity_words(topic->entity, arena);
    bool is_gate = topic->entity->type == &GATE_READER;
    switch (topic->subject) {
    case ABOUT_REACH:
        return arena_format(arena, "%s is out of reach", entity);
    case ABOUT_PRESENCE:
        return arena_format(arena, "%s is never there", entity);
    case ABOUT_ABSENCE:
        return arena_format(arena, "%s never %s", entity, is_gate ? "opens" : "goes away");
    default:
        return arena_format(arena, "%s is never unlocked", entity);
    }
}

static const char *deny_named(const Model *model, Claim claim, Arena *arena)
{
    const Topic *topic = model_topic(model, claim);
    bool has_source = claim_has_source(model, claim);
    switch (topic->subject) {
    case ABOUT_SWITCH:
        return arena_format(arena, "the switch \"%s\" is never on", topic->name);
    case ABOUT_PLATE:
        return arena_format(arena, "the plate \"%s\" is never pressed", topic->name);
    case ABOUT_TIMER:
        return arena_format(arena, "the timer \"%s\" is never started", topic->name);
    case ABOUT_TOOL:
        return arena_format(arena, "nobody can get a tool of the kind \"%s\"", topic->name);
    case ABOUT_RULE:
        return arena_format(arena, "the rule \"%s\" runs once, and already has", topic->name);
    case ABOUT_RECIPE:
        return arena_format(arena, "the recipe \"%s\" can never be made", topic->name);
    case ABOUT_CONSTANT:
        return arena_format(arena, "%s is always %s here", topic->name,
                            topic->number ? "true" : "false");
    case ABOUT_OP: /* what the loader has lowered is not the author's to recognise */
        return !topic->name || strchr(topic->name, '$')
                   ? NULL
                   : arena_format(arena, "%s never runs", topic->name);
    case ABOUT_LINE:
    case ABOUT_EVENT:
        return arena_format(
            arena, has_source ? "the %s \"%s\" is never reached" : "nothing leads to the %s \"%s\"",
            topic->subject == ABOUT_LINE ? "line" : "event", topic->name);
    default:
        return NULL;
    }
}

const char *claim_denial(const Model *model, Claim claim, Arena *arena)
{
    const Topic *topic = model_topic(model, claim);
    switch (topic->subject) {
    case ABOUT_FLAG:
    case ABOUT_FLAG_OFF:
    case ABOUT_REGIONAL_FLAG:
    case ABOUT_BERRY:
    case ABOUT_BERRY_LEFT:
        return deny_slot(model, claim, arena);
    case ABOUT_BLACKOUT:
        return "the blackout never comes";
    case ABOUT_AMOUNT:
        return deny_amount(model, claim, arena);
    case ABOUT_MAP:
        return arena_format(arena, "no player can get to the map \"%s\"%s", topic->map->id,
                            model_map(model, topic->map)->has_way_in
                                ? ""
                                : ", since no exit or warp leads there from another");
    default:
        return topic->entity ? deny_entity(topic, arena) : deny_named(model, claim, arena);
    }
}
