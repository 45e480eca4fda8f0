#include "server/sim/survey.h"

#include "base/hash.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/player.h"
#include "server/sim/script/background.h"

static bool holds_for_anyone(const Session *session, const Query *query)
{
    for (SeatSet left = session->seated; left;) {
        const Player *player = take_player(session, &left);
        if (query_holds(query, player->map, player))
            return true;
    }
    return false;
}

bool survey_holds(const Session *session, const Query *query)
{
    unsigned reads = 0;
    ARRAY_EACH (const Term, term, *query)
        reads |= term->reads;
    if (!(reads & FACT_CHANCE))
        return holds_for_anyone(session, query);
    /* Testing it draws from the generator. */
    Session *copy = session_copy(session);
    bool holds = holds_for_anyone(copy, query);
    session_free(copy);
    return holds;
}

Whereabouts survey_player(const Session *session, int seat)
{
    const Player *player = session->seats[seat];
    if (!player)
        return (Whereabouts){0};
    const Dialogue *dialogue = dialogue_of(player);
    return (Whereabouts){player->map->def, player_body(player), dialogue->wait,
                         dialogue->wait == WAIT_CHOICE ? (int32_t)dialogue->prompt.count : 0};
}

SeatSet survey_seated(const Session *session)
{
    return session->seated;
}

uint64_t survey_scenery(const Session *session, int seat)
{
    const Player *player = session->seats[seat];
    const Dialogue *dialogue = dialogue_of(player);
    uint64_t hash = 0;
    if (dialogue->wait == WAIT_CHOICE && dialogue->asking)
        hash = hash_text(hash, dialogue->asking->source);
    /* Counted rather than told apart, or every order of defeating them would be a scene. */
    uint64_t harm = 0;
    ARRAY_EACH (Entity *const, placed, player->map->placed) {
        const Entity *entity = *placed;
        if (!entity)
            continue;
        EntityKind kind = entity->behaviour ? entity->behaviour->kind : ENTITY_OTHER;
        if (kind == ENTITY_CRATE) {
            hash = hash_number(hash, (uint32_t)(entity->position.x / UNIT));
            hash = hash_number(hash, (uint32_t)(entity->position.y / UNIT));
            hash = hash_number(hash, (uint32_t)(entity->position.z / UNIT));
        }
        if (entity->marks & (MARK_ON | MARK_TRAPPED))
            hash = hash_number(hash, (uint32_t)entity->id);
        harm += kind != ENTITY_ITEM && entity->spent;
    }
    return hash_number(hash, harm);
}

static size_t ground_records_of(SaveRecords save, const Map *map)
{
    size_t count = 0;
    ARRAY_EACH (const SaveRecord, record, save)
        count += record->type == RECORD_GROUND && text_equal(record->ground.map, map->def->id);
    return count;
}

static bool is_map_saved(const Map *map, SaveRecords save)
{
    size_t items = 0;
    ARRAY_EACH (Entity *const, entity, map->loose)
        items += entity_exists(*entity) && (*entity)->behaviour->kind == ENTITY_ITEM;
    const Background *background = PART(map, OF_MAP, SCRIPT_FEATURE);
    return !background->scripts.count && items <= ground_records_of(save, map);
}

bool survey_is_all_saved(const Session *session)
{
    for (SeatSet left = session->seated; left;)
        if (player_locks(take_player(session, &left)))
            return false;
    Arena arena = {0};
    SaveRecords save = session_save(session, &arena);
    bool saved = true;
    ARRAY_EACH (Map *const, map, session->maps)
        saved = saved && is_map_saved(*map, save);
    arena_free(&arena);
    return saved;
}
