#include "server/sim/digest.h"

#include <inttypes.h>

#include "base/hash.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/player.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/session.h"

/* A summary of the state. The first recordings hashed just this, so it never changes. */
typedef struct PlayerState {
    int32_t seat;
    const char *name, *map;
    Body body;
    Vitals vitals;
} PlayerState;

typedef struct EntityState {
    int32_t id;
    EntityKind kind;
    Vec3 position;
    int32_t facing, pose, marks, inside;
    bool awake, unseen;
} EntityState;

typedef struct MapState {
    const char *id;
    LIST(EntityState) entities;
} MapState;

typedef struct SessionState {
    int64_t frame;
    const char *generator;
    SaveRecords save;
    LIST(PlayerState) players;
    LIST(MapState) maps;
} SessionState;

/* clang-format off */
#define BODY(member, ...) FIELD(PlayerState, body.member, #member, __VA_ARGS__)
#define VITAL(member, ...) FIELD(PlayerState, vitals.member, #member, __VA_ARGS__)
static const Shape PLAYER_SHAPE = {.size = sizeof(PlayerState), .fields = FIELDS(
    FIELD(PlayerState, seat, "seat", FIELD_INT),
    FIELD(PlayerState, name, "name", FIELD_TEXT),
    FIELD(PlayerState, map, "map", FIELD_TEXT),
    BODY(position, FIELD_VEC),
    BODY(facing, FIELD_INT),
    BODY(locks, FIELD_INT),
    BODY(inside, FIELD_INT),
    BODY(grounded, FIELD_INT),
    BODY(rise, FIELD_INT, .optional = true),
    BODY(stick_x, FIELD_INT, .optional = true),
    BODY(stick_z, FIELD_INT, .optional = true),
    BODY(buttons, FIELD_INT, .optional = true),
    BODY(air_frames, FIELD_INT, .optional = true),
    BODY(jump_cooldown, FIELD_INT, .optional = true),
    BODY(spring_cooldown, FIELD_INT, .optional = true),
    BODY(mode, FIELD_INT, .optional = true),
    BODY(clock, FIELD_INT, .optional = true),
    BODY(from, FIELD_VEC, .optional = true),
    BODY(to, FIELD_VEC, .optional = true),
    BODY(arc, FIELD_INT, .optional = true),
    BODY(multiplier, FIELD_INT, .optional = true),
    VITAL(health, FIELD_INT),
    VITAL(invincible_until, FIELD_LONG, .optional = true),
    VITAL(rested_at, FIELD_LONG, .optional = true))};

static const Shape ENTITY_SHAPE = {.size = sizeof(EntityState), .fields = FIELDS(
    FIELD(EntityState, id, "id", FIELD_INT),
    FIELD(EntityState, kind, "kind", FIELD_ENUM, .names = ENTITY_KIND_NAMES),
    FIELD(EntityState, position, "position", FIELD_VEC),
    FIELD(EntityState, facing, "facing", FIELD_INT, .optional = true),
    FIELD(EntityState, pose, "pose", FIELD_INT, .optional = true),
    FIELD(EntityState, marks, "marks", FIELD_INT, .optional = true),
    FIELD(EntityState, inside, "inside", FIELD_INT),
    FIELD(EntityState, awake, "awake", FIELD_BOOL, .optional = true),
    FIELD(EntityState, unseen, "unseen", FIELD_BOOL, .optional = true))};

static const Shape MAP_SHAPE = {.size = sizeof(MapState), .fields = FIELDS(
    FIELD(MapState, id, "id", FIELD_TEXT),
    FIELD(MapState, entities, "entities", FIELD_STRUCT, .shape = &ENTITY_SHAPE, .list = true))};

static const Shape STATE_SHAPE = {.size = sizeof(SessionState), .fields = FIELDS(
    FIELD(SessionState, frame, "frame", FIELD_LONG),
    FIELD(SessionState, generator, "generator", FIELD_TEXT),
    FIELD(SessionState, save, "save", FIELD_STRUCT, .shape = &SAVE_RECORD_SHAPE, .list = true),
    FIELD(SessionState, players, "players", FIELD_STRUCT, .shape = &PLAYER_SHAPE, .list = true),
    FIELD(SessionState, maps, "maps", FIELD_STRUCT, .shape = &MAP_SHAPE, .list = true))};
