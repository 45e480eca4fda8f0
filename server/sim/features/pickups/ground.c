#include "server/sim/features/pickups/ground.h"

#include "protocol/motion/slide.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/place.h"
#include "server/sim/core/player.h"

enum { JUMP_HEIGHT = JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY) };

typedef struct Ground {
    ARRAY(GroundRecord) records;
    Pool texts;
} Ground;

LAYOUT(ground_layout, Ground, ARRAY_MEMBER(records, UNSHOWN), MEMBER(texts));

static Ground *ground_of(const Session *session)
{
    return PART(session, OF_SESSION, PICKUPS_FEATURE);
}

bool ground_restore(Session *session, const SaveRecord *record)
{
    if (record->type != RECORD_GROUND)
        return false;
    Ground *ground = ground_of(session);
    const SaveRecord *copy = shape_copy(&SAVE_RECORD_SHAPE, record, 1, pool_arena(&ground->texts));
    ARRAY_PUSH(ground->records, copy->ground);
    return true;
}

static int32_t berry_slot_in(const World *world, const GroundRecord *record)
{
    int32_t slot = record->berry_slot;
    if (record->berry_name &&
        !slot_find_saved(&world->names, SLOT_BERRY, record->berry_name, &slot))
        return NO_SLOT;
    return slot;
}

/* NULL if the world can no longer have it lie there. */
static const ItemDef *item_in(const World *world, const GroundRecord *record)
{
    const ItemDef *item = world_item(world, record->stack.item);
    bool is_sound = record->type >= ITEM_STANDARD && record->type <= ITEM_BERRY &&
                    (!record->berry_name || berry_slot_in(world, record) != NO_SLOT) &&
                    record->id >= 1 && record->id <= MAX_GROUND_ITEMS && record->stack.count >= 1 &&
                    vec_closer_than(record->position, (Vec3){0}, 2 * MAX_COORDINATE) &&
                    vec_closer_than(record->home, (Vec3){0}, 2 * MAX_COORDINATE);
    return item && is_sound && !item_is_fixture(item) ? item : NULL;
}

void ground_report_strays(Session *session)
{
    const GroundRecord *first = NULL;
    size_t strays = 0;
    ARRAY_EACH (const GroundRecord, record, ground_of(session)->records)
        if (!(item_in(session->world, record) && world_map(session->world, record->map)) &&
            strays++ == 0)
            first = record;
    if (first)
        outbox_warn(&session->outbox,
                    "the world has no place for %zu of the items saved on the ground, such as %s "
                    "on the map %s; they are kept",
                    strays, text_quote(first->stack.item).text, text_quote(first->map).text);
}

void ground_list(const Session *session, RecordArray *records)
{
    ARRAY_EACH (const GroundRecord, record, ground_of(session)->records)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_GROUND, .ground = *record});
}

static void link_to_record(Entity *entity, const GroundRecord *record)
{
    item_state(entity)->ground_id = record->id;
    item_state(entity)->start = record->home;
}

/* Each falls afresh, since what it lay on may be gone. */
void ground_load_map(Map *map)
{
    ARRAY_EACH (const GroundRecord, record, ground_of(map->session)->records) {
        const ItemDef *item =
            text_equal(record->map, map->def->id) ? item_in(map->session->world, record) : NULL;
        if (!item)
            continue;
        PickupDef what = pickup_def(item, (ItemType)record->type);
        what.berry_slot = berry_slot_in(map->session->world, record);
        what.fixed = record->fixed;
        what.instance = record->stack;
        Entity *entity =
            item_create(map, what, record->position, (Vec3){0}, NO_TIMER, record->inside);
        if (entity)
            link_to_record(entity, record);
    }
}

/* 0 if the map has as many as it may. */
static int32_t unused_id(const Map *map)
{
    bool taken[MAX_GROUND_ITEMS + 1] = {0};
    ARRAY_EACH (const GroundRecord, record, ground_of(map->session)->records)
        if (record->id >= 1 && record->id <= MAX_GROUND_ITEMS &&
            text_equal(record->map, map->def->id))
            taken[record->id] = true;
    for (int32_t id = 1; id <= MAX_GROUND_ITEMS; id++)
        if (!taken[id])
            return id;
    return 0;
}

static GroundRecord *record_of(const Entity *entity)
{
    ARRAY_EACH (GroundRecord, record, ground_of(entity->map->session)->records)
        if (record->id == item_state(entity)->ground_id &&
            text_equal(record->map, entity->map->def->id))
            return record;
    return NULL;
}

static void save(Session *session, const GroundRecord *record)
{
    outbox_save(&session->outbox, &(SaveRecord){RECORD_GROUND, .ground = *record});
}

static void account(Session *session, const GroundRecord *record, int sign, Cause cause)
{
    outbox_account(&session->outbox,
                   (LedgerEntry){cause.player, "ground", record->stack.item, record->map,
                                 sign * record->stack.count, cause.reason});
}

