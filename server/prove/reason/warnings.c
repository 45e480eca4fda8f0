/* What `check` says of a settled model. Causes come first, and what only follows from a cause that
 * has been told, or allowed, is left out. */
#include <string.h>

#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/speaker.h"
#include "server/content/findings.h"
#include "server/prove/reason/ground/pits.h"
#include "server/prove/reason/model.h"

typedef struct Reporter {
    const Reasoning *reasoning;
    const Model *model;
    Diagnostics *diagnostics;
    Telling telling;
    Arena arena;
} Reporter;

static const char *short_file(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The chain goes on one line, as every warning does. */
static void report_chain(Reporter *reporter, Written written, Finding finding, const char *lead,
                         Reasons reasons)
{
    TextBuffer text = {0};
    text_append(&text, lead ? lead : "");
    int32_t depth = -1;
    ARRAY_EACH (const Premise, reason, reasons) {
        if (text.count)
            text_append(&text, reason->depth > depth ? ", because " : "; and ");
        depth = reason->depth;
        text_append(&text, reason->text);
        bool is_here =
            text_equal(reason->file, written.file) && text_equal(reason->place, written.place);
        if (*reason->file && *reason->place && !is_here)
            text_append_format(&text, " (%s: %s)", short_file(reason->file), reason->place);
    }
    report_finding(origin_at(reporter->diagnostics, written), finding, "%s", text_of(&text));
    ARRAY_FREE(text);
}

static void warn(Reporter *reporter, Written written, Finding finding, const char *lead,
                 Claim claim)
{
    if (model_holds(reporter->model, claim))
        return;
    bool is_news = false;
    Reasons reasons = telling_explain(&reporter->telling, claim, &reporter->arena, &is_news);
    if (is_news)
        report_chain(reporter, written, finding, lead, reasons);
    arena_reset(&reporter->arena);
}

/* ---- Maps and entities ---- */

static void warn_of_no_key(Reporter *reporter, Written written)
{
    report_finding(origin_at(reporter->diagnostics, written), FINDING_NEVER_OPENS,
                   "this is locked and has no \"key\", so it never opens");
}

static void warn_of_bags(Reporter *reporter)
{
    const Model *model = reporter->model;
    ARRAY_EACH (const ItemDef, item, model->world->items) {
        const ItemClaims *claims = model_item(model, item);
        if (!is_locked_bag(item))
            continue;
        if (!item->container.key)
            warn_of_no_key(reporter, item->container.written);
        else if (graph_total(&model->graph, claims->tally) > 0)
            warn(reporter, item->container.written, FINDING_NEVER_OPENS,
                 "this bag is never unlocked", claims->has_key);
    }
}

static void warn_of_obstacle(Reporter *reporter, const EntityDef *def, const EntityClaims *claims)
{
    bool is_gate = def->type == &GATE_READER;
    if (as_object(def) && as_object(def)->locked && !as_object(def)->key)
        warn_of_no_key(reporter, def->written);
    else if (is_gate && def->exists.count && model_holds(reporter->model, claims->present))
        warn(reporter, def->written, FINDING_NEVER_OPENS, NULL, claims->absent);
    else if (!is_gate && model_holds(reporter->model, claims->present))
        warn(reporter, def->written, FINDING_NEVER_OPENS, NULL, claims->unlocked);
}

static void warn_of_absence(Reporter *reporter, const EntityDef *def, const EntityClaims *claims)
{
    if (!as_actor(def)) /* a table's rows are often switched off for good */
        warn(reporter, def->written, FINDING_NEVER_EXISTS, NULL, claims->present);
}

static void warn_of_distance(Reporter *reporter, const EntityDef *def, const EntityClaims *claims)
{
    if (as_pickup(def) || as_npc(def) || as_trigger(def) || as_exit(def) || as_switch(def) ||
        as_object(def))
        warn(reporter, def->written, FINDING_OUT_OF_REACH, NULL, claims->reached);
}

static void each_entity(Reporter *reporter,
                        void (*check)(Reporter *, const EntityDef *, const EntityClaims *))
{
    const Model *model = reporter->model;
    ARRAY_EACH (const MapDef, map, model->world->maps) {
        const MapClaims *claims = model_map(model, map);
        for (size_t i = 0; model_holds(model, claims->visited) && i < map->entities.count; i++)
            check(reporter, &map->entities.items[i], &claims->entities[i]);
    }
}

/* Marks the maps on which the last steps towards the goal are taken. */
static bool *find_endings(const Reporter *reporter)
{
    const Model *model = reporter->model;
    bool *endings = NEW_ARRAY(bool, model->world->maps.count);
    bool *seen = NEW_ARRAY(bool, model->graph.claims.count);
    ARRAY(Claim) pending = {0};
    ARRAY_PUSH(pending, reporter->reasoning->goal);
    while (pending.count) {
        Claim claim = pending.items[--pending.count];
        const MapDef *map = model_topic(model, claim)->map;
        if (map)
            endings[map - model->world->maps.items] = true;
        if (map || seen[claim])
            continue;
        seen[claim] = true;
        EACH_GROUND(support, &model->graph, claim)
        ARRAY_PUSH(pending, support->from);
    }
    ARRAY_FREE(pending);
    free(seen);
    return endings;
}

static void warn_of_maps(Reporter *reporter)
{
    const Model *model = reporter->model;
    const World *world = model->world;
    for (int has_way_in = 0; has_way_in <= 1; has_way_in++)
        ARRAY_EACH (const MapDef, map, world->maps)
            if (model_map(model, map)->has_way_in == has_way_in)
                warn(reporter, map->written, FINDING_NO_WAY_IN, NULL,
                     model_map(model, map)->visited);
}

static void warn_of_dead_ends(Reporter *reporter)
{
    const Model *model = reporter->model;
    const World *world = model->world;
    bool *endings = find_endings(reporter);
    for (size_t i = 0; i < world->maps.count; i++) {
        const MapDef *map = &world->maps.items[i];
        const MapClaims *claims = &model->maps[i];
        if (map == world->start_map || endings[i] || !model_holds(model, claims->visited) ||
            model_holds(model, claims->left))
            continue;
        bool is_news = false;
        Reasons reasons =
            telling_explain(&reporter->telling, claims->left, &reporter->arena, &is_news);
        report_chain(reporter, map->written, FINDING_NO_WAY_OUT,
                     "whoever comes to this map can never leave it", reasons);
    }
    free(endings);
}

/* ---- Conditions and scripts ---- */

static Finding finding_for(const Model *model, Claim claim)
{
    const Topic *topic = model_topic(model, claim);
    Subject subject = topic->subject == ABOUT_AMOUNT ? model_topic(model, topic->number)->subject
                                                     : topic->subject;
    return subject == ABOUT_MONEY                            ? FINDING_TOO_DEAR
           : subject == ABOUT_ITEM || subject == ABOUT_BERRY ? FINDING_NEVER_HAD
                                                             : FINDING_NEVER_SET;
}

static void warn_of_needs(Reporter *reporter)
{
    const Model *model = reporter->model;
    ARRAY_EACH (const Need, need, model->needs)
        if (need->claim != NEVER && model_holds(model, need->site.at))
            warn(reporter, need->site.written, finding_for(model, need->claim),
                 "this tests for what never comes about", need->claim);
}

static void warn_of_takings(Reporter *reporter)
{
    static const char *const HOMES[] = {"the bag", "the key items", "storage", "the medals"};
    ARRAY_EACH (const Taking, taking, reporter->model->takings) {
        unsigned homes = model_item(reporter->model, taking->item)->homes;
        if (!homes || (homes & 1U << taking->container))
            continue;
        int home = __builtin_ctz(homes);
        report_finding(origin_at(reporter->diagnostics, taking->site.written),
                       FINDING_WRONG_CONTAINER,
                       "%s takes nothing, because \"%s\" is never in %s (%d); it goes to %s (%d)",
                       taking->op->source, taking->item->info.id, HOMES[taking->container],
                       (int)taking->container, HOMES[home], home);
    }
}

static void warn_of_table(Reporter *reporter, const Lines *lines, const LineClaims *claims,
                          bool orphans)
{
    const Model *model = reporter->model;
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        Claim entered = claims[i].entered;
        if (!model_holds(model, entered) && claim_has_source(model, entered) != orphans &&
            written_of_script(model, line->script, (Written){0}).file &&
            !line_is_lowered(lines, line) && claim_if_named(model, ABOUT_LABEL, line->key) == NEVER)
            warn(reporter, model_topic(model, entered)->written, FINDING_UNUSED_LINE, NULL,
                 entered);
    }
}

