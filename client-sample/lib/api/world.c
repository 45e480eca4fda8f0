/* The map, what is on it, and the party. */
#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "client-sample/lib/motion/platforms.h"

const SbMap *sb_map(const SbClient *client)
{
    return client->scenery.loaded ? &client->scenery.map : NULL;
}

static Sighting sight_self(const SbClient *client, const Track *track)
{
    Sighting seen = *track_newest(track);
    /* Predicting, like showing, only fills in what the client has put off, so to its caller it is
     * still const. */
    const SbSelf *self = sb_self((SbClient *)client);
    if (self) {
        seen.position = self->position;
        seen.facing = self->facing;
        seen.inside = self->inside;
        if (seen.pose != SB_POSE_ITEM_GET)
            seen.pose = client->avatar.pose;
    }
    return seen;
}

static SbVec among_platforms(const SbClient *client, const SceneryEntity *entity,
                             const Sighting *seen, double frame)
{
    double time = avatar_time((SbClient *)client);
    const Collider *platform = platform_of(&client->scenery, entity->shown.id);
    if (platform)
        return platform_shown_at(platform, time);
    SbEntityKind kind = entity->shown.kind;
    bool rides = kind == SB_ENTITY_PLAYER || kind == SB_ENTITY_ITEM;
    bool awake = track_newest(&entity->track)->frame > frame;
    return rides && awake ? platforms_carry(&client->scenery, seen, frame, time) : seen->position;
}

static const SbEntity *show(const SbClient *client, const Presence *presence)
{
    SceneryEntity *entity = presence->tracked;
    if (!entity)
        return scenery_show_untracked((Scenery *)&client->scenery, presence);
    SbEntity *shown = &entity->shown;
    bool own = shown->id == client->scenery.own_entity;
    double frame = client->stats.clock - TRACK_DELAY_FRAMES;
    Sighting seen =
        own ? sight_self(client, &entity->track) : track_at(&entity->track, frame, shown->kind);
    if (!own && client->scenery.terrain.has_platforms)
        seen.position = among_platforms(client, entity, &seen, frame);
    shown->position = seen.position;
    shown->facing = seen.facing;
    shown->pose = seen.pose;
    shown->marks = seen.marks;
    shown->inside = seen.inside;
    return shown;
}

const SbEntity *sb_entity_at(const SbClient *client, size_t index)
{
    const Scenery *scenery = &client->scenery;
    return index < scenery->entities.count ? show(client, &scenery->entities.items[index]) : NULL;
}

const SbEntity *sb_find_entity(const SbClient *client, int32_t id)
{
    const Presence *presence = scenery_find(&client->scenery, id);
    return presence ? show(client, presence) : NULL;
}

const SbCollider *sb_collider_at(const SbClient *client, size_t index)
{
    const Scenery *scenery = &client->scenery;
    if (index >= scenery->terrain.count)
        return NULL;
    const Collider *given = &scenery->terrain.colliders[index];
    SbCollider *shown = scenery_show_collider((Scenery *)scenery, index);
    const SbEntity *owner =
        given->kind == COLLIDER_MOVING ? sb_find_entity(client, given->entity) : NULL;
    if (owner) {
        SbVec size = to_units(vec_sub(given->box.max, given->box.min));
        shown->min = add_scaled(owner->position, (SbVec){size.x, 0, size.z}, -0.5F);
        shown->max = add_scaled(shown->min, size, 1);
    }
    return shown;
}

int32_t sb_collider_ramp(const SbClient *client, size_t index)
{
    const Terrain *terrain = &client->scenery.terrain;
    return index < terrain->count ? terrain->colliders[index].ramp : 0;
}

bool sb_is_platform(const SbClient *client, int32_t entity)
{
    return platform_of(&client->scenery, entity) != NULL;
}

const SbWorn *sb_worn(const SbClient *client, int32_t entity, const char *slot)
{
    const SceneryEntity *found = scenery_find_tracked(&client->scenery, entity);
    for (Worn worn = WORN_WEAPON; found && slot && worn < WORN_COUNT; worn++)
        if (text_equal(found->worn[worn].slot, slot))
            return &found->worn[worn];
    return NULL;
}

const SbSprite *sb_sprite(const SbClient *client, int32_t entity)
{
    SceneryEntity *found = scenery_find_tracked(&client->scenery, entity);
    if (!found || found->shown.kind != SB_ENTITY_COMPANION)
        return NULL;
    int64_t frame = (int64_t)client->stats.clock - TRACK_DELAY_FRAMES;
    ClipState state = track_clip_at(&found->track, frame);
    return sprites_show(&client->sprites, state, frame, &found->sprite) ? &found->sprite : NULL;
}
