#include "server/sim/features/abilities/ability.h"

#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/core/player.h"
#include "server/sim/core/strike.h"

enum {
    TAP_LIMIT = 20, /* a press this long is no tap */
    WIND_UP_FRAMES = 12,
    FOLLOW_THROUGH_FRAMES = 15,
    COOLDOWN_FRAMES = 17,

    STRIKE_COOLDOWN_FRAMES = 30,
    STRIKE_DISTANCE = UNIT,
    STRIKE_DAMAGE = 1,
    STRIKE_WIDTH = 3 * UNIT / 2,
};

bool ability_is_ready(const Player *player)
{
    return !player_locks(player) && player->session->outbox.frame > player->ability.blocked_until;
}

static bool has_beemerang(const Session *session)
{
    const SpecialSlots *slots = &session->world->slots;
    return !progress_flag(&session->progress, slots->beemerang_withheld) ||
           progress_flag(&session->progress, slots->beemerang_granted);
}

void ability_command(Player *player, Command command)
{
    Ability *ability = &player->ability;
    if (command.buttons & BUTTON_THROW) {
        ability->tap_frames += ability->tap_frames < TAP_LIMIT;
        return;
    }
    bool tapped = ability->tap_frames > 0 && ability->tap_frames < TAP_LIMIT;
    ability->tap_frames = 0;
    if (tapped && player->body.grounded && ability_is_ready(player) &&
        has_beemerang(player->session) && !beemerang_of(player)) {
        ability->throwing = 1 + WIND_UP_FRAMES + FOLLOW_THROUGH_FRAMES; /* this frame counts too */
        player_cue(player, "throw");
    }
}

void ability_step(Player *player)
{
    Ability *ability = &player->ability;
    if (!ability->throwing)
        return;
    if (player_locks(player) & ~LOCK_ACTION)
        ability_cancel(player, true);
    else if (--ability->throwing == FOLLOW_THROUGH_FRAMES)
        beemerang_throw(player);
    else if (!ability->throwing)
        ability_block(player, COOLDOWN_FRAMES);
}

/* It goes only as far as the body itself could, so that no blow lands through a wall. */
Box ability_reach(const Player *player)
{
    const Body *body = &player->body;
    Hull hull = {{2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS}, STEP_HEIGHT, body->inside};
    Vec3 ahead = facing_vector(body->facing, STRIKE_DISTANCE);
    Vec3 centre = slide(&player->map->space, hull, body->position, ahead).position;
    return box_standing(centre, (Vec3){STRIKE_WIDTH, BODY_HEIGHT, STRIKE_WIDTH});
}

void ability_strike(Player *player, StrikeKind kind)
{
    if (kind < STRIKE_HORN || kind > STRIKE_ICE || !ability_is_ready(player))
        return;
    ability_block(player, STRIKE_COOLDOWN_FRAMES);
    map_announce(player->map, &(Event){EVENT_CUE, .cue = {.name = "strike",
                                                          .entity = seat_entity(player->seat),
                                                          .text = STRIKE_KIND_NAMES[kind]}});
    strike_box(player->map, ability_reach(player), player->body.inside,
               (Strike){.kind = kind, .player = player, .damage = STRIKE_DAMAGE});
}

void ability_cancel(Player *player, bool keep_beemerang)
{
    Entity *beemerang = beemerang_of(player);
    if (beemerang && !keep_beemerang)
        entity_remove(beemerang);
    player->ability.throwing = 0;
    ability_block(player, COOLDOWN_FRAMES);
}

void ability_block(Player *player, int32_t frames)
{
    int64_t until = player->session->outbox.frame + frames;
    if (until > player->ability.blocked_until)
        player->ability.blocked_until = until;
}