/* Only the first of a string of lines is told of, which is the `orphan` that nothing leads to. */
static void warn_of_lines(Reporter *reporter, bool orphans)
{
    const Model *model = reporter->model;
    warn_of_table(reporter, &model->world->common_lines, model->common_lines, orphans);
    warn_of_table(reporter, &model->world->events, model->events, orphans);
    ARRAY_EACH (const MapDef, map, model->world->maps)
        if (model_holds(model, model_map(model, map)->visited))
            warn_of_table(reporter, &map->lines, model_map(model, map)->lines, orphans);
}

static void warn_of_goal(Reporter *reporter)
{
    Claim goal = reporter->reasoning->goal;
    if (model_holds(reporter->model, goal))
        return;
    telling_free(&reporter->telling); /* the whole chain is told afresh */
    report_chain(reporter, (Written){reporter->model->world->file, "goal"}, FINDING_IMPOSSIBLE_GOAL,
                 "the goal can never be reached",
                 telling_explain(&reporter->telling, goal, &reporter->arena, NULL));
}

void reasoning_report(const Reasoning *reasoning, Diagnostics *diagnostics)
{
    const Model *model = &reasoning->model;
    if (model->is_opaque)
        return;
    Reporter reporter = {reasoning, model, diagnostics, .telling = {.model = model}};
    each_entity(&reporter, warn_of_obstacle);
    warn_of_bags(&reporter);
    each_entity(&reporter, warn_of_absence);
    warn_of_maps(&reporter);
    each_entity(&reporter, warn_of_distance);
    warn_of_needs(&reporter);
    warn_of_takings(&reporter);
    warn_of_lines(&reporter, true);
    warn_of_lines(&reporter, false);
    warn_of_dead_ends(&reporter);
    pits_report(model->world, model->regions, diagnostics);
    warn_of_goal(&reporter);
    telling_free(&reporter.telling);
    arena_free(&reporter.arena);
}
