/* What a player does besides moving: throwing the beemerang and striking. */
#include "server/sim/core/entity.h"
#include "server/sim/core/player.h"
#include "server/sim/core/query.h"
#include "server/sim/core/strike.h"
#include "server/sim/features/abilities/beemerang.h"

enum {
    TAP_LIMIT = 20, /* a press this long is no tap */
    WIND_UP_FRAMES = 12,
    FOLLOW_THROUGH_FRAMES = 15,

    STRIKE_COOLDOWN_FRAMES = 30,
    STRIKE_DAMAGE = 1,
};

static bool has_beemerang(const Session *session)
{
    const SpecialSlots *slots = &session->world->slots;
    return !progress_flag(&session->progress, slots->beemerang_withheld) ||
           progress_flag(&session->progress, slots->beemerang_granted);
}

static bool is_able(const Player *player, StrikeKind kind)
{
    const AbilityDef *ability = &player->session->world->player.abilities[kind];
    return !ability->withheld && query_holds(&ability->needs, player->map, player);
}

static void watch_throw_button(Player *player, Command command)
{
    Ability *ability = ability_of(player);
    if (command.buttons & BUTTON_THROW) {
        ability->tap_frames += ability->tap_frames < TAP_LIMIT;
        return;
    }
    bool tapped = ability->tap_frames > 0 && ability->tap_frames < TAP_LIMIT;
    ability->tap_frames = 0;
    if (tapped && player->body.grounded && player_is_ready(player) &&
        has_beemerang(player->session) && !beemerang_of(player) &&
        is_able(player, STRIKE_BEEMERANG)) {
        ability->throwing = 1 + WIND_UP_FRAMES + FOLLOW_THROUGH_FRAMES; /* this frame counts too */
        player_cue(player, "throw");
    }
}

static void step_throw(Player *player)
{
    Ability *ability = ability_of(player);
    if (!ability->throwing)
        return;
    if (player_locks(player) & ~LOCK_ACTION)
        player_interrupt(player, true);
    else if (--ability->throwing == FOLLOW_THROUGH_FRAMES)
        beemerang_throw(player);
    else if (!ability->throwing)
        player_block(player, ABILITY_COOLDOWN_FRAMES);
}

static void strike(Player *player, const Request *request)
{
    StrikeKind kind = request->strike;
    if (request->type != REQUEST_STRIKE || kind < STRIKE_HORN || kind > STRIKE_ICE ||
        !player_is_ready(player) || !is_able(player, kind))
        return;
    player_block(player, STRIKE_COOLDOWN_FRAMES);
    map_announce(player->map, &(Event){EVENT_CUE, .cue = {.name = "strike",
                                                          .entity = seat_entity(player->seat),
                                                          .text = STRIKE_KIND_NAMES[kind]}});
    strike_box(player->map, strike_reach(player), player->body.inside,
               (Strike){.kind = kind, .player = player, .damage = STRIKE_DAMAGE});
}

static void undergo(Player *player, Incident incident, int32_t amount)
{
    (void)amount;
    Entity *beemerang = incident == INCIDENT_INTERRUPTED ? beemerang_of(player) : NULL;
    if (beemerang)
        entity_remove(beemerang);
    if (incident == INCIDENT_INTERRUPTED || incident == INCIDENT_JOLTED)
        ability_of(player)->throwing = 0;
}

static int32_t locks(const Player *player)
{
    return ability_of(player)->throwing ? LOCK_ACTION : 0;
}

static LAYOUT(ability_layout, Ability, MEMBER(tap_frames), MEMBER(throwing), MEMBER(beemerang));

Feature ABILITIES_FEATURE = {
    .parts[OF_PLAYER] = ability_layout,
    .on = {.command = watch_throw_button,
           .step_player = step_throw,
           .request = strike,
           .incident = undergo,
           .locks = locks},
};
