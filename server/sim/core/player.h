/* What any rule may ask about a player, or tell them. */
#pragma once

#include "server/sim/core/feature.h"

/* The locks in force. They are worked out from what the player is doing, never set or cleared, so
 * none can outlast its reason. */
int32_t player_locks(const Player *player);

/* Leaves out the body's own lock, whose end a predicting client works out for itself. */
int32_t player_rule_locks(const Player *player);

/* The body as its next command will find it. */
Body player_body(const Player *player);

Pose player_pose(const Player *player);

/* The player as they will be when whatever is moving them has ended. This is what is saved, so
 * that nobody resumes halfway through a door or in a hazard. */
PlayerRecord player_record(const Player *player);

/* Tells every feature of it. */
void player_undergo(Player *player, Incident incident, int32_t amount);

/* Whether the player is free and their abilities are not blocked. */
bool player_is_ready(const Player *player);

/* Refuses abilities for the next `frames` frames. It never shortens an earlier block. */
void player_block(Player *player, int32_t frames);

/* The pages' CancelAction: ends any ability, with what it has thrown unless that is to be kept, and
 * blocks abilities for ABILITY_COOLDOWN_FRAMES. */
enum { ABILITY_COOLDOWN_FRAMES = 17 };
void player_interrupt(Player *player, bool keep_missile);

/* Tells this player alone. */
void player_tell(const Player *player, const Event *event);

/* Tells this player why their request did nothing: `reason` for programs, `text` for people. */
void player_decline(const Player *player, RequestType request, const char *reason,
                    const char *text);

/* Tells this player of something for their own screen, such as the HUD. `text` may be NULL. */
void player_show(const Player *player, const char *cue, int32_t value, const char *text);

/* Tells everyone on the map of a sound or effect at the player. */
void player_cue(const Player *player, const char *cue);

/* The same, with the id of the item that it is about. */
void player_cue_item(const Player *player, const char *cue, const ItemDef *item);

static inline Cause player_cause(const Player *player, const char *reason)
{
    return (Cause){player->name, reason};
}

static inline Container *bag_of(const Player *player)
{
    return inventory_home(&player->session->inventory, player->name, ITEM_STANDARD);
}

/* Where a body's flight or guided walk ends. */
static inline Vec3 end_of_move(const Body *body)
{
    return body->mode == BODY_STEERED ? body->position : body->to;
}
