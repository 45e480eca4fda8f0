/* What a seated player can see, for a program that plays in their place. Nothing here changes the
 * session, and every pointer lasts until its next step. */
#pragma once

#include "server/sim/survey.h"

typedef struct Sight {
    const Session *session;
    const World *world;
    int seat;
    const MapDef *map;
    const Space *space;
    const Body *body;
    SeatSet here;   /* everyone on their map */
    int32_t id_end; /* the things on it have ids from FIRST_PLACED_ID up to this */
    bool locked;    /* they cannot walk */
    bool ready;     /* they can throw or strike */
    int leader;     /* whose text box they see: their own seat, unless they watch a scene */
    DialogueWait wait;
    int32_t choices;
    bool cancellable;
} Sight;

/* An entity other than a player. */
typedef struct Thing {
    int32_t id;
    EntityKind kind;
    const EntityDef *def; /* NULL if it was made while playing */
    Vec3 position;
    int32_t marks, inside;
    int32_t reach; /* from how near it can be interacted with; 0 if it cannot */
    bool feels_touch, feels_blows;
} Thing;

typedef LIST(ItemStack) Stacks;

/* The seat must be taken. */
Sight sight_of(const Session *session, int seat);

/* False if their map has nothing with that id now. */
bool sight_thing(const Sight *sight, int32_t id, Thing *thing);

/* What is left of an entity's health; 0 if it has none. */
int32_t sight_health(const Sight *sight, int32_t id);

/* Whether the collider's entity would hurt a player who came into it now. */
bool sight_is_harmful(const Sight *sight, const Collider *collider);

/* Whether it does so only now and then, as a fire that goes out. */
bool sight_is_passing_harm(const Sight *sight, const Collider *collider);

/* What is in their "bag", in one of the WORN_NAMES, or in a container of the party's. */
Stacks sight_stacks(const Sight *sight, const char *container);
