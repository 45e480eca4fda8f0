/* Holding an item up, and the dialogue that announces it. */
#include <string.h>

#include "server/sim/core/entity.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/pickups/mystery.h"
#include "server/sim/features/pickups/pickup.h"
#include "server/sim/script/dialogue.h"

enum { MEDAL_TUTORIAL_LINE = -32, BERRY_TUTORIAL_LINE = -88 };

static const struct {
    const char *sound, *backing;
} FANFARES[] = {
    [ITEM_STANDARD] = {"ItemGet0", "#00b2b2"},
    [ITEM_KEY] = {"ItemGet1", "#ff4c66"},
    [ITEM_MEDAL] = {"ItemGet2", "#ff7f00"},
    [ITEM_BERRY] = {"ItemGet3", "#00ffff"},
};

/* A medal is announced as one, unless its name already ends by saying so. */
static const char *announced_name(Arena *arena, const ItemDef *item, ItemType type)
{
    const char *name = item->info.name;
    const char *space = strrchr(name, ' ');
    if (type != ITEM_MEDAL || text_equal_loosely(space ? space : name, "medal"))
        return name;
    return arena_format(arena, "%s Medal", name);
}

void pickup_present(Player *player, const ItemDef *item, ItemType type)
{
    variable_set_item(player, 0, item);
    variable_set_text(player, 0, announced_name(&player->session->outbox.arena, item, type));
    variable_set_text(player, 1, item->article);
    map_announce(player->map, &(Event){EVENT_CUE, .cue = {"backing", seat_entity(player->seat), 0,
                                                          .text = FANFARES[type].backing}});
    if (type != ITEM_BERRY)
        player_show(player, "description", 0, item->info.description);
    player_cue(player, FANFARES[type].sound);
}

static void append_tutorial(TextBuffer *script, const Session *session, int32_t flag, int line)
{
    if (flag != NO_SLOT && !progress_flag(&session->progress, flag))
        text_append_format(script,
                           "|flag,%d,true||tail,null||center,true||destroydescbox|"
                           "|goto,%d,break,end|",
                           flag, line);
}

/* The item's flags and event are not in it: `additemtoss` sees to them, so that they are saved with
 * the grant even when a full bag puts a wait in between. */
static void write_script(TextBuffer *script, const Session *session, ItemType type)
{
    const SpecialSlots *slots = &session->world->slots;
    text_append_format(script,
                       "|lockmovement||boxstyle,4||halfline||spd,0||anim,-1,4||center|"
                       "You found |string,1| |color,1||string,0||color,1|!"
                       "|stopskip||fwait,0.45||break||additemtoss,%d,var,0|",
                       (int)type);
    if (type == ITEM_MEDAL)
        append_tutorial(script, session, slots->medal_tutorial, MEDAL_TUTORIAL_LINE);
    if (type == ITEM_BERRY)
        append_tutorial(script, session, slots->berry_tutorial, BERRY_TUTORIAL_LINE);
}

void pickup_announce(Player *player)
{
    Session *session = player->session;
    Entity *entity = pickup_of(player)->entity;
    PickupDef *what = &item_state(entity)->what;
    if (what->type == ITEM_MEDAL && mystery_replaces(session, what->item))
        pickup_of(player)->drawn = mystery_peek(session);
    if (pickup_of(player)->drawn)
        what->item = pickup_of(player)->drawn;

    entity->marks = MARK_HELD;
    item_move(entity, vec_add(player->body.position, (Vec3){0, HELD_HEIGHT, 0}));
    entity_changed(entity);
    if (what->type == ITEM_BERRY) {
        grant(player,
              (Grant){what->item, ITEM_BERRY, what->berry_slot, entity->id, .reason = "pickup"});
        pickup_commit(player, entity);
    }
    pickup_present(player, what->item, what->type);

    TextBuffer script = {0};
    write_script(&script, session, what->type);
    dialogue_start_text(player, text_of(&script), entity);
    ARRAY_FREE(script);
}
