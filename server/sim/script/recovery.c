#include "server/sim/script/recovery.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/core/party.h"
#include "server/sim/script/assumptions.h"
#include "server/sim/script/saved_scenes.h"

static bool is_in_world(const World *world, int64_t fingerprint)
{
    ARRAY_EACH (const WrittenScript, one, world->scripts)
        if (script_fingerprint(one->script) == fingerprint)
            return true;
    ARRAY_EACH (const Line, line, world->common_lines)
        if (script_fingerprint(line->script) == fingerprint)
            return true;
    return fingerprint == 0;
}

static void report_fault(void *session, const char *cause)
{
    outbox_warn(&((Session *)session)->outbox, "left a command out of a saved scene: %s", cause);
}

static Script parse(const Run *run, const char *source)
{
    Script script;
    script_parse(&run->session->world->vocabulary, source ? source : "",
                 pool_arena(&run->dialogue->parsed), &script,
                 (ScriptFaults){report_fault, run->session});
    return script;
}

/* Takes the scripts of the parts up to the next test, into `scripts` with the first last. */
static size_t take_scripts(const Run *run, const SceneRecord *record, size_t *next,
                           Script scripts[MAX_SPLICE_DEPTH])
{
    size_t first = *next;
    while (*next < record->parts.count && !record->parts.items[*next].test)
        ++*next;
    size_t count = *next - first < MAX_SPLICE_DEPTH ? *next - first : MAX_SPLICE_DEPTH;
    for (size_t i = 0; i < count; i++)
        scripts[count - 1 - i] = parse(run, record->parts.items[first + i].script);
    return count;
}

/* False if this world cannot take the test. */
static bool read_test(const Run *run, const char *text, Assumption *assumption)
{
    if (text[0] != '|')
        return query_parse(&run->session->world->vocabulary, text,
                           pool_arena(&run->dialogue->parsed), &assumption->test, &(Error){0});
    Script script = parse(run, text);
    if (!script.count || (!run->player && !script.items->form->playerless))
        return false;
    assumption->op = script.items;
    assumption->test = script.items->test;
    return true;
}

/* The prelude runs at once, so that the tests find what it sets up. */
static void take_up(const Run *run, const SceneRecord *record)
{
    Dialogue *dialogue = run->dialogue;
    dialogue->hurried = true;
    dialogue->number = record->number;
    dialogue->scene.claimed = record->claimed;
    dialogue_splice(run, parse(run, record->parts.items[0].script));
    dialogue_run(*run);
    size_t next = 1;
    dialogue->depth = take_scripts(run, record, &next, dialogue->pending);
    while (next < record->parts.count && dialogue->scene.assumptions.count < MAX_ASSUMPTIONS) {
        const ScenePart *part = &record->parts.items[next++];
        Assumption assumption = {.held = part->held};
        Script otherwise[MAX_SPLICE_DEPTH];
        size_t count = take_scripts(run, record, &next, otherwise);
        if (!read_test(run, part->test, &assumption))
            continue;
        for (size_t i = 0; i < count; i++)
            ARRAY_PUSH(assumption.otherwise, otherwise[i]);
        ARRAY_PUSH(dialogue->scene.assumptions, assumption);
    }
}

static void finish_dialogue(Player *player, const SceneRecord *record, bool has_caller)
{
    Run run = run_of(player);
    run.dialogue->open = true;
    run.dialogue->caller = has_caller ? map_entity(run.map, record->caller) : NULL;
    if (run.dialogue->caller)
        entity_hold(run.dialogue->caller);
    take_up(&run, record);
    if (run.dialogue->open)
        dialogue_finish(player);
}

static void finish_in_background(Map *map, Player *player, const SceneRecord *record)
{
    Dialogue dialogue = {0};
    Run run = {map->session, map, player, &dialogue};
    take_up(&run, record);
    dialogue_run(run);
    layout_release(dialogue_layout(NULL), &dialogue);
}

/* Its player takes a seat for the moment, while nobody is there to see. */
static void recover(Session *session, const SceneRecord *record)
{
    const MapDef *map = record->map ? world_map(session->world, record->map) : NULL;
    bool known = map && is_in_world(session->world, record->origin);
    if (!known)
        outbox_warn(&session->outbox,
                    "the world no longer has the script that %s was in on the map %s; "
                    "the rest of it is run as it was saved",
                    record->player ? text_quote(record->player).text : "a rule",
                    text_quote(record->map ? record->map : "").text);
    Player *player = NULL;
    if (party_member(session, record->player)) {
        party_join(session, 0, record->player);
        party_settle(player = session->seats[0]);
    }
    if (player && record->number == 0)
        finish_dialogue(player, record, known && player->map->def == map);
    else
        finish_in_background(player ? player->map
                                    : map_for(session, map ? map : session->world->start_map),
                             player, record);
    if (player)
        party_leave(player);
}

void scenes_recover(Session *session)
{
    SavedScenes *scenes = saved_scenes_of(session);
    while (scenes->all.count) {
        const SavedScene *next = scenes->all.items;
        ARRAY_EACH (const SavedScene, scene, scenes->all)
            next = scene->record.leads && !next->record.leads ? scene : next;
        Pool texts = pool_share(&next->texts);
        SceneRecord record = next->record;
        saved_scene_set(session, (SceneRecord){record.player, .number = record.number});
        recover(session, &record);
        pool_release(&texts);
    }
}
