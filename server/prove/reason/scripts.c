/* Follows scripts, lines, events and rules: what may run, and what it may change.
 *
 * A common line or an event is followed once, for all maps together, which keeps the cost linear.
 */
#include <string.h>

#include "server/prove/reason/model.h"

/* ---- Lines ---- */

static LineClaims *declare(Model *model, const MapDef *map, const Lines *lines, Subject subject)
{
    LineClaims *claims = ARENA_ARRAY(&model->arena, LineClaims, lines->count);
    Written fallback = map ? map->written : (Written){model->world->file, ""};
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        Topic topic = {subject, .name = line->key, .map = map,
                       .written = written_of_script(model, line->script, fallback)};
        claims[i].entered = claim_about(model, NEVER, topic);
        claims[i].runs = graph_tally(&model->graph, 0, ENDLESS);
    }
    return claims;
}

void lines_declare(Model *model)
{
    const World *world = model->world;
    model->common_lines = declare(model, NULL, &world->common_lines, ABOUT_LINE);
    model->events = declare(model, NULL, &world->events, ABOUT_EVENT);
    ARRAY_EACH (const MapDef, map, world->maps)
        model_map(model, map)->lines = declare(model, map, &map->lines, ABOUT_LINE);
}

/* `script` is what a look-up in `lines` gave. */
static LineClaims *claims_of(const Lines *lines, LineClaims *claims, const Script *script)
{
    if (!script)
        return NULL;
    const Line *line = (const void *)((const char *)script - offsetof(Line, script));
    return &claims[line - lines->items];
}

static void enter(Model *model, Site site, const LineClaims *line)
{
    graph_imply(&model->graph, site.at, line->entered);
    site_gains(model, site, line->runs, 1);
}

/* A script that can run anywhere may also take the player off this map. */
static void enter_common(Model *model, Site site, const LineClaims *line)
{
    enter(model, site, line);
    if (site.map)
        graph_imply(&model->graph, graph_both(&model->graph, site.at, model->roaming_warp),
                    model_map(model, site.map)->left);
}

void site_calls(Model *model, Site site, const Argument *line)
{
    const Lines none = {0}, *common = &model->world->common_lines;
    const MapDef *map = site.map;
    LineClaims *own = map ? claims_of(&map->lines, model_map(model, map)->lines,
                                      lines_find(&map->lines, &none, line))
                          : NULL;
    LineClaims *shared = claims_of(common, model->common_lines, lines_find(&none, common, line));
    if (own)
        enter(model, site, own);
    else if (shared)
        enter_common(model, site, shared);
    if (map || (line->source != FROM_NAME && line->number < 0))
        return;
    const char *key =
        line->source == FROM_NAME ? line->text : arena_format(&model->arena, "%d", line->number);
    graph_imply(&model->graph, site.at, claim_of_name(model, ABOUT_LINE_NAME, key));
}

void site_starts_event(Model *model, Site site, int32_t event)
{
    const Lines *events = &model->world->events;
    const LineClaims *line = claims_of(events, model->events, lines_numbered(events, event));
    if (line)
        enter_common(model, site, line);
}

static void follow_table(Model *model, const MapDef *map, const Lines *lines,
                         const LineClaims *claims)
{
    Graph *graph = &model->graph;
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        Claim named = map ? claim_if_named(model, ABOUT_LINE_NAME, line->key) : NEVER;
        if (named != NEVER)
            enter(model,
                  (Site){.at = graph_both(graph, model_map(model, map)->visited, named),
                         .again = ALWAYS},
                  &claims[i]);
        Site site = {map, model_topic(model, claims[i].entered)->written, claims[i].entered,
                     graph_at_least(graph, claims[i].runs, 2), line_is_lowered(lines, line)};
        script_follow(model, site, line->script);
    }
}

bool line_is_lowered(const Lines *lines, const Line *line)
{
    const char *slash = strrchr(line->key, '/');
    if (!slash)
        return false;
    char *shop = memory_copy_text(line->key);
    shop[slash - line->key] = '\0';
    bool has_shop = lines_named(lines, shop) != NULL;
    free(shop);
    return has_shop;
}

/* Those that can run anywhere come first, since they may call the lines of any map. */
void lines_follow(Model *model)
{
    const World *world = model->world;
    follow_table(model, NULL, &world->common_lines, model->common_lines);
    follow_table(model, NULL, &world->events, model->events);
    ARRAY_EACH (const MapDef, map, world->maps)
        follow_table(model, map, &map->lines, model_map(model, map)->lines);
}

