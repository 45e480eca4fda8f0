#include "server/content/player.h"

#include <json.h>
#include <math.h>

#include "server/content/script/reading.h"

enum { MAX_HEALTH = 1000000, MAX_STAMINA = 1000000 };

/* The first release's sb_walk_to would swing about its goal for ever at much more. */
enum { FASTEST = 12 };

/* The file gives a jump's height, which is what a map is built around. */
static Gait read_gait(Node player)
{
    Node jump = node_get(player, "jump");
    double height = node_real(jump, 0, 20, 0) * UNIT;
    Gait gait = {
        .walk_speed =
            round_to_int(node_real(node_get(player, "speed"), 1, FASTEST, 0) * UNIT_PER_SECOND),
        .jump_speed = round_to_int(sqrt(2 * GRAVITY * height)),
    };
    gait.no_jump = node_given(jump) && gait.jump_speed == 0;
    return gait;
}

static AbilityDef read_ability(Loader *loader, Node node)
{
    if (json_object_is_type(node.value, json_type_boolean))
        return (AbilityDef){.withheld = !node_bool(node, true)};
    return (AbilityDef){.needs = query_read(loader, node)};
}

static void read_abilities(Loader *loader, Node node, AbilityDef *abilities)
{
    node_object(node);
    abilities[STRIKE_BEEMERANG] = read_ability(loader, node_get(node, "throw"));
    for (StrikeKind kind = STRIKE_HORN; kind <= STRIKE_ICE; kind++)
        abilities[kind] = read_ability(loader, node_get(node, STRIKE_KIND_NAMES[kind]));
    node_finish(node);
}

void player_read(Loader *loader, Node node)
{
    PlayerDef *player = &loader->world->player;
    node_object(node);
    player->health = node_int(node_get(node, "health"), 1, MAX_HEALTH, 10);
    player->stamina = node_int(node_get(node, "stamina"), 1, MAX_STAMINA, 100);
    player->gait = read_gait(node);
    read_abilities(loader, node_get(node, "abilities"), player->abilities);
    node_finish(node);
}
