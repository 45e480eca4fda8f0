/* The `rules` of maps and of the world, which run at the end of a step until none has more to do.
 *
 * That a rule's query holds is saved along with what its script did. So loading finds out whether
 * the query became true meanwhile, and a rule neither runs again nor misses its turn. */
#include "server/sim/features/latches/latches.h"
#include "server/sim/features/puzzles/presence.h"
#include "server/sim/script/background.h"
#include "server/sim/script/trigger.h"

/* A chain that goes through an entity's `condition` takes a frame for each link. */
enum { MAX_RUNS_IN_A_CHAIN = 16, CHAIN_GAP_FRAMES = 4 };

typedef struct RuleState {
    TriggerState trigger;
    int32_t chain; /* its runs so far in one chain; beyond the limit, it has been stopped */
    int64_t ran_at;
} RuleState;

typedef struct RuleStates {
    ARRAY(RuleState) rules; /* a map has its own, and then the world's for entering and leaving */
    bool started;
} RuleStates;

/* clang-format off */
static LAYOUT(rule_layout, RuleState,
    MEMBER(trigger, STRUCT(trigger_layout)), MEMBER(chain), MEMBER(ran_at));
static LAYOUT(rules_layout, RuleStates, ARRAY_MEMBER(rules, STRUCT(rule_layout)), MEMBER(started));
/* clang-format on */

extern Feature RULES_FEATURE;

typedef struct Rule {
    const RuleDef *def;
    RuleState *state;
    LatchRecord latch;
} Rule;

static RuleStates *states_of(const Map *map)
{
    return PART(map, OF_MAP, RULES_FEATURE);
}

static Rule map_rule(const Map *map, size_t index)
{
    size_t own = map->def->rules.count;
    const RuleDef *def = index < own ? &map->def->rules.items[index]
                                     : &map->session->world->rules.items[index - own];
    return (Rule){def,
                  &states_of(map)->rules.items[index],
                  {"rule", index < own ? map->def->id : NULL, .name = def->id}};
}

static void start_map(Map *map)
{
    RuleStates *states = states_of(map);
    if (!states->started)
        ARRAY_FILL(states->rules, map->def->rules.count + map->session->world->rules.count);
    states->started = true;
}

static bool is_live(const Session *session, Rule rule)
{
    return rule.state->chain <= MAX_RUNS_IN_A_CHAIN &&
           !(rule.def->once && latch_is_set(session, rule.latch));
}

/* Counts a run, and stops the rule if that is one too many. Players who go back and forth are no
 * chain, however quick they are. */
static bool may_run(Map *map, Rule rule)
{
    Outbox *outbox = &map->session->outbox;
    int64_t gap = rule.def->reads & (FACT_OCCUPANCY | FACTS_POLLED) ? 0 : CHAIN_GAP_FRAMES;
    rule.state->chain = outbox->frame - rule.state->ran_at <= gap ? rule.state->chain + 1 : 1;
    rule.state->ran_at = outbox->frame;
    if (rule.state->chain <= MAX_RUNS_IN_A_CHAIN)
        return true;
    outbox_warn(outbox,
                "stopped a runaway chain of rules on the map \"%s\": %s ran %d times in a row",
                map->def->id, text_quote(rule.def->id).text, MAX_RUNS_IN_A_CHAIN);
    return false;
}

static bool needs_testing(const Map *map, unsigned reads)
{
    const Session *session = map->session;
    return session->progress.conditions_changed || session->inventory.changed ||
           (reads & (FACTS_POLLED | FACT_MAP_STATE)) ||
           presence_of(map)->changed_at == session->outbox.frame;
}

/* The first of the maps on which the rule's query holds, or NULL. */
static Map *holding_on(Rule rule, Map *const *maps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (query_holds(&rule.def->trigger.when, maps[i], NULL))
            return maps[i];
    return NULL;
}