static Entity *create(Map *map, Place from, PickupDef what, Vec3 position, Vec3 velocity,
                      Cause cause)
{
    int32_t timer = what.item->essential ? NO_TIMER : what.timer;
    what.timer = NO_TIMER;
    if (timer >= 0 || !is_corrected(map->session, CORRECTION_KEPT_ITEMS))
        return item_create(map, what, position, velocity, timer, from.inside);

    int32_t id = unused_id(map);
    Entity *entity = id ? item_create(map, what, position, velocity, NO_TIMER, from.inside) : NULL;
    if (!entity)
        return NULL;
    /* Until it lands, it is saved where the player stood. */
    GroundRecord record = {
        .map = map->def->id,
        .id = id,
        .stack = what.instance.count ? what.instance : stack_of(what.item, 1, NULL),
        .type = (int32_t)what.type,
        .berry_slot = what.berry_slot,
        .berry_name = what.type == ITEM_BERRY && what.berry_slot >= FIRST_UNNUMBERED_SLOT
                          ? slot_name(&map->session->world->names, SLOT_BERRY, what.berry_slot)
                          : NULL,
        .position = what.fixed ? position : from.feet,
        .home = from.feet,
        .inside = entity->inside,
        .fixed = what.fixed,
    };
    ARRAY_PUSH(ground_of(map->session)->records, record);
    link_to_record(entity, &record);
    item_state(entity)->thrown = !what.fixed;
    save(map->session, &record);
    account(map->session, &record, 1, cause);
    return entity;
}

Entity *ground_create(Player *player, PickupDef what, Vec3 position, Vec3 velocity,
                      const char *reason)
{
    Place from = {player->map->def, player->body.position, player->body.inside};
    return create(player->map, from, what, position, velocity, (Cause){player->name, reason});
}

Entity *ground_create_by_rule(Map *map, PickupDef what, Vec3 position)
{
    Place from = {map->def, position, INSIDE_OUTDOORS};
    return create(map, from, what, position, (Vec3){0}, (Cause){.reason = "rule"});
}

void ground_take(Player *player, const Entity *entity)
{
    GroundRecord *record = item_state(entity)->ground_id ? record_of(entity) : NULL;
    if (!record)
        return;
    account(player->session, record, -1, (Cause){player->name, "pickup"});
    record->stack.count = 0;
    save(player->session, record);
    Ground *ground = ground_of(player->session);
    ARRAY_REMOVE(ground->records, (size_t)(record - ground->records.items));
    item_state(entity)->ground_id = 0;
}

static void save_place(const Entity *entity, bool fixed)
{
    GroundRecord *record = record_of(entity);
    if (!record || (vec_equal(record->position, entity->position) &&
                    record->inside == entity->inside && record->fixed == fixed))
        return;
    record->position = entity->position;
    record->inside = entity->inside;
    record->fixed = fixed;
    save(entity->map->session, record);
}

static bool is_bearable(const Entity *entity, Vec3 feet)
{
    return place_is_bearable(entity->map->session, (Place){entity->map->def, feet, entity->inside});
}

/* Whether its thrower could touch it by heading straight there, `lift` above the ground. */
static bool can_follow(const Entity *entity, int32_t lift)
{
    const Space *space = &entity->map->space;
    Hull hull = {{2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS}, STEP_HEIGHT, entity->inside};
    Vec3 feet = slide(space, hull, item_state(entity)->start, (Vec3){0, lift, 0}).position;
    Vec3 way = vec_sub(entity->position, feet);
    feet = slide(space, hull, feet, (Vec3){way.x, 0, way.z}).position;
    way = vec_sub(entity->position, feet);
    return way.y < BODY_HEIGHT && vec_closer_than((Vec3){way.x, 0, way.z}, (Vec3){0}, ITEM_REACH);
}

void ground_settle(Entity *entity)
{
    Item *item = item_state(entity);
    bool cut_off = item->thrown && !can_follow(entity, 0) && !can_follow(entity, JUMP_HEIGHT);
    if (cut_off || !is_bearable(entity, entity->position)) {
        ground_bring_back(entity);
        return;
    }
    item->thrown = item->brought_back = false;
    save_place(entity, false);
}

/* To where its thrower stood. Failing that it hangs at a player's respawn point, which ends it. */
void ground_bring_back(Entity *entity)
{
    Item *item = item_state(entity);
    SeatSet seats = entity->map->seats;
    bool goes_home = !seats || (!item->brought_back && is_bearable(entity, item->start));
    item->thrown = false;
    item->brought_back = goes_home;
    if (goes_home) {
        item_launch(entity, item->start, (Vec3){0});
        return;
    }
    const Player *player = take_player(entity->map->session, &seats);
    entity->inside = player->body.inside;
    item_launch(entity, player->respawn, (Vec3){0});
    item->resting = item->what.fixed = true;
    save_place(entity, true);
}
