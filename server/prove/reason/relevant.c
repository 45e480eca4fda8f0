/* The facts that a condition reads, and those on which it depends however indirectly. */
#include "server/prove/reason/model.h"

typedef struct Gathering {
    Facts *facts;
    NameTable seen;
    Arena arena;
} Gathering;

static void add(Gathering *gathering, Fact fact)
{
    char *key = arena_format(&gathering->arena, "%d %d %s", (int)fact.kind, fact.slot,
                             fact.id ? fact.id : "");
    if (name_table_get(&gathering->seen, key))
        return;
    name_table_put(&gathering->seen, key, key);
    ARRAY_PUSH(*gathering->facts, fact);
}

static void add_topic(Gathering *gathering, const Topic *topic)
{
    static const FactKind OF_SLOTS[] = {
        [ABOUT_FLAG] = FACT_FLAG,
        [ABOUT_FLAG_OFF] = FACT_FLAG,
        [ABOUT_REGIONAL_FLAG] = FACT_REGIONAL_FLAG,
        [ABOUT_BERRY] = FACT_BERRY,
        [ABOUT_BERRY_LEFT] = FACT_BERRY,
        [ABOUT_HIGHEST] = FACT_FLAGVAR,
        [ABOUT_LOWEST] = FACT_FLAGVAR,
    };
    static const FactKind OF_KINDS[] = {
        [ABOUT_BLACKOUT] = FACT_BLACKOUT, [ABOUT_MONEY] = FACT_MONEY, [ABOUT_SWITCH] = FACT_LATCH,
        [ABOUT_PLATE] = FACT_OCCUPANCY,   [ABOUT_TIMER] = FACT_TIMER, [ABOUT_LOCK] = FACT_LATCH,
        [ABOUT_CHANCE] = FACT_CHANCE,     [ABOUT_CLOCK] = FACT_CLOCK,
    };
    size_t subject = topic->subject;
    if (subject == ABOUT_ITEM)
        add(gathering, (Fact){FACT_ITEM, ANY_SLOT, topic->name});
    else if (subject < COUNT_OF(OF_SLOTS) && OF_SLOTS[subject])
        add(gathering, (Fact){OF_SLOTS[subject], topic->number, NULL});
    else if (subject < COUNT_OF(OF_KINDS) && OF_KINDS[subject])
        add(gathering, (Fact){OF_KINDS[subject], ANY_SLOT, NULL});
}

/* Goes back through the grounds of all that is `pending`. */
static void add_grounds(Gathering *gathering, const Model *model, Claims *pending)
{
    bool *seen = NEW_ARRAY(bool, model->graph.claims.count);
    while (pending->count) {
        Claim claim = pending->items[--pending->count];
        if (seen[claim])
            continue;
        seen[claim] = true;
        add_topic(gathering, model_topic(model, claim));
        EACH_GROUND(support, &model->graph, claim)
        ARRAY_PUSH(*pending, support->from);
    }
    free(seen);
}

void reasoning_relevant(const Reasoning *reasoning, const Query *query, Facts *facts)
{
    Model model;
    model_build(&model, reasoning->model.world, reasoning->regions.items, NULL);
    Claims pending = {0};
    if (query) {
        ARRAY_PUSH(pending, query_odds(&model, (Site){.at = NEVER}, query).holds);
    } else {
        query_odds(&model, (Site){.at = NEVER}, &model.world->goal);
        ARRAY_EACH (const Claim, claim, model.asked)
            ARRAY_PUSH(pending, *claim);
        for (Claim claim = 0; (size_t)claim < model.graph.claims.count; claim++) {
            Subject subject = model_topic(&model, claim)->subject;
            if (subject == ABOUT_AMOUNT || subject == ABOUT_LOCK)
                ARRAY_PUSH(pending, claim);
        }
    }
    Gathering gathering = {.facts = facts};
    add_grounds(&gathering, &model, &pending);
    ARRAY_FREE(pending);
    name_table_free(&gathering.seen);
    arena_free(&gathering.arena);
    model_free(&model);
}