/* ---- Scripts ---- */

static void follow_references(Model *model, Site site, const Op *op)
{
    for (size_t i = 0; i < op->argument_count; i++) {
        const Argument *argument = &op->arguments[i];
        if (argument->type == ARG_LINE)
            site_calls(model, site, argument);
        else if (argument->type == ARG_EVENT)
            site_starts_event(model, site, argument->number);
        else if (argument->type == ARG_LABEL && argument->text[0] != '@')
            claim_of_name(model, ABOUT_LABEL,
                          argument->source == FROM_NAME
                              ? argument->text
                              : arena_format(&model->arena, "%d",
                                             argument->number < 0 ? -argument->number - 1
                                                                  : argument->number));
    }
}

/* The flag that is known to be off once the test has failed, or NO_SLOT. */
static int32_t flag_found_off(const Query *test)
{
    const Term *term = test->count == 1 ? test->items : NULL;
    bool is_flag = term && term->form->means == MEANS_ON && term->form->reads == FACT_FLAG &&
                   term->argument_count == 1 && term->arguments[0].source == FROM_NUMBER;
    return is_flag && !term->negated ? term->arguments[0].number : NO_SLOT;
}

static bool sets_flag(const Op *op, int32_t slot)
{
    const Argument *flag = op->form->writes == FACT_FLAG ? op_argument(op, ARG_FLAG) : NULL;
    return flag && flag->source == FROM_NUMBER && flag->number == slot &&
           op->arguments[op->argument_count - 1].number;
}

/* What follows a test of a flag runs once if it sets that flag before anyone else could test it. */
static Claim may_pass_again(Model *model, Site site, const Op *test, const Op *end)
{
    int32_t slot = flag_found_off(&test->test);
    const unsigned gives_way = DOES_WAIT | DOES_JUMP | DOES_CALL | DOES_TEST | DOES_GIVE;
    for (const Op *op = test + 1; slot != NO_SLOT && op < end; op++) {
        if (sets_flag(op, slot))
            return graph_both(&model->graph, site.again,
                              claim_of_slot(model, ABOUT_FLAG_CLEARED, slot));
        if ((op->form->does & gives_way) ||
            (op->form->writes & ~(unsigned)(FACT_MONEY | FACT_FLAG)))
            break;
    }
    return site.again;
}

void script_follow(Model *model, Site site, Script script)
{
    site.written = written_of_script(model, script, site.written);
    ARRAY_EACH (const Op, op, script) {
        unsigned does = op->form->does;
        Site here = site;
        if (does & DOES_TEST) {
            Odds odds = query_odds(model, site, &op->test);
            here.at = graph_both(&model->graph, site.at, odds.holds);
            site.at = graph_both(&model->graph, site.at, odds.fails);
            site.again = may_pass_again(model, site, op, script.items + script.count);
        } else if (op->form->writes) {
            here.at = claim_about(model, site.at,
                                  (Topic){ABOUT_OP, .name = site.in_shop ? NULL : op->source,
                                          .map = site.map, .written = site.written});
            effects_follow(model, here, op);
        }
        follow_references(model, here, op);
        script_follow(model, site, op->appended);
        if (does & DOES_JUMP)
            site.at = NEVER; /* the rest is followed only to learn what it tests */
    }
}

void trigger_follow(Model *model, Site site, const Trigger *trigger)
{
    const Query *conditions[] = {&trigger->enabled, &trigger->when, &trigger->until};
    Claim fires = site.at;
    /* A save does not tell whether one that `keeps` was enabled before it. */
    for (size_t i = model->is_under_way && trigger->keeps.count; i < COUNT_OF(conditions); i++)
        fires = graph_both(&model->graph, fires, query_odds(model, site, conditions[i]).holds);
    site.at = fires;
    script_follow(model, site, trigger->effects);
    script_follow(model, site, trigger->scene);
}

void rules_follow(Model *model, const MapDef *map, Rules rules)
{
    Written fallback = map ? map->written : (Written){model->world->file, "rules"};
    ARRAY_EACH (const RuleDef, rule, rules) {
        Site site = {map, written_of_script(model, rule->trigger.effects, fallback),
                     map ? model_map(model, map)->visited : ALWAYS,
                     .again = rule->once ? NEVER : ALWAYS};
        if (rule->once && save_has_latch(model, "rule", map, rule->id))
            site.at = claim_about(model, NEVER,
                                  (Topic){ABOUT_RULE, .name = rule->id, .written = site.written});
        trigger_follow(model, site, &rule->trigger);
    }
}
