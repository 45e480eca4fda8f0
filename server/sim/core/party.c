#include "server/sim/core/party.h"

#include "server/sim/core/layouts.h"
#include "server/sim/core/player.h"
#include "server/sim/core/teleport.h"
#include "server/sim/core/view.h"

PlayerRecord *party_member(const Session *session, const char *name)
{
    ARRAY_EACH (PlayerRecord, member, session->members)
        if (text_equal(member->name, name))
            return member;
    return NULL;
}

static PlayerRecord at_start(Session *session, const char *name, int32_t *facing)
{
    AppearPoint point = place_start_point(session);
    Vec3 start = point.position;
    *facing = point.facing;
    return (PlayerRecord){
        name, session->world->start_map->id, start, INSIDE_OUTDOORS, start, .entrance = start};
}

static PlayerRecord somewhere_safe(Session *session, PlayerRecord saved, const MapDef *map)
{
    Place place = {map, saved.position, saved.inside};
    if (!is_corrected(session, CORRECTION_SAFE_PLACES) || place_is_bearable(session, place) ||
        !place_rescue(session, &saved, &place))
        return saved;
    if (place.map != map ||
        !place_is_bearable(session, (Place){map, saved.entrance, INSIDE_OUTDOORS}))
        saved.entrance = place.feet;
    saved.map = place.map->id;
    saved.position = saved.respawn = place.feet;
    saved.inside = place.inside;
    return saved;
}

/* Where the player resumes. Only the start has a `facing`. */
static PlayerRecord resume_point(Session *session, const char *name, int32_t *facing)
{
    const PlayerRecord *saved = party_member(session, name);
    if (!saved) {
        PlayerRecord newcomer = {.name = arena_text(pool_arena(&session->texts), name)};
        ARRAY_PUSH(session->members, newcomer);
        return at_start(session, newcomer.name, facing);
    }
    if (!saved->map) /* imported, and yet to play */
        return at_start(session, saved->name, facing);
    const MapDef *map = world_map(session->world, saved->map);
    if (map)
        return somewhere_safe(session, *saved, map);
    outbox_warn(&session->outbox,
                "%s was saved on the map \"%s\", which the world does not define; "
                "they begin at the start",
                name, saved->map);
    return at_start(session, saved->name, facing);
}

static Event membership(EventType type, const Player *player)
{
    return (Event){type, .member = {player->name, seat_entity(player->seat)}};
}

static void introduce_to_party(const Player *player)
{
    Session *session = player->session;
    for (SeatSet left = session->seated; left;) {
        Event partner = membership(EVENT_PLAYER_JOINED, take_player(session, &left));
        player_tell(player, &partner);
    }
    Event arrival = membership(EVENT_PLAYER_JOINED, player);
    outbox_announce(&session->outbox, session->seated, &arrival);
}

void party_join(Session *session, int seat, const char *name)
{
    party_resume(session, seat, name, 0);
}

void party_resume(Session *session, int seat, const char *name, int32_t visit)
{
    int32_t facing = 0;
    PlayerRecord saved = resume_point(session, name, &facing);
    Player *player = NEW(Player);
    *player = (Player){.session = session,
                       .parts = features_new_parts(session, OF_PLAYER),
                       .seat = seat,
                       .name = saved.name,
                       .visit = visit,
                       .respawn = saved.respawn,
                       .entrance = saved.entrance};
    player->body.facing = facing;
    session->seats[seat] = player;
    CALL_FEATURES(session, load_player, player, &saved);

    view_send_catalogue(player);
    CALL_FEATURES(session, greet, player);
    view_send_save(player);
    if (!visit)
        introduce_to_party(player);
    session->seated |= seat_bit(seat);
    player_enter_map(player,
                     (Place){world_map(session->world, saved.map), saved.position, saved.inside});
    saved = *party_member(session, name);
    CALL_FEATURES(session, joined, player, &saved);
    CALL_FEATURES(session, resume, player, &saved);
}

void party_settle(Player *player)
{
    CALL_FEATURES(player->session, hurry, player);
    CALL_FEATURES(player->session, settle, player);
}

void party_leave(Player *player)
{
    Session *session = player->session;
    party_settle(player);
    party_save_player(player);
    player_leave_map(player);

    session->seated &= ~seat_bit(player->seat);
    session->seats[player->seat] = NULL;
    outbox_forget_seat(&session->outbox, player->seat);
    Event departure = membership(EVENT_PLAYER_LEFT, player);
    outbox_announce(&session->outbox, session->seated, &departure);
    layout_free(player_layout(NULL), player);
}

void party_save_player(Player *player)
{
    SaveRecord now = {RECORD_PLAYER, .player = player_record(player)};
    PlayerRecord *member = party_member(player->session, player->name);
    if (!shape_equal(&SAVE_RECORD_SHAPE, &now, &(SaveRecord){RECORD_PLAYER, .player = *member}))
        outbox_save(&player->session->outbox, &now);
    *member = now.player;
    player->unsaved = false;
}
