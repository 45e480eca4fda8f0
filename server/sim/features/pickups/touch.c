/* Who takes which item, and the wait for them to land. */
#include "server/content/entities/item.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/features/pickups/ground.h"
#include "server/sim/features/pickups/pickup.h"
#include "server/sim/script/dialogue.h"

enum {
    CLEARING_RADIUS = 2 * UNIT,
    LEVEL_HEIGHT = BODY_HEIGHT, /* the farthest above or below that is_level_with allows */
    RESCUE_FRAMES = 300,
};

_Static_assert((int)ITEM_SIZE <= LEVEL_HEIGHT, "an item that is underfoot must be found");

/* Whether the item is between a player's feet and head, give or take `slack`. */
static bool is_level_with(const Entity *item, Vec3 feet, int32_t slack)
{
    int32_t above = item->position.y - feet.y;
    return above < BODY_HEIGHT + slack && above > -ITEM_SIZE - slack;
}

static bool is_money(const Entity *entity)
{
    return grant_is_money(item_state(entity)->what.item, item_state(entity)->what.type);
}

static bool touches(const Player *player, const Entity *entity)
{
    Vec3 offset = vec_sub(entity->position, player->body.position);
    return is_level_with(entity, player->body.position, 0) &&
           vec_closer_than((Vec3){offset.x, 0, offset.z}, (Vec3){0}, ITEM_REACH) &&
           insides_meet(entity->inside, player->body.inside);
}

static bool can_take(const Player *player, const Entity *entity)
{
    return touches(player, entity) && !(player_locks(player) & (LOCK_PAUSE | LOCK_MINIPAUSE)) &&
           (!pickup_of(player)->wary || is_money(entity));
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
    ground_take(player, entity);
    if (def)
        progress_set_regional_flag(progress, entity->map->def->area, def->regional_flag, true);
    if (def && as_pickup(def)->type != ITEM_BERRY)
        progress_set_flag(progress, def->activation_flag, true);
    if (entity != pickup_of(player)->entity || item_state(entity)->what.event == NO_EVENT)
        return;
    if (is_corrected(player->session, CORRECTION_SCENES)) { /* the scene's place has it */
        dialogue_queue_event(player, item_state(entity)->what.event);
        dialogue_of(player)->scene.has_changed = true;
        return;
    }
    pickup_of(player)->owed_event =
        lines_key(&player->session->world->events, item_state(entity)->what.event);
    player->unsaved = true;
}

/* Starts the event that a crash of the first release came before. */
static void resume(Player *player, const PlayerRecord *saved)
{
    const char *event = saved->owed_event;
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
    const PickupDef *what = &item_state(entity)->what;
    if (what->type != ITEM_STANDARD && is_corrected(player->session, CORRECTION_KEY_MONEY))
        player_interrupt(player, false);
    grant(player, (Grant){what->item, what->type, NO_SLOT, entity->id, "pickup", what->instance});
    item_cue_asset(player->map, seat_entity(player->seat), what->item, "pickup_sound");
    entity_cue(entity, "Money");
    entity_cue(entity, "BerryBounce");
    pickup_commit(player, entity);
    entity_remove(entity);
}

static void claim(Player *player, Entity *entity)
{
    *pickup_of(player) = (Pickup){pickup_of(player)->detector, .entity = entity};
    item_claim(entity);
    vitals_end_invincibility(player);
    player_interrupt(player, false);
}

/* Searching the grid each frame would be the dearest part of walking, so one wider search serves
 * until the player has left its middle or an item has moved. */
static bool is_in_clearing(Player *player)
{
    Clearing *clearing = &pickup_of(player)->clearing;
    Vec3 feet = player->body.position;
    if (clearing->visit == player->visit && clearing->item_moves == map_items(player->map)->moves &&
        vec_closer_than(feet, clearing->centre, CLEARING_RADIUS))
        return true;
    const EntityArray *near = map_near_level(player->map, feet, CLEARING_RADIUS + ITEM_REACH,
                                             LEVEL_HEIGHT + CLEARING_RADIUS);
    ARRAY_EACH (Entity *const, found, *near)
        if ((*found)->behaviour == &ITEM_BEHAVIOUR && is_level_with(*found, feet, CLEARING_RADIUS))
            return false;
    *clearing = (Clearing){feet, player->visit, map_items(player->map)->moves};
    return true;
}