/* clang-format on */

static PlayerState player_state(const Player *player)
{
    return (PlayerState){player->seat, player->name, player->map->def->id, player_body(player),
                         *vitals_of(player)};
}

static EntityState entity_state(const Entity *entity)
{
    return (EntityState){.id = entity->id,
                         .kind = entity->behaviour->kind,
                         .position = entity->position,
                         .facing = entity->facing,
                         .pose = entity->pose,
                         .marks = entity->marks,
                         .inside = entity->inside,
                         .awake = entity->awake,
                         .unseen = entity->unseen};
}

static MapState map_state(const Map *map, Arena *arena)
{
    size_t most = map->placed.count + map->loose.count;
    EntityState *entities = ARENA_ARRAY(arena, EntityState, most);
    size_t count = 0;
    StandIn room;
    for (size_t i = 0; i < most; i++) {
        const Entity *entity = map_peek(map, FIRST_PLACED_ID + (int32_t)i, &room);
        if (entity)
            entities[count++] = entity_state(entity);
    }
    return (MapState){map->def->id, {entities, count}};
}

static SessionState session_state(const Session *session, Arena *arena)
{
    PlayerState *players = ARENA_ARRAY(arena, PlayerState, MAX_SEATS);
    size_t player_count = 0;
    for (SeatSet left = session->seated; left;)
        players[player_count++] = player_state(take_player(session, &left));
    MapState *maps = ARENA_ARRAY(arena, MapState, session->maps.count);
    for (size_t i = 0; i < session->maps.count; i++)
        maps[i] = map_state(session->maps.items[i], arena);
    return (SessionState){.frame = session_frame(session),
                          .generator = arena_format(arena, "%016" PRIx64, session->random.state),
                          .save = session_save(session, arena),
                          .players = {players, player_count},
                          .maps = {maps, session->maps.count}};
}

uint64_t session_hash_step(const Session *session, const Outcome *outcome, uint64_t history)
{
    uint64_t hash = hash_number(history, session->random.state);
    hash = hash_shape(hash, &SAVE_BATCH_SHAPE, &outcome->changes);
    ARRAY_EACH (const Announcement, told, outcome->announcements)
        hash = hash_shape(hash_number(hash, told->audience), &EVENT_SHAPE, &told->event);
    for (SeatSet left = session->seated; left;) {
        PlayerState player = player_state(take_player(session, &left));
        hash = hash_shape(hash, &PLAYER_SHAPE, &player);
    }
    ARRAY_EACH (Map *const, map, session->maps) {
        ARRAY_EACH (Entity *const, awake, (*map)->awake) {
            EntityState entity = entity_state(*awake);
            hash = entity.awake ? hash_shape(hash, &ENTITY_SHAPE, &entity) : hash;
        }
    }
    return hash;
}

/* Which entities are folded is no part of the state, so it is a copy with none that is shown. */
static Session *unfolded_copy(const Session *session)
{
    Session *copy = session_copy(session);
    ARRAY_EACH (Map *const, map, copy->maps)
        for (size_t i = 0; i < (*map)->placed.count; i++)
            map_placed(*map, i);
    return copy;
}

uint64_t session_hash(const Session *session, uint64_t history, Arena *scratch)
{
    arena_reset(scratch);
    if (is_corrected(session, CORRECTION_COMPLETE_HASH)) {
        SaveBatch save = {session_frame(session), .records = session_save(session, scratch)};
        Session *whole = unfolded_copy(session);
        uint64_t hash =
            layout_hash(hash_shape(history, &SAVE_BATCH_SHAPE, &save), session_layout(NULL), whole);
        session_free(whole);
        return hash;
    }
    SessionState state = session_state(session, scratch);
    return hash_shape(history, &STATE_SHAPE, &state);
}

void session_append_state(TextBuffer *out, const Session *session)
{
    Arena arena = {0};
    SessionState state = session_state(session, &arena);
    shape_append_json(out, &STATE_SHAPE, &state);
    out->count--; /* reopens the object */
    text_append(out, ", \"state\": ");
    Session *whole = unfolded_copy(session);
    layout_append_json(out, session_layout(NULL), whole);
    session_free(whole);
    text_append(out, "}");
    arena_free(&arena);
}
