#include "server/sim/core/layouts.h"

#include "server/sim/core/feature.h"

static const Layout *session_parts(const void *session)
{
    return &((const Session *)session)->features->parts[OF_SESSION];
}

static const Layout *map_parts(const void *map)
{
    return &((const Map *)map)->session->features->parts[OF_MAP];
}

static const Layout *player_parts(const void *player)
{
    return &((const Player *)player)->session->features->parts[OF_PLAYER];
}

static const Layout *entity_own(const void *entity)
{
    return ((const Entity *)entity)->behaviour->layout(entity);
}

/* clang-format off */
LAYOUT(entity_name, Entity, MEMBER(id));
LAYOUT(player_name, Player, MEMBER(name));
LAYOUT(container_name, Container, MEMBER(player), MEMBER(name));
LAYOUT(item_name, ItemDef, MEMBER(info.id));
LAYOUT(map_name, MapDef, MEMBER(id));
LAYOUT(entity_def_name, EntityDef, MEMBER(name), MEMBER(position));
static LAYOUT(behaviour_name, Behaviour, MEMBER(kind));
LAYOUT(op_name, Op, MEMBER(source));

typedef struct ScriptHolder { Script ops; } ScriptHolder;
LAYOUT(script_layout, ScriptHolder, LIST_MEMBER(ops, STRUCT(op_name)));

LAYOUT(entity_layout, Entity,
    MEMBER(id), MEMBER(holders), MEMBER(behaviour, DEFINITION(behaviour_name)),
    MEMBER(map, UNSHOWN_LINK), MEMBER(def, UNSHOWN), MEMBER(own, OWNED(entity_own), .unlinked = true),
    MEMBER(position), MEMBER(facing), MEMBER(pose), MEMBER(marks), MEMBER(inside), MEMBER(awake),
    MEMBER(unseen), MEMBER(spent), MEMBER(undescribed), MEMBER(doomed), MEMBER(removed_at),
    MEMBER(rides_until));

LAYOUT(map_layout, Map,
    MEMBER(session, UNSHOWN_LINK), MEMBER(def, DEFINITION(map_name)), MEMBER(parts, OWNED(map_parts)),
    MEMBER(seats), MEMBER(abandoned), MEMBER(stirred), MEMBER(awake_changed, UNSHOWN),
    MEMBER(space.terrain, UNSHOWN), MEMBER(space.exists, UNSHOWN_LINK), MEMBER(space.moving, UNSHOWN_LINK),
    MEMBER(space.gait, UNSHOWN),
    ARRAY_MEMBER(exists), ARRAY_MEMBER(moving, UNSHOWN),
    ARRAY_MEMBER(placed, OWNED(entity_layout)), ARRAY_MEMBER(loose, OWNED(entity_layout)),
    ARRAY_MEMBER(cells, UNSHOWN, .unlinked = true),
    ARRAY_MEMBER(next_in_cell, UNSHOWN, .unlinked = true), ARRAY_MEMBER(awake, UNSHOWN_LINK),
    ARRAY_MEMBER(woken, UNSHOWN_LINK), ARRAY_MEMBER(undescribed, UNSHOWN_LINK),
    ARRAY_MEMBER(kept_out),
    ARRAY_MEMBER(near, SCRATCH), ARRAY_MEMBER(rows, SCRATCH), MEMBER(rows_frame, SCRATCH));

static LAYOUT(body_layout, Body,
    MEMBER(position), MEMBER(rise), MEMBER(stick_x), MEMBER(stick_z), MEMBER(buttons),
    MEMBER(facing), MEMBER(grounded), MEMBER(air_frames), MEMBER(jump_cooldown),
    MEMBER(spring_cooldown), MEMBER(locks), MEMBER(inside), MEMBER(mode), MEMBER(clock),
    MEMBER(from), MEMBER(to), MEMBER(arc), MEMBER(multiplier), MEMBER(time));

static LAYOUT(scratch_layout, Scratch,
    MEMBER(number), MEMBER(item, DEFINITION(item_name)), MEMBER(text));

LAYOUT(player_layout, Player,
    MEMBER(session, UNSHOWN_LINK), MEMBER(map, UNSHOWN_LINK), MEMBER(parts, OWNED(player_parts)),
    MEMBER(name), MEMBER(seat), MEMBER(visit), MEMBER(body, STRUCT(body_layout)), MEMBER(marks),
    MEMBER(paused), MEMBER(untimed),
    MEMBER(unsaved), MEMBER(blocked_until), MEMBER(respawn), MEMBER(entrance),
    MEMBER(respawns_unrested), MEMBER(frames_rested), MEMBER(appear_point),
    MEMBERS(scratch, STRUCT(scratch_layout)));

/* What is saved is shown as the records of the save instead. */
static LAYOUT(area_layout, AreaFlags, MEMBER(area, UNSHOWN), ARRAY_MEMBER(flags, UNSHOWN));

static LAYOUT(progress_layout, Progress,
    MEMBER(world, UNSHOWN), MEMBER(outbox, UNSHOWN_LINK), MEMBER(money, UNSHOWN),
    MEMBER(blackout, UNSHOWN), ARRAY_MEMBER(flags, UNSHOWN), ARRAY_MEMBER(berries, UNSHOWN),
    ARRAY_MEMBER(areas, STRUCT(area_layout)), ARRAY_MEMBER(flagvars, UNSHOWN),
    ARRAY_MEMBER(flagstrings, UNSHOWN), MEMBER(conditions_changed));

static LAYOUT(container_layout, Container,
    MEMBER(player), MEMBER(name), ARRAY_MEMBER(stacks, UNSHOWN, .unlinked = true), MEMBER(capacity),
    MEMBER(changed));

static LAYOUT(inventory_layout, Inventory,
    MEMBER(world, UNSHOWN), MEMBER(outbox, UNSHOWN_LINK),
    ARRAY_MEMBER(containers, OWNED(container_layout)), MEMBER(changed), MEMBER(texts));

static LAYOUT(outbox_layout, Outbox,
    MEMBER(frame), ARRAY_MEMBER(announcements, SCRATCH), ARRAY_MEMBER(postscripts, SCRATCH),
    ARRAY_MEMBER(records, SCRATCH), ARRAY_MEMBER(ledger, SCRATCH), ARRAY_MEMBER(warnings, SCRATCH),
    ARRAY_MEMBER(verdicts, SCRATCH), MEMBER(changes, SCRATCH), MEMBER(delivered, SCRATCH),
    ARRAY_MEMBER(ops, SCRATCH), MEMBER(arena, SCRATCH));

LAYOUT(session_layout, Session,
    MEMBER(world, UNSHOWN), MEMBER(features, UNSHOWN), MEMBER(parts, OWNED(session_parts)),
    MEMBER(rules, UNSHOWN), MEMBER(started, UNSHOWN), MEMBER(is_trial, UNSHOWN),
    MEMBER(seated), MEMBERS(seats, OWNED(player_layout)),
    ARRAY_MEMBER(maps, OWNED(map_layout)), MEMBER(random.state),
    MEMBER(outbox, STRUCT(outbox_layout)), MEMBER(progress, STRUCT(progress_layout)),
    MEMBER(inventory, STRUCT(inventory_layout)), ARRAY_MEMBER(members, UNSHOWN),
    ARRAY_MEMBER(strays, UNSHOWN), MEMBER(texts));
/* clang-format on */
