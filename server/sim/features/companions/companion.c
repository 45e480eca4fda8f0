#include "server/sim/features/companions/companion.h"

#include "server/sim/core/entity.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/features/companions/clip_table.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

/* Its entity outlasts it, so that knows it only by its owner. */
typedef struct Follower {
    int seat;
} Follower;

/* clang-format off */
static LAYOUT(follower_layout, Follower, MEMBER(seat));
static LAYOUT(companion_name, CompanionDef, MEMBER(id));

static LAYOUT(pick_layout, Pick,
    MEMBER(key), MEMBER(drawn), MEMBER(shown), MEMBER(choice), MEMBER(nop_ticks),
    MEMBER(entry, UNSHOWN), MEMBER(direction), MEMBER(index));

static LAYOUT(animator_layout, Animator,
    MEMBER(def, UNSHOWN), MEMBER(table, UNSHOWN), MEMBERS(picks, STRUCT(pick_layout)), MEMBER(priority),
    MEMBER(step), MEMBER(timer), MEMBER(ticks_quiet), MEMBER(pauses_movement), MEMBER(state.index),
    MEMBER(state.since), MEMBER(state.phase), MEMBER(state.direction));

static LAYOUT(motion_layout, Motion,
    MEMBER(position), MEMBER(direction), MEMBER(facing), MEMBER(moving), MEMBER(glide.from),
    MEMBER(glide.to), MEMBER(glide.ticks), MEMBER(glide.ticks_gone), MEMBER(ticks_rested),
    MEMBER(ticks_still), MEMBER(cycle), MEMBER(perch));

static LAYOUT(companion_layout, Companion,
    MEMBER(def, DEFINITION(companion_name)), MEMBER(owner, UNSHOWN_LINK),
    MEMBER(entity, LINK(entity_name)), MEMBER(owner_position), MEMBER(owner_visit),
    MEMBER(owner_inside), MEMBER(anchor.mode), MEMBER(anchor.point), MEMBER(anchor.target),
    MEMBER(anchor.stop_range), MEMBER(anchor.ticks_to_search), MEMBER(anchor_keys, UNSHOWN),
    MEMBER(motion, STRUCT(motion_layout)), MEMBER(animator, STRUCT(animator_layout)),
    MEMBERS(procs.ready_at), MEMBER(procs.ticks_walked), MEMBER(clips));

static LAYOUT(company_layout, Company, MEMBER(companion, OWNED(companion_layout)), MEMBER(id));
/* clang-format on */

static const Companion *companion_of(const Entity *entity)
{
    return company_of(entity->map->session->seats[((Follower *)entity->own)->seat])->companion;
}

static ClipState clip(const Entity *entity)
{
    return companion_of(entity)->animator.state;
}

static void describe(const Entity *entity, EntityInfo *info)
{
    const Companion *companion = companion_of(entity);
    const CompanionDef *def = companion->def;
    info->name = def->name;
    info->look = def->look;
    info->color = def->color;
    info->size = (Vec3){UNIT, UNIT, UNIT};
    info->companion = def->id;
    info->owner = seat_entity(companion->owner->seat);
    info->clip = clip(entity);
}

static const Behaviour COMPANION_BEHAVIOUR = {
    .kind = ENTITY_COMPANION, .layout = follower_layout, .describe = describe, .clip = clip};

static Companion *create(const CompanionDef *def, Player *owner)
{
    Companion *companion = NEW(Companion);
    companion->def = def;
    companion->owner = owner;
    companion->animator = animator_start(def, pool_arena(&companion->clips));
    ARRAY_EACH (const AnchorDef, anchor, def->anchors)
        if (anchor->mode != ANCHOR_OWNER)
            companion->anchor_keys[anchor->mode] = arena_format(
                pool_arena(&companion->clips), "Anchor.%s", ANCHOR_MODE_NAMES[anchor->mode]);
    procs_start(&companion->procs, &companion->animator, owner);
    return companion;
}

