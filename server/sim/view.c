#include "server/sim/view.h"

#include "server/sim/companions/clip_table.h"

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

void view_send_clips(const Player *player)
{
    Arena *arena = &player->session->outbox.arena;
    ARRAY_EACH (const CompanionDef, def, player->session->world->companions)
        player_tell(player, &(Event){EVENT_CLIPS, .clips = clip_table_build(def, arena)});
}

static bool may_see(const Player *player, const SaveRecord *record)
{
    if (record->type == RECORD_PLAYER)
        return text_equal(record->player.name, player->name);
    if (record->type == RECORD_CONTAINER && record->container.player)
        return text_equal(record->container.player, player->name);
    return true;
}

static void send_records(const Player *player, SaveRecords records, bool whole)
{
    SaveRecord *visible = ARENA_ARRAY(&player->session->outbox.arena, SaveRecord, records.count);
    size_t count = 0;
    ARRAY_EACH (const SaveRecord, record, records)
        if (may_see(player, record))
            visible[count++] = *record;
    if (count || whole)
        player_tell(player, &(Event){EVENT_SAVE, .save = {whole, {visible, count}}});
}

void view_send_save(const Player *player)
{
    send_records(player, session_save(player->session, &player->session->outbox.arena), true);
}

void view_send_save_changes(Session *session)
{
    SaveRecords changes = {session->outbox.records.items, session->outbox.records.count};
    for (SeatSet left = changes.count ? session->seated : 0; left;)
        send_records(take_player(session, &left), changes, false);
}

static int32_t player_marks(const Player *player)
{
    return (player->paused ? MARK_PAUSED : 0) | (player->swimming ? MARK_SWIMMING : 0);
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
    equipment_describe(player, &info);
    return info;
}

void view_describe_player(const Player *player)
{
    EntityInfo info = player_info(player);
    stage_announce(player->stage, &(Event){EVENT_ENTITIES, .entities = {&info, 1}});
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

/* Entities on their way to one audience. */
typedef struct Description {
    Outbox *outbox;
    SeatSet audience;
    size_t count;
    EntityInfo entities[ENTITIES_PER_EVENT];
} Description;

static void send_description(Description *description)
{
    if (description->count)
        outbox_announce(
            description->outbox, description->audience,
            &(Event){EVENT_ENTITIES, .entities = {description->entities, description->count}});
    description->count = 0;
}

static void describe(Description *description, EntityInfo entity)
{
    description->entities[description->count++] = entity;
    if (description->count == ENTITIES_PER_EVENT)
        send_description(description);
}

void view_introduce(const Player *player)
{
    const Stage *stage = player->stage;
    const MapDef *map = stage->map;
    player_tell(player, &(Event){EVENT_MAP, .map = {map->id,
                                                    map->name,
                                                    map->area,
                                                    player->visit,
                                                    {map->terrain.colliders, map->terrain.count}}});

    view_describe_player(player);

    Description all = {.outbox = &player->session->outbox, .audience = seat_bit(player->seat)};
    describe(&all, player_info(player));
    for (SeatSet left = stage->seats; left;)
        describe(&all, player_info(take_player(player->session, &left)));
    size_t id_count = map->entities.count + stage->loose.count;
    for (size_t i = 0; i < id_count; i++) {
        const Entity *entity = stage_entity(stage, FIRST_PLACED_ID + (int32_t)i);
        if (entity && !entity->unseen)
            describe(&all, seen_info(entity));
    }
    send_description(&all);
    haunting_introduce(player);
}

void view_send_entity_changes(Stage *stage)
{
    if (!stage->undescribed.count)
        return;
    Description changed = {.outbox = &stage->session->outbox, .audience = stage->seats};
    ARRAY_EACH (Entity *, entity, stage->undescribed) {
        (*entity)->undescribed = false;
        if ((*entity)->unseen)
            continue;
        if (entity_exists(*entity))
            describe(&changed, seen_info(*entity));
        else
            stage_announce(stage, &(Event){EVENT_VANISHED, .vanished = (*entity)->id});
    }
    stage->undescribed.count = 0;
    send_description(&changed);
}

static int32_t to_grain(int32_t length)
{
    return (length + (length < 0 ? -ROW_GRAIN : ROW_GRAIN) / 2) / ROW_GRAIN;
}

static EntityRow *add_row(Stage *stage, int32_t id, Vec3 at)
{
    ARRAY_PUSH(
        stage->rows,
        (EntityRow){.id = id, .x = to_grain(at.x), .y = to_grain(at.y), .z = to_grain(at.z)});
    return &stage->rows.items[stage->rows.count - 1];
}

static void build_rows(Stage *stage)
{
    stage->rows.count = 0;
    for (SeatSet left = stage->seats; left;) {
        const Player *player = take_player(stage->session, &left);
        EntityRow *row = add_row(stage, seat_entity(player->seat), player->body.position);
        row->facing = player->body.facing;
        row->pose = (int32_t)player_pose(player);
        row->marks = player_marks(player);
        row->inside = player->body.inside;
    }
    ARRAY_EACH (Entity *const, awake, stage->awake) {
        const Entity *entity = *awake;
        if (!entity->awake || entity->unseen)
            continue;
        EntityRow *row = add_row(stage, entity->id, entity->position);
        row->facing = entity->facing;
        row->pose = entity->pose;
        row->marks = entity->marks;
        row->inside = entity->inside;
        if (entity->behaviour->kind == ENTITY_COMPANION)
            row->clip = companion_clip(entity->companion);
    }
}

View view_of(const Player *player)
{
    Stage *stage = player->stage;
    int64_t frame = player->session->outbox.frame;
    if (stage->rows_frame != frame)
        build_rows(stage);
    stage->rows_frame = frame;
    SelfState self = {.visit = player->visit, .body = player_body(player)};
    return (View){frame, self, stage->rows.items, stage->rows.count};
}
