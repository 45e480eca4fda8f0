/* The `quests` of world.json. */
#include "server/content/script/facts.h"
#include "server/content/script/reading.h"

enum { MAX_QUESTS = 500, MAX_QUEST_STEPS = 50, MAX_QUEST_TEXT_BYTES = 1024, OWN_FLAGVARS = 2 };

static bool is_shared_and_saved(const Fact *fact)
{
    const unsigned progress = FACT_FLAG | FACT_REGIONAL_FLAG | FACT_BERRY | FACT_FLAGVAR |
                              FACT_MONEY | FACT_ITEM | FACT_BLACKOUT;
    return (fact->kind & progress) &&
           !(fact->kind == FACT_FLAGVAR && fact->slot >= 0 && fact->slot < OWN_FLAGVARS);
}

static Query read_query(Loader *loader, Node node)
{
    World *world = loader->world;
    Query query;
    Error error;
    bool sound = query_parse(&world->vocabulary, node_text(node, MAX_QUERY_BYTES, NULL),
                             &world->arena, &query, &error) &&
                 query_check(loader, &query, &error);
    Facts facts = {0};
    query_reads(&query, &facts);
    ARRAY_EACH (const Fact, fact, facts)
        sound = sound && (is_shared_and_saved(fact) ||
                          error_set(&error, "a quest may depend only on flags, money and items; "
                                            "have a script or rule set a flag, and test that"));
    ARRAY_FREE(facts);
    if (!sound)
        report_error(node_origin(node), "%s", error.message);
    return query;
}

static QuestStep read_step(Loader *loader, Node node)
{
    if (!node_object(node))
        return (QuestStep){0};
    QuestStep step = {.when = read_query(loader, node_require(node, "when"))};
    step.text = node_text(node_require(node, "text"), MAX_QUEST_TEXT_BYTES, NULL);
    node_finish(node);
    return step;
}

static QuestDef read_quest(Loader *loader, Node node)
{
    if (!node_object(node))
        return (QuestDef){0};
    QuestDef quest = {.title = node_name(node_require(node, "title"), NULL)};
    quest.id = node_name(node_get(node, "id"), quest.title);
    quest.text = node_text(node_get(node, "text"), MAX_QUEST_TEXT_BYTES, NULL);
    quest.done_text = node_text(node_get(node, "done_text"), MAX_QUEST_TEXT_BYTES, quest.text);
    quest.when = read_query(loader, node_get(node, "when"));
    quest.done = read_query(loader, node_require(node, "done"));
    Node list = node_get(node, "steps");
    quest.steps.count = node_count(list, MAX_QUEST_STEPS);
    QuestStep *steps = ARENA_ARRAY(&loader->world->arena, QuestStep, quest.steps.count);
    for (size_t i = 0; i < quest.steps.count; i++)
        steps[i] = read_step(loader, node_at(list, i));
    quest.steps.items = steps;
    node_finish(node);
    return quest;
}

void quests_read(Loader *loader, Node list)
{
    size_t count = node_count(list, MAX_QUESTS);
    QuestDef *quests = ARENA_ARRAY(&loader->world->arena, QuestDef, count);
    NameTable ids = {0};
    for (size_t i = 0; i < count; i++) {
        quests[i] = read_quest(loader, node_at(list, i));
        if (!quests[i].id)
            continue;
        if (name_table_get(&ids, quests[i].id))
            report_error(node_origin(node_at(list, i)),
                         "there is already a quest \"%s\"; give this one an \"id\" of its own",
                         quests[i].id);
        else
            name_table_put(&ids, quests[i].id, &quests[i]);
    }
    name_table_free(&ids);
    loader->world->quests = (Quests){quests, count};
}
