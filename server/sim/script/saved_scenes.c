#include "server/sim/script/saved_scenes.h"

#include "base/hash.h"
#include "server/sim/script/assumptions.h"

static LAYOUT(saved_scene_layout, SavedScene, MEMBER(record, UNSHOWN), MEMBER(texts));
LAYOUT(saved_scenes_layout, SavedScenes, ARRAY_MEMBER(all, STRUCT(saved_scene_layout)),
       MEMBER(last_number));

int32_t saved_scene_new_number(Session *session)
{
    SavedScenes *scenes = saved_scenes_of(session);
    return scenes->last_number = scenes->last_number % INT32_MAX + 1;
}

/* Returns whether it took the place of one. */
static bool keep(Session *session, const SaveRecord *record)
{
    SavedScenes *scenes = saved_scenes_of(session);
    SavedScene kept = {0};
    if (!record_is_blank(record))
        kept.record =
            ((SaveRecord *)shape_copy(&SAVE_RECORD_SHAPE, record, 1, pool_arena(&kept.texts)))
                ->scene;
    size_t index = 0;
    while (index < scenes->all.count &&
           !record_same_key(record,
                            &(SaveRecord){RECORD_SCENE, .scene = scenes->all.items[index].record}))
        index++;
    bool replaces = index < scenes->all.count;
    if (replaces) {
        pool_release(&scenes->all.items[index].texts);
        ARRAY_REMOVE(scenes->all, index);
    }
    if (kept.record.parts.count)
        ARRAY_PUSH(scenes->all, kept);
    return replaces;
}

void saved_scene_set(Session *session, SceneRecord record)
{
    SaveRecord saved = {RECORD_SCENE, .scene = record};
    if (keep(session, &saved) || record.parts.count)
        outbox_save(&session->outbox, &saved);
}

bool saved_scenes_restore(Session *session, const SaveRecord *record)
{
    if (record->type == RECORD_SCENE)
        keep(session, record);
    return record->type == RECORD_SCENE;
}

void saved_scenes_list(const Session *session, RecordArray *records)
{
    ARRAY_EACH (const SavedScene, scene, saved_scenes_of(session)->all)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_SCENE, .scene = scene->record});
}

int64_t script_fingerprint(Script script)
{
    uint64_t hash = 0;
    ARRAY_EACH (const Op, op, script)
        hash = hash_text(hash, op->source) | 1;
    return (int64_t)(hash & (((uint64_t)1 << 52) - 1)); /* so that any JSON tool keeps it whole */
}

/* A place while it is written down. */
typedef struct Writing {
    ARRAY(ScenePart) parts;
    TextBuffer text;
    Arena *arena;
} Writing;

static void end_part(Writing *writing, const char *test, bool held)
{
    ARRAY_PUSH(writing->parts,
               (ScenePart){test, held, arena_text(writing->arena, text_of(&writing->text))});
    writing->text.count = 0;
}

/* One part for each, in the order in which they would run. Nobody will see their text. */
static void write_scripts(Writing *writing, const Script *scripts, size_t count)
{
    while (count-- > 0) {
        ARRAY_EACH (const Op, op, scripts[count])
            if (op->source[0] == '|')
                text_append(&writing->text, op->source);
        if (writing->text.count)
            end_part(writing, NULL, false);
    }
}

/* What the script has set up for later, as the commands that would set it up again. */
static void write_prelude(Writing *writing, const Run *run)
{
    const Dialogue *dialogue = run->dialogue;
    for (int slot = 0; run->player && slot < SCRATCH_SLOTS; slot++)
        if (run->player->scratch[slot].number)
            text_append_format(&writing->text, "|setvar,%d,%d|", slot,
                               clamp_int(run->player->scratch[slot].number, -INT32_MAX, INT32_MAX));
    if (run->player && run->player->appear_point)
        text_append_format(&writing->text, "|appearpoint,%d|", run->player->appear_point);
    ARRAY_EACH (const Line, event, run->session->world->events)
        if (&event->script == dialogue->event)
            text_append_format(&writing->text, "|event,%s|", event->key);
    if (dialogue->warp.map)
        text_append(&writing->text, dialogue->warp.source);
    end_part(writing, NULL, false);
}

static void write_assumption(Writing *writing, const World *world, const Assumption *assumption)
{
    TextBuffer test = {0};
    bool whole = true;
    ARRAY_EACH (const Term, term, assumption->test) {
        whole &= !(term->reads & FACTS_UNSAVED);
        if (!assumption->op && !(term->reads & FACTS_UNSAVED))
            query_append_text(&test, &world->names, (Query){term, 1});
    }
    if (whole || (test.count && assumption->held)) {
        end_part(writing,
                 assumption->op ? assumption->op->source
                                : arena_text(writing->arena, text_of(&test)),
                 assumption->held);
        write_scripts(writing, assumption->otherwise.items, assumption->otherwise.count);
    }
    ARRAY_FREE(test);
}

static SceneRecord key_of(const Run *run)
{
    return (SceneRecord){run->player ? run->player->name : NULL, .number = run->dialogue->number};
}

void saved_scene_update(const Run *run)
{
    const Dialogue *dialogue = run->dialogue;
    if (!dialogue->scene.has_changed || !is_corrected(run->session, CORRECTION_SCENES))
        return;
    Writing writing = {.arena = &run->session->outbox.arena};
    write_prelude(&writing, run);
    write_scripts(&writing, &(Script){dialogue->asking, 1}, dialogue->wait == WAIT_CHOICE);
    write_scripts(&writing, dialogue->pending, dialogue->depth);
    ARRAY_EACH (const Assumption, assumption, dialogue->scene.assumptions)
        write_assumption(&writing, run->session->world, assumption);

    SceneRecord record = key_of(run);
    record.map = run->map->def->id;
    record.caller = dialogue->caller && dialogue->caller->def ? dialogue->caller->id : 0;
    record.claimed = dialogue->scene.claimed;
    record.leads = assumptions_lead(dialogue);
    record.origin = script_fingerprint(dialogue->scene.origin);
    record.parts.items = writing.parts.items;
    record.parts.count = writing.parts.count;
    saved_scene_set(run->session, record);
    if (run->player)
        run->player->unsaved = true;
    ARRAY_FREE(writing.parts);
    ARRAY_FREE(writing.text);
}

void saved_scene_end(const Run *run)
{
    if (run->dialogue->scene.has_changed)
        saved_scene_set(run->session, key_of(run));
}