/* Its next step brings it to them. */
static void leave_map(Player *player)
{
    Companion *companion = company_of(player)->companion;
    if (!companion || !companion->entity)
        return;
    entity_remove(companion->entity);
    companion->entity = NULL;
}

void companion_choose(Player *player, const char *id)
{
    if (text_equal(id, company_of(player)->id))
        return;
    leave_map(player);
    layout_free(companion_layout(NULL), company_of(player)->companion);
    const CompanionDef *def = id ? world_companion(player->session->world, id) : NULL;
    company_of(player)->companion = def ? create(def, player) : NULL;
    company_of(player)->id = id;
    player->unsaved = true;
    if (id && !def)
        outbox_warn(&player->session->outbox,
                    "%s has the companion \"%s\", which the world does not define; it is kept",
                    text_quote(player->name).text, id);
}

static void join_owner(Companion *companion)
{
    Player *owner = companion->owner;
    if (companion->owner_visit)
        procs_notice(&companion->procs, &companion->animator, owner, PROC_WARPED, 0);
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
    ((Follower *)entity->own)->seat = owner->seat;
    entity->facing = motion->facing;
    entity->pose = motion->moving ? POSE_WALK : POSE_IDLE;
    entity->marks = (hidden ? MARK_HIDDEN : 0) | (owner->marks & MARK_SWIMMING);
    entity->inside = owner->body.inside;
    entity_move(entity, position);
    entity_wake(entity);
}

static void step(Player *owner)
{
    Companion *companion = company_of(owner)->companion;
    if (!companion)
        return;
    const CompanionDef *def = companion->def;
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
                         .swimming = owner->marks & MARK_SWIMMING,
                         .moving = motion->moving,
                         .owner_moving = owner_moved,
                         .direction = motion->direction};
    animator_step(&companion->animator, &activity, owner);
    show(companion);
}

static void undergo(Player *player, Incident incident, int32_t damage)
{
    static const Proc PROCS[] = {[INCIDENT_INTERACTED] = PROC_INTERACT,
                                 [INCIDENT_HURT] = PROC_RECEIVE_DAMAGE,
                                 [INCIDENT_HIT] = PROC_DAMAGE_MONSTER,
                                 [INCIDENT_SLEW] = PROC_SLAY_MONSTER};
    Companion *companion = company_of(player)->companion;
    if (companion && incident >= INCIDENT_INTERACTED && incident <= INCIDENT_SLEW)
        procs_notice(&companion->procs, &companion->animator, player, PROCS[incident], damage);
}

static void send_clips(const Player *player)
{
    Arena *arena = &player->session->outbox.arena;
    ARRAY_EACH (const CompanionDef, def, player->session->world->companions)
        player_tell(player, &(Event){EVENT_CLIPS, .clips = clip_table_build(def, arena)});
}

static void restore(Player *player, const PlayerRecord *saved)
{
    companion_choose(player, saved->companion);
}

static void save(const Player *player, PlayerRecord *record)
{
    record->companion = company_of(player)->id;
}

static void choose_companion(const Run *run, const Op *op)
{
    const char *id = op_argument(op, ARG_COMPANION)->text;
    const CompanionDef *def = world_companion(run->session->world, id);
    if (def)
        companion_choose(run->player, def->id);
    else
        dialogue_fail(run, "there is no companion \"%s\"", id);
}

static void dismiss_companion(const Run *run, const Op *op)
{
    (void)op;
    companion_choose(run->player, NULL);
}

static const CommandForm COMMANDS[] = {
    {"companion", "none", .run = dismiss_companion},
    {"companion", "<companion>", .run = choose_companion},
    {0},
};

Feature COMPANIONS_FEATURE = {
    .parts[OF_PLAYER] = company_layout,
    .commands = COMMANDS,
    .on = {.greet = send_clips,
           .joined = restore,
           .save_player = save,
           .leaving = leave_map,
           .step_player = step,
           .incident = undergo},
};
