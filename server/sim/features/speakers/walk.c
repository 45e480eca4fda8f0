#include "server/sim/features/speakers/walk.h"

#include "protocol/motion/angle.h"
#include "server/content/entities/speaker.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

enum { STROLL_SPEED = 3 * UNIT_PER_SECOND };

typedef struct Walk {
    Vec3 to;
    int32_t frames_left;
} Walk;

LAYOUT(walk_layout, Walk, MEMBER(to), MEMBER(frames_left));

static void arrive(Entity *npc)
{
    entity_move(npc, ((const Walk *)npc->own)->to);
    npc->pose = POSE_IDLE;
    entity_sleep(npc);
}

void walk_step(Entity *npc)
{
    Walk *walk = npc->own;
    int32_t frames = walk->frames_left--;
    if (frames <= 1) {
        arrive(npc);
        return;
    }
    Vec3 way = vec_sub(walk->to, npc->position);
    if (way.x || way.z)
        npc->facing = facing_towards(way.x, way.z);
    entity_move(npc,
                vec_add(npc->position, (Vec3){way.x / frames, way.y / frames, way.z / frames}));
}

void walk_command(const Run *run, const Op *op)
{
    int32_t id = entity_id_at(run, op, 0);
    Entity *npc = map_entity(run->map, id);
    if (!id) /* it may well be gone */
        return;
    if (!npc || !as_npc(npc->def)) {
        dialogue_fail(run, "|move| moves only an npc, which \"%s\" is not", op->arguments[0].text);
        return;
    }
    Walk *walk = npc->own;
    walk->to = position_at(run, op, 1);
    walk->frames_left = op->argument_count > 4
                            ? number_at(run, op, 4) * FRAMES_PER_SECOND / 1000
                            : vec_length(vec_sub(walk->to, npc->position)) / STROLL_SPEED;
    if (walk->frames_left == 0) {
        arrive(npc);
        return;
    }
    npc->pose = POSE_WALK;
    entity_wake(npc);
}
