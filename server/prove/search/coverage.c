#include "server/prove/search/coverage.h"

#include "base/hash.h"
#include "server/prove/moves/moves.h"
#include "server/prove/search/traits.h"
#include "server/sim/survey.h"

enum { FRAMES_BETWEEN_PLACES = 6 };

typedef enum Sight { SIGHT_PLACE = 1, SIGHT_PICKUP, SIGHT_BERRY, SIGHT_ITEM, SIGHT_SCRIPT } Sight;

static uint64_t key_of(Sight sight, uint64_t which)
{
    return hash_number(hash_number(0, sight), which);
}

static uint64_t pickup_key(const MapDef *map, size_t entity)
{
    return hash_number(key_of(SIGHT_PICKUP, (uintptr_t)map), entity);
}

static uint64_t item_key(const char *id)
{
    return key_of(SIGHT_ITEM, hash_text(0, id));
}

Coverage coverage_create(const World *world)
{
    Coverage coverage = {.world = world, .maps = NEW_ARRAY(MapCoverage, world->maps.count)};
    ARRAY_EACH (const WrittenScript, one, world->scripts)
        if (one->script.count)
            key_table_put(&coverage.beginnings, (uintptr_t)one->script.items, 0);
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    for (size_t i = 0; coverage->maps && i < coverage->world->maps.count; i++)
        ARRAY_FREE(coverage->maps[i].places);
    free(coverage->maps);
    key_table_free(&coverage->seen);
    key_table_free(&coverage->beginnings);
    *coverage = (Coverage){0};
}

static bool has(const Coverage *coverage, uint64_t key)
{
    return key_table_get(&coverage->seen, key) != NO_VALUE;
}

bool coverage_has_pickup(const Coverage *coverage, const MapDef *map, size_t entity)
{
    return has(coverage, pickup_key(map, entity));
}

bool coverage_has_berry(const Coverage *coverage, int32_t slot)
{
    return has(coverage, key_of(SIGHT_BERRY, (uint32_t)slot));
}

bool coverage_has_item(const Coverage *coverage, const ItemDef *item)
{
    return has(coverage, item_key(item->info.id));
}

bool coverage_has_script(const Coverage *coverage, Script script)
{
    return !script.count || has(coverage, key_of(SIGHT_SCRIPT, (uintptr_t)script.items));
}

typedef struct Watch {
    const Coverage *coverage;
    Sightings *sightings;
} Watch;

static void sight(Watch watch, Sighting sighting)
{
    if (!has(watch.coverage, sighting.key) &&
        key_table_put(&watch.sightings->keys, sighting.key, 0))
        ARRAY_PUSH(watch.sightings->list, sighting);
}

static void sight_key(Watch watch, uint64_t key)
{
    sight(watch, (Sighting){.key = key});
}

static void sight_places(Watch watch, const Session *session)
{
    for (SeatSet left = survey_seated(session); left; left &= left - 1) {
        Whereabouts at = survey_player(session, __builtin_ctz(left));
        uint64_t key = hash_grid(key_of(SIGHT_PLACE, (uintptr_t)at.map), at.body.position,
                                 (Vec3){PLACE_GRAIN, PLACE_GRAIN, PLACE_GRAIN});
        sight(watch, (Sighting){key, at.map, at.body.position});
    }
}

static void sight_collected(Watch watch, const Session *session, const Event *event)
{
    sight_key(watch, item_key(event->collected.item));
    if (event->collected.entity < FIRST_PLACED_ID)
        return;
    for (SeatSet left = survey_seated(session); left; left &= left - 1) {
        int seat = __builtin_ctz(left);
        if (text_equal(move_player_name(seat), event->collected.player))
            sight_key(watch, pickup_key(survey_player(session, seat).map,
                                        (size_t)(event->collected.entity - FIRST_PLACED_ID)));
    }
}

static void sight_record(Watch watch, const SaveRecord *record)
{
    int32_t slot = NO_SLOT;
    if (record->type == RECORD_CONTAINER) {
        ARRAY_EACH (const ItemStack, stack, record->container.stacks)
            if (is_possessed(&record->container))
                sight_key(watch, item_key(stack->item));
    } else if (record->type == RECORD_BERRY_FLAG && record->flag.on) {
        slot = record->flag.slot;
    } else if (record->type == RECORD_NAMED && record->named.kind == SLOT_BERRY &&
               record->named.value) {
        slot_find_saved(&watch.coverage->world->names, SLOT_BERRY, record->named.name, &slot);
    }
    if (slot != NO_SLOT)
        sight_key(watch, key_of(SIGHT_BERRY, (uint32_t)slot));
}

void coverage_watch(const Coverage *coverage, const PlayedFrame *frame, Sightings *sightings)
{
    Watch watch = {coverage, sightings};
    const Outcome *outcome = frame->outcome;
    bool looks = outcome->changes.frame % FRAMES_BETWEEN_PLACES == 0;
    ARRAY_EACH (const Announcement, told, outcome->announcements) {
        looks |= told->event.type == EVENT_MAP;
        if (told->event.type == EVENT_COLLECTED)
            sight_collected(watch, frame->session, &told->event);
    }
    ARRAY_EACH (const SaveRecord, record, outcome->changes.records)
        sight_record(watch, record);
    for (size_t i = 0; i < outcome->ops.count; i++)
        if (key_table_get(&coverage->beginnings, (uintptr_t)outcome->ops.items[i]) != NO_VALUE)
            sight_key(watch, key_of(SIGHT_SCRIPT, (uintptr_t)outcome->ops.items[i]));
    if (looks)
        sight_places(watch, frame->session);
}

size_t coverage_add(Coverage *coverage, Sightings *sightings)
{
    size_t things = 0;
    ARRAY_EACH (const Sighting, sighting, sightings->list) {
        if (!key_table_put(&coverage->seen, sighting->key, 0))
            continue;
        things += !sighting->map;
        if (sighting->map) {
            MapCoverage *map = &coverage->maps[sighting->map - coverage->world->maps.items];
            map->entered = true;
            ARRAY_PUSH(map->places, sighting->position);
        }
    }
    ARRAY_FREE(sightings->list);
    key_table_free(&sightings->keys);
    return things;
}
