/* Who takes which item, and the wait for them to land. */
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/features/abilities/ability.h"

enum {
    CLEARING_RADIUS = 2 * UNIT,
    REACH = BODY_RADIUS + ITEM_SIZE / 2,
    RESCUE_FRAMES = 300,
};

/* Whether the item is between a player's feet and head, give or take `slack`. */
static bool is_level_with(const Entity *item, Vec3 feet, int32_t slack)
{
    int32_t above = item->position.y - feet.y;
    return above < BODY_HEIGHT + slack && above > -ITEM_SIZE - slack;
}

static bool can_take(const Player *player, const Entity *entity)
{
    Vec3 offset = vec_sub(entity->position, player->body.position);
    return is_level_with(entity, player->body.position, 0) &&
           vec_closer_than((Vec3){offset.x, 0, offset.z}, (Vec3){0}, REACH) &&
           insides_meet(entity->inside, player->body.inside) &&
           !(player_locks(player) & (LOCK_PAUSE | LOCK_MINIPAUSE));
}

/* Of those who touch the item, the nearest, and of those the lowest seat. */
static const Player *rightful_taker(const Entity *entity)
{
    const Player *taker = NULL;
    int64_t nearest = INT64_MAX;
    for (SeatSet left = entity->map->seats; left;) {
        const Player *player = take_player(entity->map->session, &left);
        int64_t distance = vec_length_squared(vec_sub(entity->position, player->body.position));
        if (distance < nearest && can_take(player, entity)) {
            nearest = distance;
            taker = player;
        }
    }
    return taker;
}

void pickup_commit(Player *player, const Entity *entity)
{
    Progress *progress = &entity->map->session->progress;
    const EntityDef *def = entity->def;
    if (def)
        progress_set_regional_flag(progress, entity->map->def->area, def->regional_flag, true);
    if (def && def->pickup.type != ITEM_BERRY)
        progress_set_flag(progress, def->activation_flag, true);
    if (entity != player->pickup.entity || entity->item.what.event == NO_EVENT)
        return;
    player->pickup.owed_event = lines_key(&player->session->world->events, entity->item.what.event);
    player->unsaved = true;
}

void pickup_resume(Player *player, const char *event)
{
    const Script *script = event ? lines_named(&player->session->world->events, event) : NULL;
    if (script)
        dialogue_start_event(player, *script, NULL);
    else if (event)
        outbox_warn(&player->session->outbox,
                    "%s was owed the event %s, which the world does not define",
                    text_quote(player->name).text, event);
}

static void take_money(Player *player, Entity *entity)
{
    const PickupDef *what = &entity->item.what;
    if (what->type != ITEM_STANDARD && is_corrected(player->session, CORRECTION_KEY_MONEY))
        ability_cancel(player, false);
    grant(player, (Grant){what->item, what->type, NO_SLOT, entity->id, "pickup", what->instance});
    item_cue_asset(player->map, seat_entity(player->seat), what->item, "pickup_sound");
    entity_cue(entity, "Money");
    entity_cue(entity, "BerryBounce");
    pickup_commit(player, entity);
    entity_remove(entity);
}

static void claim(Player *player, Entity *entity)
{
    player->pickup = (Pickup){.entity = entity};
    item_claim(entity);
    vitals_end_invincibility(player);
    ability_cancel(player, false);
}

/* Searching the grid each frame would be the dearest part of walking, so one wider search serves
 * until the player has left its middle or an item has moved. */
static bool is_in_clearing(Player *player)
{
    Clearing *clearing = &player->pickup.clearing;
    Vec3 feet = player->body.position;
    if (clearing->visit == player->visit && clearing->item_moves == player->map->item_moves &&
        vec_closer_than(feet, clearing->centre, CLEARING_RADIUS))
        return true;
    const EntityArray *near = map_near(player->map, feet, CLEARING_RADIUS + REACH);
    ARRAY_EACH (Entity *const, found, *near)
        if ((*found)->behaviour == &ITEM_BEHAVIOUR && is_level_with(*found, feet, CLEARING_RADIUS))
            return false;
    *clearing = (Clearing){feet, player->visit, player->map->item_moves};
    return true;
}

static void touch_items(Player *player)
{
    if (is_in_clearing(player))
        return;
    const EntityArray *near = map_near(player->map, player->body.position, REACH);
    ARRAY_EACH (Entity *const, found, *near) {
        Entity *entity = *found;
        if (entity->behaviour != &ITEM_BEHAVIOUR || !item_is_collectable(entity) ||
            rightful_taker(entity) != player)
            continue;
        if (grant_is_money(entity->item.what.item, entity->item.what.type))
            take_money(player, entity);
        else
            claim(player, entity);
    }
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
        travel_respawn(player);
        player_cue(player, "DeathSmoke");
    }
    pickup_announce(player);
}

void pickup_hurry(Player *player)
{
    if (is_waiting_to_land(player))
        pickup_announce(player);
}

void pickup_finish(Player *player)
{
    /* An item whose script was stopped short goes without its flags, so it is back with the map. */
    Entity *entity = player->pickup.entity;
    if (entity) {
        entity_release(entity);
        entity_remove(entity);
    }
    player->unsaved |= player->pickup.owed_event != NULL;
    player->pickup = (Pickup){0};
}
