#include "server/sim/items/object.h"

#include "server/sim/player.h"

enum { ARM_LENGTH = 2 * UNIT };

const Behaviour *object_behaviour(const ObjectDef *def)
{
    static const Behaviour INERT = {OBJECT_COMMON, .describe = object_describe};
    const Behaviour *placed = rules_of(def->item)->placed;
    return placed ? placed : &INERT;
}

/* The record of a tree means nothing to the chest that has been given its id. */
static const ObjectRecord *find_record(const Entity *entity)
{
    const Session *session = entity->stage->session;
    const ObjectDef *def = &entity->def->object;
    const ObjectRecord *saved = objects_find(&session->objects, entity->stage->map->id, def->id);
    const ItemDef *was = saved ? world_item(session->world, saved->item) : NULL;
    return was && was->data != def->item->data ? NULL : saved;
}

bool object_is_saved(const Entity *entity)
{
    return find_record(entity) != NULL;
}

ObjectRecord object_record(const Entity *entity)
{
    const ObjectDef *def = &entity->def->object;
    const ObjectRecord *saved = find_record(entity);
    ObjectRecord record = {entity->stage->map->id, def->id, .locked = def->locked};
    if (saved)
        record = *saved;
    else if (def->item->data == DATA_RESOURCE)
        record.remaining = def->item->resource.amount;
    record.item = def->item->info.id;
    return record;
}

void object_save(Entity *entity, ObjectRecord record)
{
    objects_save(&entity->stage->session->objects, record);
    entity_changed(entity);
}

void object_describe(const Entity *entity, EntityInfo *info)
{
    const ObjectDef *def = &entity->def->object;
    info->item = def->item->info.id;
    if (!info->look)
        info->look = def->item->info.item_class;
    if (!info->color)
        info->color = def->material ? def->material->info.color : def->item->info.color;
}

int32_t object_reach(const Entity *entity)
{
    Vec3 size = entity->def->size;
    return clamp_int(ARM_LENGTH + (size.x > size.z ? size.x : size.z) / 2, 0, MAX_REACH);
}

bool object_in_reach(const Entity *entity, const Player *player)
{
    return entity->stage == player->stage && entity_exists(entity) &&
           insides_meet(entity->inside, player->body.inside) &&
           vec_closer_than(entity->position, player->body.position, object_reach(entity));
}

void object_cue(const Entity *entity, const char *role)
{
    item_cue_asset(entity->stage, entity->id, entity->def->object.item, role);
}

void object_decline(const Player *player, Refusal refusal)
{
    player_tell(player,
                &(Event){EVENT_DECLINED, .declined = {"interact", refusal.reason, refusal.text}});
}
