#include "server/sim/script/background.h"

#include "server/sim/core/layouts.h"
#include "server/sim/script/assumptions.h"
#include "server/sim/script/saved_scenes.h"

static LAYOUT(waiting_layout, Waiting, MEMBER(player, LINK(player_name)),
              MEMBER(dialogue, OWNED(dialogue_layout)));
LAYOUT(background_layout, Background, ARRAY_MEMBER(scripts, STRUCT(waiting_layout)));

static Background *background_of(const Map *map)
{
    return PART(map, OF_MAP, SCRIPT_FEATURE);
}

/* Returns whether it waits again. */
static bool go_on(Map *map, Waiting waiting)
{
    Run run = {map->session, map, waiting.player, waiting.dialogue};
    bool waits = dialogue_run(run);
    if (waits)
        saved_scene_update(&run);
    else
        saved_scene_end(&run);
    return waits;
}

static Dialogue dialogue_for(Script script, Map *map)
{
    return (Dialogue){.hurried = background_of(map)->scripts.count == MAX_BACKGROUND_SCRIPTS,
                      .number = saved_scene_new_number(map->session),
                      .scene.origin = script,
                      .depth = 1,
                      .pending = {script}};
}

static void start(Dialogue dialogue, Map *map, Player *player)
{
    if (!go_on(map, (Waiting){player, &dialogue})) {
        layout_release(dialogue_layout(NULL), &dialogue);
        return;
    }
    Waiting waiting = {player, NEW(Dialogue)};
    *waiting.dialogue = dialogue;
    ARRAY_PUSH(background_of(map)->scripts, waiting);
}

void script_run_at_once(Script script, Map *map, Player *player)
{
    start(dialogue_for(script, map), map, player);
}

void script_run_claimed(Script script, Map *map, Query reason)
{
    Dialogue dialogue = dialogue_for(script, map);
    dialogue.scene.claimed = dialogue.scene.has_changed = true;
    Run run = {map->session, map, NULL, &dialogue};
    ARRAY_EACH (const Term, term, reason)
        if (!(term->reads & FACTS_UNSAVED))
            assume_opening(&run, (Query){term, 1}, true, (Script){0});
    start(dialogue, map, NULL);
}

/* Returns whether it has ended, and is gone from the list. */
static bool resume(Map *map, size_t index, bool hurried)
{
    Waiting waiting = background_of(map)->scripts.items[index];
    waiting.dialogue->hurried = hurried;
    waiting.dialogue->frames_left = waiting.dialogue->steps = 0;
    if (go_on(map, waiting))
        return false;
    layout_free(dialogue_layout(NULL), waiting.dialogue);
    ARRAY_REMOVE(background_of(map)->scripts, index);
    return true;
}

bool background_is_waiting(const Map *map, int32_t number)
{
    ARRAY_EACH (const Waiting, waiting, background_of(map)->scripts)
        if (waiting->dialogue->number == number)
            return true;
    return false;
}

void background_step(Map *map)
{
    Background *background = background_of(map);
    for (size_t i = 0; i < background->scripts.count;)
        i += --background->scripts.items[i].dialogue->frames_left > 0 || !resume(map, i, false);
}

void background_finish_map(Map *map)
{
    while (background_of(map)->scripts.count)
        resume(map, 0, true);
}

void background_finish_player(Player *player)
{
    Background *background = background_of(player->map);
    for (size_t i = 0; i < background->scripts.count;)
        i += background->scripts.items[i].player != player || !resume(player->map, i, true);
}
