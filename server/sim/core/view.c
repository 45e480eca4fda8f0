#include "server/sim/core/view.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/fold.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/core/records.h"

/* Keeps each message small, whatever the size of the map. */
enum { ENTITIES_PER_EVENT = 128 };

void view_send_catalogue(const Player *player)
{
    const World *world = player->session->world;
    ItemInfo *items = ARENA_ARRAY(&player->session->outbox.arena, ItemInfo, world->items.count);
    for (size_t i = 0; i < world->items.count; i++)
        items[i] = world->items.items[i].info;
    player_tell(player, &(Event){EVENT_CATALOGUE, .catalogue = {items, world->items.count}});
}

static bool may_see(const Player *player, const SaveRecord *record)
{
    if (record->type == RECORD_SCENE)
        return false;
    if (record->type == RECORD_PLAYER)
        return text_equal(record->player.name, player->name);
    if (record->type == RECORD_CONTAINER && record->container.player)
        return text_equal(record->container.player, player->name);
    return record->type != RECORD_GROUND && record->type != RECORD_LATCH;
}

static void send_records(const Player *player, SaveRecords records, bool whole)
{
    SaveRecord *visible =
        ARENA_ARRAY(&player->session->outbox.arena, SaveRecord, 2 * records.count);
    size_t count = 0;
    ARRAY_EACH (const SaveRecord, record, records) {
        if (may_see(player, record))
            visible[count++] = *record;
        if (progress_record_by_name(&player->session->progress, record, &visible[count]))
            count++;
    }
    if (count || whole)
        player_tell(player, &(Event){EVENT_SAVE, .save = {whole, {visible, count}}});
}

void view_send_save(const Player *player)
{
    send_records(player, records_list(player->session, &player->session->outbox.arena), true);
}

void view_send_save_changes(Session *session)
{
    SaveRecords changes = {session->outbox.records.items, session->outbox.records.count};
    for (SeatSet left = changes.count ? session->seated : 0; left;)
        send_records(take_player(session, &left), changes, false);
}

static int32_t player_marks(const Player *player)
{
    return (player->paused ? MARK_PAUSED : 0) | player->marks;
}

static EntityInfo player_info(const Player *player)
{
    EntityInfo info = {
        .id = seat_entity(player->seat),
        .kind = ENTITY_PLAYER,
        .name = player->name,
        .position = player->body.position,
        .size = {2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS},
        .facing = player->body.facing,
        .pose = (int32_t)player_pose(player),
        .marks = player_marks(player),
        .inside = player->body.inside,
    };
    CALL_FEATURES(player->session, describe, player, &info);
    return info;
}

void view_describe_player(const Player *player)
{
    EntityInfo info = player_info(player);
    map_announce(player->map, &(Event){EVENT_ENTITIES, .entities = {&info, 1}});
}

/* Adds how far a `boxcol` moves the entity's box. */
static EntityInfo seen_info(const Entity *entity)
{
    EntityInfo info = entity_info(entity);
    const EntityDef *def = entity->def;
    if (def)
        info.offset = vec_sub(def->box.min, box_standing(def->position, def->size).min);
    return info;
}

/* As outbox_announce, for an event whose texts and lists outlast the step and need no copying. */
static void announce_lasting(Outbox *outbox, SeatSet audience, Event event)
{
    event.frame = outbox->frame;
    ARRAY_PUSH(outbox->announcements, (Announcement){audience, event});
}

/* Entities on their way to one audience. */
typedef struct Description {
    Outbox *outbox;
    SeatSet audience;
    size_t count;
    size_t placed; /* of those; their texts are the world's own */
    EntityInfo entities[ENTITIES_PER_EVENT];
} Description;

static void send_description(Description *description)
{
    Outbox *outbox = description->outbox;
    size_t count = description->count;
    Event event = {EVENT_ENTITIES, .entities = {description->entities, count}};
    if (description->placed < count) {
        outbox_announce(outbox, description->audience, &event);
    } else if (count) {
        event.entities.items =
            arena_copy(&outbox->arena, description->entities, count, sizeof(EntityInfo));
        announce_lasting(outbox, description->audience, event);
    }
    description->count = description->placed = 0;
}

static void describe(Description *description, EntityInfo entity)
{
    description->entities[description->count++] = entity;
    if (description->count == ENTITIES_PER_EVENT)
        send_description(description);
}

/* A walk through what this step has told an earlier newcomer to the same map. */
typedef struct Precedent {
    const AnnouncementArray *told;
    SeatSet audience;
    size_t event, end, entity;
} Precedent;

