/* A seated player: their body on a map, and whatever is holding them up. */
#pragma once

#include "server/sim/core/map.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/abilities/ability.h"
#include "server/sim/features/chat/chat.h"
#include "server/sim/features/companions/companion.h"
#include "server/sim/features/health/vitals.h"
#include "server/sim/features/items/gear/equipment.h"
#include "server/sim/features/items/opened.h"
#include "server/sim/features/pickups/detector.h"
#include "server/sim/features/pickups/pickup.h"
#include "server/sim/features/travel/travel.h"
#include "server/sim/script/dialogue.h"

struct Player {
    Session *session;
    int seat;
    const char *name;
    Map *map;
    int32_t visit; /* counts the maps entered */
    Body body;
    Vec3 respawn;  /* `lastpos` */
    Vec3 entrance; /* `lastloadzone` */
    Ability ability;
    Travel travel;
    Vitals vitals;
    bool paused;
    bool swimming;
    Companion *companion; /* or NULL */
    Pickup pickup;
    Opened opened;
    Detector detector;
    Chat chat;
    bool unsaved;        /* their record is to be saved at the end of the step */
    int32_t last_serial; /* of a request about items */
    Dialogue dialogue;   /* from here on it is seldom read */
    Scratch scratch;
    Outfit outfit;
    const char *companion_id; /* as saved, even if the world has no such companion */
};

/* Moves the player by one frame. */
void player_command(Player *player, Command command);

void player_request(Player *player, const Request *request);

/* Runs, once a frame, what does not wait for the player's commands. */
void player_step(Player *player);

/* The locks in force. They are worked out from what the player is doing, never set or cleared, so
 * none can outlast its reason. */
int32_t player_locks(const Player *player);

/* The body as its next command will find it. */
Body player_body(const Player *player);

Pose player_pose(const Player *player);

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