/* At any height, so that it lasts while an item that was put back falls, or the player jumps. */
static bool is_by_an_item(const Player *player)
{
    Vec3 feet = player->body.position;
    const EntityArray *near = map_near(player->map, feet, ITEM_REACH);
    ARRAY_EACH (Entity *const, found, *near) {
        feet.y = (*found)->position.y;
        if ((*found)->behaviour == &ITEM_BEHAVIOUR &&
            vec_closer_than((*found)->position, feet, ITEM_REACH))
            return true;
    }
    return false;
}

static void touch_items(Player *player)
{
    if (pickup_of(player)->wary)
        pickup_of(player)->wary = is_by_an_item(player);
    if (is_in_clearing(player))
        return;
    const EntityArray *near =
        map_near_level(player->map, player->body.position, ITEM_REACH, LEVEL_HEIGHT);
    ARRAY_EACH (Entity *const, found, *near) {
        Entity *entity = *found;
        if (entity->behaviour != &ITEM_BEHAVIOUR || !item_is_collectable(entity) ||
            rightful_taker(entity) != player)
            continue;
        if (is_money(entity))
            take_money(player, entity);
        else
            claim(player, entity);
    }
}

static bool is_waiting_to_land(const Player *player)
{
    return pickup_of(player)->entity && !dialogue_of(player)->open;
}

static void step_pickup(Player *player)
{
    if (!pickup_of(player)->entity)
        touch_items(player);
    if (!is_waiting_to_land(player))
        return;
    if (!player->body.grounded) {
        if (pickup_of(player)->frames_in_air++ < RESCUE_FRAMES)
            return;
        player_respawn(player);
        player_cue(player, "DeathSmoke");
    }
    pickup_announce(player);
}

static void hurry(Player *player)
{
    if (is_waiting_to_land(player))
        pickup_announce(player);
}

static void finish(Player *player, Incident incident, int32_t amount)
{
    (void)amount;
    if (incident != INCIDENT_SCRIPT_ENDED)
        return;
    Entity *entity = pickup_of(player)->entity;
    bool stays = entity && entity_exists(entity) && item_state(entity)->what.type != ITEM_BERRY &&
                 is_corrected(player->session, CORRECTION_KEPT_ITEMS);
    if (stays)
        item_put_back(entity);
    else if (entity)
        entity_remove(entity);
    if (entity)
        entity_release(entity);
    player->unsaved |= pickup_of(player)->owed_event != NULL;
    *pickup_of(player) =
        (Pickup){.detector = pickup_of(player)->detector, .wary = stays || pickup_of(player)->wary};
}

static void step(Player *player)
{
    step_pickup(player);
    detector_step(player);
}

static void save(const Player *player, PlayerRecord *record)
{
    record->owed_event = pickup_of(player)->owed_event;
}

static int32_t locks(const Player *player)
{
    return pickup_of(player)->entity ? LOCK_ITEM_PICKED | LOCK_MINIPAUSE : 0;
}

static bool is_holding_up(const Player *player)
{
    return pickup_of(player)->entity && dialogue_of(player)->open;
}

/* clang-format off */
static LAYOUT(choice_layout, TossChoice, MEMBER(index), MEMBER(stack, SHAPED(&ITEM_STACK_SHAPE)));
static LAYOUT(map_items_layout, MapItems, MEMBER(moves, UNSHOWN));

static LAYOUT(pickup_layout, Pickup,
    MEMBER(detector.visit), MEMBER(detector.frames), MEMBER(clearing, UNSHOWN),
    MEMBER(entity, LINK(entity_name)), MEMBER(frames_in_air), MEMBER(drawn, DEFINITION(item_name)),
    MEMBER(offered, STRUCT(pickup_def_layout)), LIST_MEMBER(choices, STRUCT(choice_layout)),
    MEMBER(owed_event), MEMBER(wary), MEMBER(settled));
/* clang-format on */

Feature PICKUPS_FEATURE = {
    .parts =
        {[OF_SESSION] = ground_layout, [OF_MAP] = map_items_layout, [OF_PLAYER] = pickup_layout},
    .behaviours = BEHAVIOURS(&ITEM_BEHAVIOUR),
    .commands = GOODS_COMMANDS,
    .on = {.restore = ground_restore,
           .restored = ground_report_strays,
           .list = ground_list,
           .load_map = ground_load_map,
           .resume = resume,
           .save_player = save,
           .hurry = hurry,
           .step_player = step,
           .incident = finish,
           .locks = locks,
           .is_holding_up = is_holding_up},
};