/* Only the step's last newcomer serves. If they are here, the map has been loaded ever since. */
static Precedent find_precedent(const Map *map)
{
    const AnnouncementArray *told = &map->session->outbox.announcements;
    for (size_t i = told->count; i-- > 0;) {
        const Announcement *last = &told->items[i];
        if (last->event.type != EVENT_MAP)
            continue;
        if (last->event.map.id != map->def->id || !(last->audience & map->seats))
            break;
        return (Precedent){told, last->audience, .event = i, .end = told->count};
    }
    return (Precedent){0};
}

/* How that entity was described, or NULL. Ask in order of id. */
static const EntityInfo *precedent_for(Precedent *precedent, int32_t id)
{
    for (; precedent->event < precedent->end; precedent->event++, precedent->entity = 0) {
        const Announcement *told = &precedent->told->items[precedent->event];
        if (told->event.type != EVENT_ENTITIES || told->audience != precedent->audience)
            continue;
        for (; precedent->entity < told->event.entities.count; precedent->entity++) {
            const EntityInfo *info = &told->event.entities.items[precedent->entity];
            if (info->id >= id)
                return info->id == id ? info : NULL;
        }
    }
    return NULL;
}

/* A folded entity has not changed since the map was loaded. So when a party arrives together, as in
 * a reload, it is worked out only for the first of them. */
static void describe_map(Description *all, const Map *map, Precedent precedent)
{
    size_t id_count = map->def->entities.count + map->loose.count;
    StandIn room;
    for (size_t i = 0; i < id_count; i++) {
        int32_t id = FIRST_PLACED_ID + (int32_t)i;
        bool folded = i < map->placed.count && !map->placed.items[i] && map->exists.items[id];
        const EntityInfo *known = folded ? precedent_for(&precedent, id) : NULL;
        const Entity *entity = known ? NULL : map_peek(map, id, &room);
        if (known || (entity && !entity->unseen)) {
            all->placed += known || entity->def;
            describe(all, known ? *known : seen_info(entity));
        }
    }
}

void view_introduce(const Player *player)
{
    const Map *map = player->map;
    const MapDef *def = map->def;
    Precedent precedent = find_precedent(map);
    announce_lasting(&player->session->outbox, seat_bit(player->seat),
                     (Event){EVENT_MAP, .map = {def->id,
                                                def->name,
                                                def->area,
                                                player->visit,
                                                {def->terrain.colliders, def->terrain.count},
                                                map->space.gait}});

    view_describe_player(player);

    Description all = {.outbox = &player->session->outbox, .audience = seat_bit(player->seat)};
    describe(&all, player_info(player));
    for (SeatSet left = map->seats; left;)
        describe(&all, player_info(take_player(player->session, &left)));
    describe_map(&all, map, precedent);
    send_description(&all);
}

void view_send_entity_changes(Map *map)
{
    if (!map->undescribed.count)
        return;
    Description changed = {.outbox = &map->session->outbox, .audience = map->seats};
    ARRAY_EACH (Entity *, entity, map->undescribed) {
        (*entity)->undescribed = false;
        if ((*entity)->unseen)
            continue;
        if (entity_exists(*entity))
            describe(&changed, seen_info(*entity));
        else
            map_announce(map, &(Event){EVENT_VANISHED, .vanished = (*entity)->id});
    }
    map->undescribed.count = 0;
    send_description(&changed);
}

static int32_t to_grain(int32_t length)
{
    return (length + (length < 0 ? -ROW_GRAIN : ROW_GRAIN) / 2) / ROW_GRAIN;
}

static EntityRow *add_row(Map *map, int32_t id, Vec3 at)
{
    ARRAY_PUSH(
        map->rows,
        (EntityRow){.id = id, .x = to_grain(at.x), .y = to_grain(at.y), .z = to_grain(at.z)});
    return &map->rows.items[map->rows.count - 1];
}

static void build_rows(Map *map)
{
    map->rows.count = 0;
    for (SeatSet left = map->seats; left;) {
        const Player *player = take_player(map->session, &left);
        EntityRow *row = add_row(map, seat_entity(player->seat), player->body.position);
        row->facing = player->body.facing;
        row->pose = (int32_t)player_pose(player);
        row->marks = player_marks(player);
        row->inside = player->body.inside;
    }
    ARRAY_EACH (Entity *const, awake, map->awake) {
        const Entity *entity = *awake;
        if (!entity->awake || entity->unseen)
            continue;
        EntityRow *row = add_row(map, entity->id, entity->position);
        row->facing = entity->facing;
        row->pose = entity->pose;
        row->marks = entity->marks;
        row->inside = entity->inside;
        if (entity->behaviour->clip)
            row->clip = entity->behaviour->clip(entity);
    }
}

View view_of(const Player *player)
{
    Map *map = player->map;
    int64_t frame = player->session->outbox.frame;
    if (map->rows_frame != frame)
        build_rows(map);
    map->rows_frame = frame;
    SelfState self = {.visit = player->visit, .body = player_body(player)};
    return (View){frame, self, map->rows.items, map->rows.count};
}
