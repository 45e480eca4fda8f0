/* The keyboard and any gamepads, as actions and a direction. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef enum Action {
    ACTION_NONE,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_INTERACT,
    ACTION_THROW,
    ACTION_ATTACK,
    ACTION_SCAN,
    ACTION_HORN,
    ACTION_DASH,
    ACTION_ICE,
    ACTION_BACK,
    ACTION_INVENTORY,
    ACTION_CONTROLS,
    ACTION_QUESTS,
    ACTION_CHAT,
    ACTION_PING,
    ACTION_NETWORK,
    ACTION_CLIPS,
    ACTION_MUTE,
    ACTION_FULLSCREEN,
} Action;

typedef struct Press {
    Action action;
    bool down; /* or else released */
} Press;

enum { INPUT_MAX_GAMEPADS = 4 };

typedef struct Input {
    SDL_GameController *gamepads[INPUT_MAX_GAMEPADS];
    Action tilts[2];   /* where the stick leans on each axis, for menus */
    bool triggered;    /* the right trigger is pulled */
    bool uses_gamepad; /* it was touched more recently than the keyboard */
    bool typing;
} Input;

void input_open(Input *input);
void input_close(Input *input);

/* Call it once the frame's events have been read. SDL's text input is on only for typing, since an
 * input method would swallow the keys that walk. */
void input_set_typing(Input *input, bool typing);

/* Give it every event: it also opens and closes gamepads as they come and go. */
Press input_translate(Input *input, const SDL_Event *event);

/* The direction that is held: x to the right and z away from the camera. If none is, it is
 * that of `tap`, so that a key pressed and released within one frame still moves the player. */
void input_direction(const Input *input, Action tap, float *x, float *z);

static inline bool action_is_direction(Action action)
{
    return action >= ACTION_UP && action <= ACTION_RIGHT;
}

static inline bool action_accepts(Action action)
{
    return action == ACTION_JUMP || action == ACTION_INTERACT;
}
