#include "server/sim/features/actors/area_events.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/existence.h"
#include "server/sim/core/player.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/actors/tables.h"
#include "server/sim/features/rooms/rooms.h"
#include "server/sim/script/dialogue.h"

enum EventIf {
    IF_ANYWHERE,
    IF_PRESSED,
    IF_IN_RANGE,
    IF_ENTERING_ROOM,
    IF_ENTERING_RANGE,
    IF_IN_RANGE_REPEATEDLY,
    IF_IN_SPHERE,
};

/* Between repeats, so that the player can walk away. */
enum { REST_FRAMES = FRAMES_PER_SECOND };

static bool is_in_range(const AreaEventDef *def, const Player *player)
{
    Vec3 point = player->body.position;
    if (def->trigger != IF_IN_SPHERE)
        point.y = def->position.y;
    return def->trigger == IF_ANYWHERE || vec_closer_than(point, def->position, def->radius);
}

/* The living actor that the event names. One whose event_set_no is another event's does not
 * count, but 0 fits any, as real tables need. */
static Entity *character_of(const Map *map, const AreaEventDef *def)
{
    const MapTables *tables = &map->def->tables;
    for (size_t i = tables->first_actor; i < tables->first_actor + tables->actor_count; i++) {
        const ActorDef *actor = as_actor(&map->def->entities.items[i]);
        if (entity_exists(&map->placed.items[i]) &&
            text_equal_loosely(actor->kind->id, def->character) &&
            (actor->event_set == 0 || actor->event_set == def->event))
            return &map->placed.items[i];
    }
    return NULL;
}

static bool fire(Player *player, const AreaEventDef *def, AreaEventState *state)
{
    Map *map = player->map;
    if (state->lacks_character || player_locks(player) || !row_gate_is_open(map, &def->gate) ||
        (def->max_times && state->times >= def->max_times))
        return false;
    const Script *script = lines_numbered(&player->session->world->events, def->event);
    if (!script)
        return false;
    Entity *character = def->character ? character_of(map, def) : NULL;
    state->lacks_character = def->character && !character;
    if (state->lacks_character)
        return false;
    state->times += state->times < INT32_MAX;
    state->served |= seat_bit(player->seat);
    state->rested_at = player->session->outbox.frame + REST_FRAMES;
    variable_set_number(player, 0, def->parameter);
    dialogue_start_event(player, *script, character);
    return true;
}

static bool is_due(const Player *player, const AreaEventDef *def, AreaEventState *state)
{
    SeatSet seat = seat_bit(player->seat);
    bool in_range = is_in_range(def, player);
    if (!in_range)
        state->served &= ~seat;
    if (def->trigger == IF_ENTERING_ROOM) {
        bool inside = room_holds(player->map, def->room, player);
        bool arriving = inside && in_range && !(state->served & seat) &&
                        ((state->arriving & seat) || !(state->in_room & seat));
        state->in_room = inside ? state->in_room | seat : state->in_room & ~seat;
        state->arriving = arriving ? state->arriving | seat : state->arriving & ~seat;
        state->served &= inside ? EVERY_SEAT : ~seat;
        return arriving;
    }
    if (def->trigger == IF_ANYWHERE || def->trigger == IF_IN_RANGE_REPEATEDLY) {
        int64_t frame = player->session->outbox.frame;
        if (dialogue_of(player)->open && (state->served & seat))
            state->rested_at = frame + REST_FRAMES;
        return in_range && (!(state->served & seat) || frame >= state->rested_at);
    }
    return in_range && def->trigger != IF_PRESSED && !(state->served & seat);
}

void area_event_step(Map *map, const AreaEventDef *def, AreaEventState *state)
{
    state->served &= map->seats;
    state->in_room &= map->seats;
    state->arriving &= map->seats;
    for (SeatSet left = map->seats; left;) {
        Player *player = take_player(map->session, &left);
        if (!is_due(player, def, state) || fire(player, def, state))
            continue;
        /* Only the entry itself sets this kind off, not the flags changing afterwards. */
        if (def->trigger == IF_ENTERING_RANGE && !player_locks(player))
            state->served |= seat_bit(player->seat);
    }
}

bool area_events_interact(Player *player)
{
    Map *map = player->map;
    for (size_t i = 0; i < map->def->tables.events.count; i++) {
        const AreaEventDef *def = &map->def->tables.events.items[i];
        if (def->trigger == IF_PRESSED && is_in_range(def, player) &&
            fire(player, def, &tables_of(map)->events.items[i]))
            return true;
    }
    return false;
}
