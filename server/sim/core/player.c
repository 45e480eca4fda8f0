#include "server/sim/core/player.h"

int32_t player_rule_locks(const Player *player)
{
    int32_t locks = player->paused ? LOCK_PAUSE : 0;
    EACH_FEATURE (feature, player->session, locks)
        locks |= feature->on.locks(player);
    return locks;
}

int32_t player_locks(const Player *player)
{
    return player_rule_locks(player) | (player->body.mode == BODY_STEERED ? 0 : LOCK_MINIPAUSE);
}

Body player_body(const Player *player)
{
    Body body = player->body;
    body.locks = player_rule_locks(player);
    return body;
}

Pose player_pose(const Player *player)
{
    const Body *body = &player->body;
    EACH_FEATURE (feature, player->session, is_holding_up)
        if (feature->on.is_holding_up(player))
            return POSE_ITEM_GET;
    if (!body->grounded)
        return body->rise > 0 || body->mode == BODY_FLYING ? POSE_RISE : POSE_FALL;
    bool steering = (body->stick_x || body->stick_z) && !player_locks(player);
    return steering || body->mode == BODY_GUIDED ? POSE_WALK : POSE_IDLE;
}

PlayerRecord player_record(const Player *player)
{
    PlayerRecord record = {.name = player->name,
                           .map = player->map->def->id,
                           .position = end_of_move(&player->body),
                           .inside = player->body.inside,
                           .respawn = player->respawn,
                           .entrance = player->entrance};
    CALL_FEATURES(player->session, save_player, player, &record);
    return record;
}

void player_undergo(Player *player, Incident incident, int32_t amount)
{
    CALL_FEATURES(player->session, incident, player, incident, amount);
}

bool player_is_ready(const Player *player)
{
    return !player_locks(player) && player->session->outbox.frame > player->blocked_until;
}

void player_block(Player *player, int32_t frames)
{
    int64_t until = player->session->outbox.frame + frames;
    if (until > player->blocked_until)
        player->blocked_until = until;
}

void player_interrupt(Player *player, bool keep_missile)
{
    player_undergo(player, keep_missile ? INCIDENT_JOLTED : INCIDENT_INTERRUPTED, 0);
    player_block(player, ABILITY_COOLDOWN_FRAMES);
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
    player_tell(player,
                &(Event){EVENT_CUE, .cue = {cue, seat_entity(player->seat), value, .text = text}});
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
