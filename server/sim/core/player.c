#include "server/sim/core/player.h"

#include "server/sim/core/interact.h"
#include "server/sim/features/actors/scan.h"
#include "server/sim/features/items/requests.h"
#include "server/sim/features/springs/spring.h"

/* Leaves out the body's own lock, whose end a predicting client works out for itself. */
static int32_t locks_of_the_rules(const Player *player)
{
    int32_t locks = 0;
    if (player->pickup.entity)
        locks |= LOCK_ITEM_PICKED | LOCK_MINIPAUSE;
    if (player->dialogue.open)
        locks |= LOCK_MESSAGE | LOCK_MINIPAUSE;
    if (player->dialogue.in_event)
        locks |= LOCK_IN_EVENT;
    if (player->ability.throwing)
        locks |= LOCK_ACTION;
    if (player->travel.phase != TRAVEL_NONE)
        locks |= LOCK_MINIPAUSE;
    if (player->paused)
        locks |= LOCK_PAUSE;
    return locks;
}

int32_t player_locks(const Player *player)
{
    Body body = player_body(player);
    return body_locks(&body);
}

Body player_body(const Player *player)
{
    Body body = player->body;
    body.locks = locks_of_the_rules(player);
    return body;
}

Pose player_pose(const Player *player)
{
    const Body *body = &player->body;
    if (player->dialogue.open && (player->pickup.entity || player->dialogue.holding_up))
        return POSE_ITEM_GET;
    if (!body->grounded)
        return body->rise > 0 || body->mode == BODY_FLYING ? POSE_RISE : POSE_FALL;
    bool steering = (body->stick_x || body->stick_z) && !player_locks(player);
    return steering || body->mode == BODY_GUIDED ? POSE_WALK : POSE_IDLE;
}

static bool has_fallen_out(const Player *player)
{
    return player->body.position.y < player->map->def->y_limit &&
           player->body.mode != BODY_FLYING && player->travel.phase != TRAVEL_RESPAWNING;
}

void player_command(Player *player, Command command)
{
    player->body.locks = locks_of_the_rules(player);
    BodyStep step = body_step(&player->body, command, &player->map->space);
    if (step.spring)
        spring_launched(map_entity(player->map, step.spring->entity), player, step.sprung_at);
    ability_command(player, command);
    if ((step.pressed & BUTTON_INTERACT) && !player_locks(player))
        companion_notice(player, PROC_INTERACT, 0);
    if (step.pressed & BUTTON_INTERACT)
        interact(player);
    if (has_fallen_out(player))
        travel_respawn(player);
}

void player_request(Player *player, const Request *request)
{
    switch (request->type) {
    case REQUEST_CONFIRM:
    case REQUEST_CHOOSE:
    case REQUEST_CANCEL:
        dialogue_answer(player, request);
        break;
    case REQUEST_STRIKE:
        ability_strike(player, request->strike);
        break;
    case REQUEST_PAUSE:
        if (request->pause && !player->paused)
            ability_cancel(player, false);
        player->paused = request->pause;
        break;
    case REQUEST_CHAT:
        chat_say(player, request->chat);
        break;
    case REQUEST_SCAN:
        scan(player);
        break;
    case REQUEST_SYNC:
        outbox_announce_last(&player->session->outbox, seat_bit(player->seat),
                             &(Event){EVENT_SYNCED, .synced = request->sync});
        break;
    default:
        item_request(player, request);
        break;
    }
}

void player_step(Player *player)
{
    travel_step(player);
    ability_step(player);
    pickup_step(player);
    detector_step(player);
    if (player->opened.entity || player->opened.bag)
        opened_check(player);
    if (player->companion)
        companion_step(player->companion);
}

void player_tell(const Player *player, const Event *event)
{
    outbox_announce(&player->session->outbox, seat_bit(player->seat), event);
}

void player_decline(const Player *player, RequestType request, const char *reason, const char *text)
{
    player_tell(player, &(Event){EVENT_DECLINED,
                                 .declined = {REQUEST_SHAPE.cases[request].name, reason, text}});
}

void player_show(const Player *player, const char *cue, int32_t value, const char *text)
{
    player_tell(player, &(Event){EVENT_CUE, .cue = {cue, seat_entity(player->seat), value, text}});
}

void player_cue(const Player *player, const char *cue)
{
    map_announce(player->map,
                 &(Event){EVENT_CUE, .cue = {.name = cue, .entity = seat_entity(player->seat)}});
}

void player_cue_item(const Player *player, const char *cue, const ItemDef *item)
{
    map_announce(player->map, &(Event){EVENT_CUE, .cue = {cue, seat_entity(player->seat),
                                                          .text = item->info.id}});
}
