#include "server/sim/pickup/pickup.h"

#include "server/sim/grant.h"
#include "server/sim/player.h"

enum {
    REACH = BODY_RADIUS + ITEM_SIZE / 2,
    HELD_HEIGHT = UNIT * 9 / 4,
    RESCUE_FRAMES = 300,
    MONEY_HUD_FRAMES = 150,
};

static bool can_take(const Player *player, const Entity *entity)
{
    Vec3 offset = vec_sub(entity->position, player->body.position);
    return offset.y < BODY_HEIGHT && offset.y > -ITEM_SIZE &&
           vec_closer_than((Vec3){offset.x, 0, offset.z}, (Vec3){0}, REACH) &&
           insides_meet(entity->inside, player->body.inside) &&
           !(player_locks(player) & (LOCK_PAUSE | LOCK_MINIPAUSE));
}

/* Of those who touch the item, the nearest, and of those the lowest seat. */
static const Player *rightful_taker(const Entity *entity)
{
    const Player *taker = NULL;
    int64_t nearest = INT64_MAX;
    for (SeatSet left = entity->stage->seats; left;) {
        const Player *player = take_player(entity->stage->session, &left);
        int64_t distance = vec_length_squared(vec_sub(entity->position, player->body.position));
        if (distance < nearest && can_take(player, entity)) {
            nearest = distance;
            taker = player;
        }
    }
    return taker;
}

static void take_money(Player *player, Entity *entity)
{
    const PickupDef *what = &entity->item.what;
    Progress *progress = &player->session->progress;
    if (entity->def) {
        progress_set_regional_flag(progress, entity->stage->map->area, entity->def->regional_flag,
                                   true);
        progress_set_flag(progress, entity->def->activation_flag, true);
    }
    grant(player, (Grant){what->item, what->type, NO_SLOT, entity->id, "pickup"});
    player_show(player, "showmoney", MONEY_HUD_FRAMES, NULL);
    entity_cue(entity, "Money");
    entity_remove(entity);
}

static void claim(Player *player, Entity *entity)
{
    player->pickup = (Pickup){.entity = entity};
    item_claim(entity);
}

static bool has_room_for(const Player *player, ItemType type)
{
    Inventory *inventory = &player->session->inventory;
    return type == ITEM_BERRY ||
           !inventory_is_full(inventory, inventory_home(inventory, player->name, type));
}

static void touch_items(Player *player)
{
    const EntityArray *near = stage_near(player->stage, player->body.position, REACH);
    ARRAY_EACH (Entity *const, found, *near) {
        Entity *entity = *found;
        if (entity->behaviour != &ITEM_BEHAVIOUR || !item_is_collectable(entity) ||
            rightful_taker(entity) != player)
            continue;
        if (grant_is_money(entity->item.what.item, entity->item.what.type))
            take_money(player, entity);
        else if (has_room_for(player, entity->item.what.type))
            claim(player, entity);
    }
}

static void write_script(const Entity *entity, TextBuffer *script)
{
    const EntityDef *def = entity->def;
    ItemType type = entity->item.what.type;
    text_append(script, "|lockmovement||boxstyle,4||halfline||spd,0||anim,-1,4||center|"
                        "You found |string,1| |color,1||string,0||color,1|!"
                        "|stopskip||fwait,0.45||break|");
    if (def && type != ITEM_BERRY && def->activation_flag != NO_SLOT)
        text_append_format(script, "|flag,%d,true|", def->activation_flag);
    if (def && type != ITEM_BERRY && def->regional_flag != NO_SLOT)
        text_append_format(script, "|regionalflag,%d,true|", def->regional_flag);
    text_append_format(script, "|additemtoss,%d,var,0|", (int)type);
}

static void hold_up(Player *player)
{
    Entity *entity = player->pickup.entity;
    const PickupDef *what = &entity->item.what;
    entity->marks = MARK_HELD;
    entity_move(entity, vec_add(player->body.position, (Vec3){0, HELD_HEIGHT, 0}));
    entity_changed(entity);

    pickup_present(player, what->item, what->type);
    if (what->type == ITEM_BERRY)
        grant(player, (Grant){what->item, ITEM_BERRY, what->berry_slot, entity->id, "pickup"});

    TextBuffer script = {0};
    write_script(entity, &script);
    dialogue_start_text(player, text_of(&script), entity);
    ARRAY_FREE(script);
}

static bool is_waiting_to_land(const Player *player)
{
    return player->pickup.entity && !player->dialogue.open;
}

void pickup_step(Player *player)
{
    if (!player->pickup.entity)
        touch_items(player);
    if (!is_waiting_to_land(player))
        return;
    if (!player->body.grounded) {
        if (player->pickup.frames_in_air++ < RESCUE_FRAMES)
            return;
        player_respawn(player);
        player_cue(player, "DeathSmoke");
    }
    hold_up(player);
}

void pickup_hurry(Player *player)
{
    if (is_waiting_to_land(player))
        hold_up(player);
}

void pickup_add_or_toss(Player *player, const ItemDef *item, ItemType type)
{
    const Entity *entity = player->pickup.entity;
    if (type != ITEM_BERRY)
        grant(player, (Grant){item, type, NO_SLOT, entity ? entity->id : 0, "pickup"});
    dialogue_waive_confirm(player);
}

void pickup_finish(Player *player)
{
    Entity *entity = player->pickup.entity;
    if (!entity)
        return;
    entity_release(entity);
    entity_remove(entity);
    player->pickup = (Pickup){0};
}
