#include "server/content/script/rules.h"

#include "server/content/script/facts.h"
#include "server/content/script/reading.h"

enum { MAX_RULES = 256 };

static const char *const CROSSINGS[] = {"enter", "leave", NULL};

static void read_crossing(Loader *loader, const MapDef *map, Node node, RuleDef *rule)
{
    Node zone = node_get(node, "zone");
    const char *name = node_name(zone, NULL);
    int crossing = node_choice(node_get(node, "on"), CROSSINGS, -1);
    if (crossing < 0) {
        if (name && !node_given(node_get(node, "on")))
            report_error(node_origin(zone), "a zone needs \"on\": \"enter\" or \"leave\"");
        return;
    }
    rule->trigger.firing = crossing ? FIRE_AS_THEY_LEAVE : FIRE_AS_THEY_ENTER;
    rule->id = arena_format(&loader->world->arena, "%s %s%s%s", CROSSINGS[crossing],
                            name ? name : "map", *rule->id ? ", " : "", rule->id);
    if (!name)
        return;
    QueryBuilder area = loader_query(loader);
    query_add(&area, "PLAYER_IN_ZONE $0", &(Argument){.text = name});
    rule->trigger.area = query_finish(&area);
    parts_check_later(loader, map, zone, rule->trigger.area);
}

/* Whether players can have it pay again and again, merely by coming and going. */
static bool is_a_tap(const RuleDef *rule)
{
    unsigned writes = 0;
    bool gives = false;
    ARRAY_EACH (const Op, op, rule->trigger.effects) {
        if (op->form->does & DOES_TEST)
            return false;
        writes |= op->form->writes;
        gives |= (op->form->does & DOES_GIVE) ||
                 (op->form->writes == FACT_MONEY && op->arguments[0].number > 0 &&
                  !(op->form->does & DOES_TAKE));
    }
    bool by_moving = rule->trigger.firing != FIRE_EACH_TIME_TRUE ||
                     (rule->reads & (FACT_OCCUPANCY | FACT_PRESENCE));
    return gives && by_moving && !(writes & rule->reads);
}

static RuleDef read_rule(Loader *loader, const MapDef *map, Node node)
{
    RuleDef rule = {.id = "", .trigger.firing = FIRE_EACH_TIME_TRUE};
    if (!node_object(node))
        return rule;
    Node when =
        node_given(node_get(node, "on")) ? node_get(node, "when") : node_require(node, "when");
    rule.id = node_text(when, MAX_QUERY_BYTES, "");
    World *world = loader->world;
    Error error;
    if (!query_parse(&world->vocabulary, rule.id, &world->arena, &rule.trigger.when, &error) ||
        !query_check(loader, &rule.trigger.when, &error))
        report_error(node_origin(when), "%s", error.message);
    parts_check_later(loader, map, when, rule.trigger.when);
    rule.reads = query_kinds(&rule.trigger.when);
    read_crossing(loader, map, node, &rule);
    if ((rule.reads & FACT_CHANCE) && rule.trigger.firing == FIRE_EACH_TIME_TRUE)
        report_error(node_origin(when), "RANDOM would be drawn again and again; test it in "
                                        "the script, with |checkquery|");
    rule.id = node_name(node_get(node, "name"), *rule.id ? rule.id : "TRUE");

    rule.trigger.effects = script_read(loader, map, node_require(node, "do"));
    loader->scripts.items[loader->scripts.count - 1].playerless = true;
    Node once = node_get(node, "once");
    rule.once = node_bool(once, false);
    if (!node_given(once) && is_a_tap(&rule))
        report_warning(node_origin(node), "this pays each time that a player comes back; say "
                                          "\"once\": true, or false if that is meant");
    node_finish(node);
    return rule;
}

Rules rules_read(Loader *loader, const MapDef *map, Node list)
{
    Arena *arena = &loader->world->arena;
    size_t count = node_count(list, MAX_RULES);
    RuleDef *rules = ARENA_ARRAY(arena, RuleDef, count);
    NameTable ids = {0};
    for (size_t i = 0; i < count; i++) {
        Node node = node_at(list, i);
        rules[i] = read_rule(loader, map, node);
        const char *id = rules[i].id;
        if (name_table_get(&ids, id) && node_given(node_peek(node, "name")))
            report_error(node_origin(node), "another rule is already named \"%s\"", id);
        for (int twin = 2; name_table_get(&ids, rules[i].id); twin++)
            rules[i].id = arena_format(arena, "%s #%d", id, twin);
        name_table_put(&ids, rules[i].id, &rules[i]);
    }
    name_table_free(&ids);
    loader->world->has_rules |= count > 0;
    return (Rules){rules, count};
}