/* Returns whether it ran. */
static bool watch(Rule rule, Map *const *maps, size_t count)
{
    Session *session = maps[0]->session;
    bool stale = false;
    for (size_t i = 0; i < count; i++)
        stale |= needs_testing(maps[i], rule.def->reads);
    if (!stale || rule.def->trigger.firing != FIRE_EACH_TIME_TRUE || !is_live(session, rule))
        return false;
    Map *map = holding_on(rule, maps, count);
    bool runs = map && !latch_is_set(session, rule.latch);
    if (runs && !may_run(map, rule))
        return false;
    if (runs)
        script_run_claimed(rule.def->trigger.effects, map, rule.def->trigger.when);
    /* Its own script may have made the query false, ready for the next time. */
    bool holds = runs ? rule.def->once || holding_on(rule, maps, count) : map != NULL;
    latch_set(session, rule.latch, holds);
    return runs;
}

static void follow_players(Map *map)
{
    for (size_t i = 0; i < states_of(map)->rules.count; i++) {
        Rule rule = map_rule(map, i);
        const Trigger *trigger = &rule.def->trigger;
        if (trigger->firing == FIRE_EACH_TIME_TRUE)
            continue;
        for (SeatSet left = trigger_crossings(trigger, &rule.state->trigger, map); left;
             left &= left - 1) {
            if (!is_live(map->session, rule) || !query_holds(&trigger->when, map, NULL))
                break;
            latch_set(map->session, rule.latch, rule.def->once);
            script_run_claimed(trigger->effects, map, trigger->when);
        }
    }
}

/* A map whose last player has just left has a last turn, unless they have warped to a new copy. */
static bool has_a_turn(const Map *map)
{
    ARRAY_EACH (Map *const, other, map->session->maps)
        if (map->abandoned && (*other)->def == map->def && (*other)->seats)
            return false;
    return states_of(map)->started;
}

/* Tests every rule once. Returns whether any ran. */
static bool watch_all(Session *session)
{
    bool ran = false;
    Map *peopled[MAX_SEATS];
    size_t count = 0;
    for (size_t i = 0; i < session->maps.count; i++) {
        Map *map = session->maps.items[i];
        if (map->seats)
            peopled[count++] = map;
        for (size_t j = 0, own = has_a_turn(map) ? map->def->rules.count : 0; j < own; j++)
            ran |= watch(map_rule(map, j), &map, 1);
    }
    const Rules *rules = &session->world->rules;
    RuleStates *states = PART(session, OF_SESSION, RULES_FEATURE);
    if (!states->started)
        ARRAY_FILL(states->rules, rules->count);
    states->started = true;
    for (size_t i = 0; count && i < rules->count; i++) {
        const RuleDef *def = &rules->items[i];
        ran |=
            watch((Rule){def, &states->rules.items[i], {"rule", .name = def->id}}, peopled, count);
    }
    return ran;
}

static void run_rules(Session *session)
{
    if (!session->world->has_rules)
        return;
    for (size_t i = 0; i < session->maps.count; i++) {
        Map *map = session->maps.items[i];
        if (map->seats)
            start_map(map);
        if (presence_of(map)->changed_at == session->outbox.frame)
            follow_players(map);
    }
    while (watch_all(session))
        continue;
}

/* Whoever is put back after a reload was there all along, and enters nothing. */
static void keep_place(Player *player, const PlayerRecord *saved)
{
    (void)saved;
    Map *map = player->map;
    if (!player->session->world->has_rules || player->visit == 1)
        return;
    start_map(map);
    presence_update(map);
    for (size_t i = 0; i < states_of(map)->rules.count; i++) {
        Rule rule = map_rule(map, i);
        trigger_crossings(&rule.def->trigger, &rule.state->trigger, map);
    }
}

Feature RULES_FEATURE = {
    .parts = {[OF_SESSION] = rules_layout, [OF_MAP] = rules_layout},
    .on = {.step_ending = run_rules, .joined = keep_place},
};
