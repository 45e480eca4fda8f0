#include "server/sim/features/companions/companion.h"

#include "server/sim/core/player.h"
#include "server/sim/features/companions/state.h"

static void describe(const Entity *entity, EntityInfo *info)
{
    const Companion *companion = entity->companion;
    const CompanionDef *def = companion->def;
    info->name = def->name;
    info->look = def->look;
    info->color = def->color;
    info->size = (Vec3){UNIT, UNIT, UNIT};
    info->companion = def->id;
    info->owner = seat_entity(companion->owner->seat);
    info->clip = companion_clip(companion);
}

static const Behaviour COMPANION_BEHAVIOUR = {.kind = ENTITY_COMPANION, .describe = describe};

static Companion *create(const CompanionDef *def, Player *owner)
{
    Companion *companion = NEW(Companion);
    companion->def = def;
    companion->owner = owner;
    companion->animator = animator_start(def, &companion->arena);
    ARRAY_EACH (const AnchorDef, anchor, def->anchors)
        if (anchor->mode != ANCHOR_OWNER)
            companion->anchor_keys[anchor->mode] =
                arena_format(&companion->arena, "Anchor.%s", ANCHOR_MODE_NAMES[anchor->mode]);
    procs_start(&companion->procs, &companion->animator, owner);
    return companion;
}

void companion_choose(Player *player, const char *id)
{
    if (text_equal(id, player->companion_id))
        return;
    companion_leave(player);
    companion_free(player->companion);
    const CompanionDef *def = id ? world_companion(player->session->world, id) : NULL;
    player->companion = def ? create(def, player) : NULL;
    player->companion_id = id;
    player->unsaved = true;
    if (id && !def)
        outbox_warn(&player->session->outbox,
                    "%s has the companion \"%s\", which the world does not define; it is kept",
                    text_quote(player->name).text, id);
}

void companion_leave(Player *player)
{
    Companion *companion = player->companion;
    if (!companion || !companion->entity)
        return;
    entity_remove(companion->entity);
    companion->entity = NULL;
}

static void join_owner(Companion *companion)
{
    Player *owner = companion->owner;
    if (companion->owner_visit)
        companion_notice(owner, PROC_WARPED, 0);
    companion->owner_position = owner->body.position;
    companion->owner_visit = owner->visit;
    companion->owner_inside = owner->body.inside;
    companion->anchor = (Anchor){.point = owner->body.position};
    companion->motion = motion_start(companion->def, owner);
}

static void show(Companion *companion)
{
    const Player *owner = companion->owner;
    const Motion *motion = &companion->motion;
    const Animator *animator = &companion->animator;
    Vec3 position = motion_shown_at(motion, companion->def);
    if (!companion->entity)
        companion->entity =
            map_spawn(owner->map, &COMPANION_BEHAVIOUR, position, owner->body.inside);
    Entity *entity = companion->entity;
    if (!entity)
        return;
    bool hidden = animator->table.clips.items[animator->state.index].length == 0;
    entity->companion = companion;
    entity->facing = motion->facing;
    entity->pose = motion->moving ? POSE_WALK : POSE_IDLE;
    entity->marks = (hidden ? MARK_HIDDEN : 0) | (owner->swimming ? MARK_SWIMMING : 0);
    entity->inside = owner->body.inside;
    entity_move(entity, position);
    entity_wake(entity);
}

void companion_step(Companion *companion)
{
    const CompanionDef *def = companion->def;
    Player *owner = companion->owner;
    Motion *motion = &companion->motion;
    if (companion->owner_visit != owner->visit || companion->owner_inside != owner->body.inside)
        join_owner(companion);
    bool owner_moved = !vec_equal(companion->owner_position, owner->body.position);
    companion->owner_position = owner->body.position;

    anchor_step(&companion->anchor, def, owner, motion->position);
    if (companion->animator.pauses_movement)
        motion->moving = false;
    else
        motion_step(motion, def, owner, owner_moved, &companion->anchor);
    procs_step(&companion->procs, &companion->animator, owner, owner_moved);
    Activity activity = {.override_key = motion_clip_key(motion, def),
                         .anchor_key = companion->anchor_keys[companion->anchor.mode],
                         .swimming = owner->swimming,
                         .moving = motion->moving,
                         .owner_moving = owner_moved,
                         .direction = motion->direction};
    animator_step(&companion->animator, &activity, owner);
    show(companion);
}

void companion_notice(Player *player, Proc proc, int32_t damage)
{
    Companion *companion = player->companion;
    if (companion)
        procs_notice(&companion->procs, &companion->animator, player, proc, damage);
}

ClipState companion_clip(const Companion *companion)
{
    return companion->animator.state;
}

void companion_free(Companion *companion)
{
    if (companion)
        arena_free(&companion->arena);
    free(companion);
}
