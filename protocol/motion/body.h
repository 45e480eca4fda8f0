/* The movement step. The server runs it once for each command of a player, and a client that
 * predicts runs the same code on the same integers, so the two agree exactly. */
#pragma once

#include "protocol/motion/terrain.h"

enum {
    BODY_RADIUS = UNIT / 2,
    BODY_HEIGHT = 2 * UNIT,
    STEP_HEIGHT = UNIT / 2,
    GRAVITY = 40, /* subunits per frame, each frame */
    WALK_SPEED = 65 * UNIT_PER_SECOND / 10,
    JUMP_SPEED = 10 * UNIT_PER_SECOND,
    FASTEST_FALL = 20 * UNIT_PER_SECOND,
    FULL_STICK = 100,
    STEEPEST_RAMP = 2, /* its rise for each unit of length */
};

enum {
    BUTTON_JUMP = 1 << 0,
    BUTTON_INTERACT = 1 << 1,
    BUTTON_THROW = 1 << 2,
};

/* What a player holds during one frame. Jump and interact act as they go down. */
typedef struct Command {
    int8_t x, z; /* from -FULL_STICK to FULL_STICK; a longer direction is shortened to that */
    uint8_t buttons;
} Command;

/* Any lock stops a body from walking and jumping, though not from falling. */
enum {
    LOCK_PAUSE = 1 << 0,       /* a menu is open */
    LOCK_MINIPAUSE = 1 << 1,   /* dialogue, a door, or waiting to land with an item */
    LOCK_IN_EVENT = 1 << 2,    /* a cutscene */
    LOCK_MESSAGE = 1 << 3,     /* a text box is open */
    LOCK_ITEM_PICKED = 1 << 4, /* a pickup is under way */
    LOCK_ACTION = 1 << 5,      /* winding up an ability: the only lock that springs ignore */
};

typedef enum BodyMode {
    BODY_STEERED, /* by its player */
    BODY_FLYING,  /* along a JumpTo curve, through everything */
    BODY_GUIDED,  /* walking to `to` by itself */
} BodyMode;

/* Every member is an int32_t, because snapshots carry each as a number. */
typedef struct Body {
    Vec3 position;
    int32_t rise; /* vertical speed; horizontal speed comes straight from the command */
    int32_t stick_x, stick_z, buttons; /* the previous command */
    int32_t facing;
    int32_t grounded;
    int32_t air_frames;
    int32_t jump_cooldown;
    int32_t spring_cooldown; /* set by a spring; cleared on falling or landing */
    int32_t locks;
    int32_t inside;
    int32_t mode; /* a BodyMode; the members below serve the modes other than BODY_STEERED */
    int32_t clock;
    Vec3 from, to;
    int32_t arc, multiplier;
    /* The time at which platforms are for it; 0 on a map without any. It goes up by one with each
     * command, not each frame, so a client knows it however late its commands are run. */
    int32_t time;
} Body;

/* What happened in one step, for the rules and for sounds. */
typedef struct BodyStep {
    uint8_t pressed; /* the buttons that went down */
    bool jumped;
    bool landed;
    bool arrived;           /* a flight or guided walk ended */
    const Collider *spring; /* the spring that launched it, on the first frame of each launch */
    Vec3 sprung_at;         /* where it touched that spring */
} BodyStep;

BodyStep body_step(Body *body, Command command, const Space *space);

/* Sets its time to the session's frame. If it was behind, platforms take it along meanwhile. */
void body_set_time(Body *body, int64_t frame, const Space *space);

/* Puts the body at rest at `position`, ending any flight or guided walk. */
void body_place(Body *body, Vec3 position, const Space *space);

/* Starts a JumpTo flight, which always ends on `target`. */
void body_fly_to(Body *body, Vec3 target, int32_t arc, int32_t multiplier);

/* Starts a walk to the x and z of `target`. A body that cannot get there in time is put there. */
void body_walk_to(Body *body, Vec3 target);

/* The locks in force: a flight or guided walk counts as LOCK_MINIPAUSE. */
static inline int32_t body_locks(const Body *body)
{
    return body->locks | (body->mode == BODY_STEERED ? 0 : LOCK_MINIPAUSE);
}

static inline Box body_box(const Body *body)
{
    return box_standing(body->position, (Vec3){2 * BODY_RADIUS, BODY_HEIGHT, 2 * BODY_RADIUS});
}

/* Whether a spring acts on something that touches it. Items obey the same test as players. */
bool spring_triggers(const Spring *spring, Vec3 feet, bool grounded, int32_t rise);
